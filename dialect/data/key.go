package data

import (
	"encoding/binary"
	"slices"

	"github.com/assay/assay/ir"
)

// keyNumbers gives two keys of constant maps the same number if they are equal, however they name their nodes.
// A cycle is told by the node at which it closes.
type keyNumbers struct {
	resolve    func(*ir.SymbolRefAttr) *ir.Op
	byAttr     map[ir.Attr]int
	byContents map[string]int
}

func newKeyNumbers(resolve func(*ir.SymbolRefAttr) *ir.Op) *keyNumbers {
	return &keyNumbers{resolve, map[ir.Attr]int{}, map[string]int{}}
}

// partsOf returns what an array holds, or the value of the node that a name leads to.
func (k *keyNumbers) partsOf(value ir.Attr) []ir.Attr {
	switch value := value.(type) {
	case *ir.ArrayAttr:
		return value.Elems()
	case *ir.SymbolRefAttr:
		if node := k.resolve(value); node != nil && node.Name() == nodeName && NodeValue(node) != nil {
			return []ir.Attr{NodeValue(node)}
		}
	}
	return nil
}

func (k *keyNumbers) of(key ir.Attr) int {
	type visit struct {
		value   ir.Attr
		leaving bool
	}
	for stack := []visit{{value: key}}; len(stack) > 0; { // a key may be a very long chain of nodes
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if _, seen := k.byAttr[top.value]; top.leaving {
			k.byAttr[top.value] = k.join(top.value)
		} else if !seen {
			k.byAttr[top.value] = len(k.byAttr)
			parts := k.partsOf(top.value)
			if len(parts) > 0 {
				stack = append(stack, visit{top.value, true})
			}
			for _, part := range slices.Backward(parts) {
				stack = append(stack, visit{value: part})
			}
		}
	}
	return k.byAttr[key]
}

// join returns the number of a value whose parts have theirs.
func (k *keyNumbers) join(value ir.Attr) int {
	parts := k.partsOf(value)
	if _, isName := value.(*ir.SymbolRefAttr); isName {
		return k.byAttr[parts[0]]
	}
	var contents []byte
	for _, part := range parts {
		contents = binary.AppendUvarint(contents, uint64(k.byAttr[part]))
	}
	if _, known := k.byContents[string(contents)]; !known {
		k.byContents[string(contents)] = k.byAttr[value]
	}
	return k.byContents[string(contents)]
}
