package syntax

import (
	"maps"
	"strconv"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A namer names the values and blocks inside one op that is isolated from above. It meets
// them in the order that the parser will, so a name is changed only where it would clash.
type namer struct {
	ctx    *ir.Context
	source *diag.Source // the last one that a name was read from
	// asWritten is set if the IR is just as it was parsed, so that no name can clash.
	asWritten bool
	// outer is the nearest namer around this one that has named a value.
	outer *namer

	units   []unitNames // one for each region of the op
	current *unitNames
	named   bool
	fresh   int

	// holders has the scope, an index into open, in which each name was last given. A namer
	// is used again and again, and the scopes before firstScope are those of earlier uses.
	holders    map[string]int
	open       []bool
	firstScope int
	scopes     map[*ir.Region]int
}

type unitNames struct {
	unit   *ir.Unit
	values []valueName
	blocks []string
}

type valueName struct {
	text   string
	number int32 // within its pack
	packed bool
}

func newNamer(c *ir.Context) *namer {
	return &namer{ctx: c, holders: map[string]int{}, scopes: map[*ir.Region]int{}}
}

func (n *namer) reset(outer *namer) {
	if outer != nil && !outer.named {
		outer = outer.outer
	}
	n.outer, n.units, n.named, n.fresh, n.firstScope = outer, n.units[:0], false, 0, len(n.open)
}

func (n *namer) addUnit(unit *ir.Unit) {
	if len(n.units) < cap(n.units) {
		n.units = n.units[:len(n.units)+1]
	} else {
		n.units = append(n.units, unitNames{})
	}
	names := &n.units[len(n.units)-1]
	names.unit = unit
	if unit.NumValues() > 8*len(n.holders) && unit.NumValues() > 1024 { // growing step by step would hash every name again and again
		holders := make(map[string]int, len(n.holders)+unit.NumValues())
		maps.Copy(holders, n.holders)
		n.holders = holders
	}
	names.values = append(names.values[:0], make([]valueName, unit.NumValues())...)
	names.blocks = append(names.blocks[:0], make([]string, unit.NumBlocks())...)
	n.current = names
}

// nameInside names all that is in the regions of op.
func (n *namer) nameInside(op *ir.Op, outer *namer) {
	n.reset(outer)
	for _, region := range op.Regions() {
		n.addUnit(region.Unit())
		n.region(region)
	}
}

// nameRoot names what the op that printing starts from shares with its surroundings.
func (n *namer) nameRoot(op *ir.Op) {
	n.reset(nil)
	if op.Block() != nil {
		around := op.Block().Region()
		for owner := around.Owner(); owner != nil && owner.Block() != nil && !owner.Has(ir.IsolatedFromAbove); owner = around.Owner() {
			around = owner.Block().Region()
		}
		n.addUnit(around.Unit())
		n.region(around)
	} else if len(op.Regions()) > 0 && !op.Has(ir.IsolatedFromAbove) {
		n.addUnit(op.Region(0).Unit())
		for _, region := range op.Regions() {
			n.region(region)
		}
	}
}

func (n *namer) region(region *ir.Region) {
	scope := len(n.open)
	n.open = append(n.open, true)
	n.scopes[region] = scope
	for block := range region.Blocks() {
		n.nameBlock(block, scope)
	}
	for block := range region.Blocks() {
		for _, arg := range block.Args() {
			n.nameValue(arg, scope)
		}
		for op := block.First(); op != nil; op = op.Next() {
			n.op(op, scope)
		}
	}
	n.open[scope] = false
	delete(n.scopes, region)
}

func (n *namer) op(op *ir.Op, scope int) {
	for i := range op.NumOperands() {
		// A value that is used ahead of its definition needs its name to itself from here on.
		if v := op.Operand(i); uint(v.ID()) < uint(len(n.current.values)) && n.current.values[v.ID()].text == "" && v.Block() != nil {
			if home, ok := n.scopes[v.Block().Region()]; ok {
				n.nameValue(v, home)
			}
		}
	}
	if !op.Has(ir.IsolatedFromAbove) {
		for _, region := range op.Regions() {
			n.region(region)
		}
	}
	if op.NumResults() > 0 {
		n.nameValue(op.Result(0), scope)
	}
}

// packSize counts the results from i on that share one name, as in %x:2.
func packSize(op *ir.Op, i int) int {
	size := 1
	for i+size < op.NumResults() && op.Result(i+size).Pos() == op.Result(i).Pos() {
		size++
	}
	return size
}

// nameValue names v, and with a result all the others of its op, unless that is done.
func (n *namer) nameValue(v *ir.Value, scope int) {
	values, op := n.current.values, v.Op()
	switch {
	case values[v.ID()].text != "":
	case op == nil:
		values[v.ID()].text = n.claim(v, scope)
	default:
		for i := 0; i < op.NumResults(); {
			text, size := n.claim(op.Result(i), scope), packSize(op, i)
			for number := range size {
				values[op.Result(i+number).ID()] = valueName{text, int32(number), size > 1}
			}
			i += size
		}
	}
}

// claim finds a name for v that nothing in scope has.
func (n *namer) claim(v *ir.Value, scope int) string {
	name := n.written(v.Pos(), '%')
	if name == "" {
		name = constantName(v.Constant())
	}
	stem := name
	if name == "" || is(name[1], classDigit) {
		stem = "%" // a name that starts with a digit has nothing but digits
	}
	for name == "" || n.taken(name) {
		name = stem + "_" + strconv.Itoa(n.fresh)
		n.fresh++
	}
	n.holders[name], n.named = scope, true
	return name
}

func constantName(value ir.Attr) string {
	switch value := value.(type) {
	case nil:
		return ""
	case *ir.IntegerAttr:
		switch t := value.Type(); {
		case t == ir.I1:
			return "%" + value.String()
		case ir.IsIndex(t):
			return "%c" + strconv.FormatInt(value.Int64(), 10)
		case value.Value().Wide() == nil:
			return "%c" + string((*ir.Aliases)(nil).AppendUntyped(nil, value)) + "_" + t.String()
		}
	}
	return "%cst"
}

func (n *namer) taken(name string) bool {
	if scope, ok := n.holders[name]; ok && n.open[scope] {
		return true
	}
	// The parser sees outer names even in an isolated op.
	for outer := n.outer; outer != nil; outer = outer.outer {
		if scope, ok := outer.holders[name]; ok && scope >= outer.firstScope {
			return true
		}
	}
	return false
}

func (n *namer) nameBlock(block *ir.Block, scope int) {
	name := n.written(block.Pos(), '^')
	if name == "" && block.Prev() == nil {
		name = "^bb0"
	}
	if block.Region().SingleBlock() {
		n.current.blocks[block.ID()] = name
		return
	}
	for {
		if holder, ok := n.holders[name]; name != "" && (!ok || holder != scope) {
			break
		}
		n.fresh++
		name = "^bb_" + strconv.Itoa(n.fresh)
	}
	n.holders[name], n.current.blocks[block.ID()] = scope, name
}

// written returns the name at pos if it starts with sigil, and otherwise "".
func (n *namer) written(pos diag.Pos, sigil byte) string {
	if pos == diag.NoPos {
		return ""
	}
	if s := n.source; s == nil || pos < s.Pos(0) || pos > s.Pos(len(s.Text)) {
		if n.source = n.ctx.Sources().Find(pos); n.source == nil {
			return ""
		}
	}
	s, start := scanner{src: n.source.Text}, n.source.Offset(pos)
	if end := s.suffixEnd(start); s.byteAt(start) == sigil && end > start+1 {
		return s.src[start:end]
	}
	return ""
}

// unitOf returns the names of the unit that block is in, or nil.
func (n *namer) unitOf(block *ir.Block) *unitNames {
	for ; n != nil && block != nil; n = n.outer {
		for i := range n.units {
			if n.units[i].unit == block.Region().Unit() {
				return &n.units[i]
			}
		}
	}
	return nil
}

// of returns the name of v. Only IR that is not valid uses a value that has none.
func (n *namer) of(v *ir.Value) valueName {
	if n.asWritten {
		return n.writtenName(v)
	}
	if names := n.unitOf(v.Block()); names != nil && names.values[v.ID()].text != "" {
		return names.values[v.ID()]
	}
	return valueName{text: "%undefined"}
}

func (n *namer) ofBlock(block *ir.Block) string {
	if n.asWritten {
		return n.writtenLabel(block)
	}
	if names := n.unitOf(block); names != nil && names.blocks[block.ID()] != "" {
		return names.blocks[block.ID()]
	}
	return "^undefined"
}

// WrittenName returns what the source text calls v, such as "%x" or "%x#1", or "" if it has no name there.
func WrittenName(c *ir.Context, v *ir.Value) string {
	n := &namer{ctx: c}
	if n.written(v.Pos(), '%') == "" {
		return ""
	}
	name := n.writtenName(v)
	if name.packed {
		return name.text + "#" + strconv.Itoa(int(name.number))
	}
	return name.text
}
