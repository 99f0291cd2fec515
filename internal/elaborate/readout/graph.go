package readout

import (
	"cmp"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// Node is an object that a value names, as a data.node would define it.
type Node struct {
	Name     string
	Type     ir.Type
	Contents ir.Attr
}

const (
	valueKey = "value"
	nodesKey = "where"
)

// Join makes one attribute of a value and its nodes: {value = ..., where = {name = [type, contents], ...}}.
func Join(c *ir.Context, value ir.Attr, nodes []Node) ir.Attr {
	if len(nodes) == 0 {
		return value
	}
	entries := make([]ir.NamedAttr, len(nodes))
	for i, node := range nodes {
		entries[i] = ir.NamedAttr{Name: node.Name, Value: c.ArrayAttr([]ir.Attr{c.TypeAttr(node.Type), node.Contents})}
	}
	return c.DictionaryAttr([]ir.NamedAttr{{Name: valueKey, Value: value}, {Name: nodesKey, Value: c.DictionaryAttr(entries)}})
}

// Split takes a result of [Read] apart, into what a data.constant has and the nodes that it brings.
// An attribute of any other form is a value without nodes.
func Split(result ir.Attr) (value ir.Attr, nodes []Node) {
	graph, ok := result.(*ir.DictionaryAttr)
	if !ok {
		return result, nil
	}
	defined, ok := graph.Get(nodesKey).(*ir.DictionaryAttr)
	if !ok || graph.Get(valueKey) == nil {
		return result, nil
	}
	for _, entry := range defined.Entries() {
		pair, ok := entry.Value.(*ir.ArrayAttr)
		if !ok || len(pair.Elems()) != 2 {
			return result, nil
		}
		t, ok := pair.Elems()[0].(*ir.TypeAttr)
		if !ok || !data.FormOf(t.Value()).OnHeap() {
			return result, nil
		}
		nodes = append(nodes, Node{entry.Name, t.Value(), pair.Elems()[1]})
	}
	return graph.Get(valueKey), nodes
}

// Rename gives each of the nodes another name, in place, and returns the value that then names them.
func Rename(c *ir.Context, value ir.Attr, nodes []Node, rename func(string) string) ir.Attr {
	renamed := map[ir.Attr]ir.Attr{}
	for i, node := range nodes {
		nodes[i].Name = rename(node.Name)
		renamed[c.SymbolRefAttr(node.Name)] = c.SymbolRefAttr(nodes[i].Name)
	}
	var visit func(ir.Attr) ir.Attr
	visit = func(attr ir.Attr) ir.Attr {
		if array, ok := attr.(*ir.ArrayAttr); ok && renamed[attr] == nil {
			parts := slices.Clone(array.Elems())
			for i := range parts {
				parts[i] = visit(parts[i])
			}
			renamed[attr] = c.ArrayAttr(parts)
		}
		return cmp.Or(renamed[attr], attr)
	}
	for i := range nodes {
		nodes[i].Contents = visit(nodes[i].Contents)
	}
	return visit(value)
}
