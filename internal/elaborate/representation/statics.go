package representation

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// A static is one object of constant data. Equal ones that have no name are the same object,
// because the folder copies attributes freely.
type static struct {
	table *ir.Op
	t     ir.Type
	value ir.Attr
}

// A global is the mem.global that is to hold a static.
type global struct {
	static
	name string
	// source is the data.node that it replaces, or else the first op to lead to it.
	source   *ir.Op
	contents []ir.Attr
}

// statics has the objects that a module's constants point to. Once planned, they can be read from many goroutines.
type statics struct {
	c       *ir.Context
	symbols ir.Symbols
	names   map[static]string
	globals []*global
	serial  int
	// splatBytes counts those that were spelled out for splats.
	splatBytes int64
}

func newStatics(c *ir.Context) *statics { return &statics{c: c, names: map[static]string{}} }

// plan lays every object out, and changes no IR.
func (s *statics) plan(module *ir.Op, surveys []survey) error {
	s.addNodes(module)
	for _, survey := range surveys {
		for _, op := range survey.constants {
			// The value itself will be in registers, so only what it points to is kept.
			root := image{statics: s, table: ir.NearestSymbolTable(op), source: op}
			root.value(own.OwnerOf(op.Result(0).Type()), op.Property(0), 0)
		}
	}
	for i := 0; i < len(s.globals); i++ { //nolint:intrange // each may add more
		g := s.globals[i]
		m := image{statics: s, table: g.table, source: g.source}
		switch m.object(g.t, g.value); {
		case m.unplaced != nil:
			return g.source.Errorf(diag.UnsupportedOp, "static data cannot keep %v behind a pointer; hold an !own.array there instead", m.unplaced)
		case m.size > mem.MaxSize:
			return g.source.Errorf(diag.InputLimit, "this constant has a %v of more than %d bytes", g.t, mem.MaxSize)
		case s.splatBytes > splatAllowance:
			return g.source.Errorf(diag.InputLimit, "with this one, the constants have over %d MiB of arrays that repeat one number; fill those at run time", splatAllowance>>20)
		}
		g.contents = m.pieces
	}
	return nil
}

func (s *statics) addNodes(table *ir.Op) {
	for op := range table.Children() {
		if op.Def() == data.Node {
			name, _ := op.SymbolName()
			s.globals = append(s.globals, &global{static: static{table, data.NodeType(op), data.NodeValue(op)}, name: name, source: op})
		} else if op.Has(ir.SymbolTable) {
			s.addNodes(op)
		}
	}
}

// name returns that of the global that holds an object, or "" if there is none yet.
func (s *statics) name(object static) string {
	if node, named := object.value.(*ir.SymbolRefAttr); named {
		return node.Root()
	}
	return s.names[object]
}

// add is name, but makes a global if need be.
func (s *statics) add(object static, source *ir.Op) string {
	name := s.name(object)
	if _, named := object.value.(*ir.SymbolRefAttr); named || name != "" {
		return name
	}
	for name == "" || s.symbols.In(object.table, name) != nil {
		s.serial++
		name = fmt.Sprint("constant.", s.serial)
	}
	s.names[object], s.globals = name, append(s.globals, &global{static: object, name: name, source: source})
	return name
}

// install puts the globals in the module, in place of the nodes.
func (s *statics) install() {
	b := ir.NewBuilder(s.c)
	for _, g := range s.globals {
		b.Before(g.source)
		b.AtEnd(g.table.Region(0).Entry())
		op := mem.NewGlobal(b, g.name, mem.GlobalInfo{Contents: g.contents, Constant: true})
		if name, _ := g.source.SymbolName(); name == g.name {
			op.SetPropertyNamed(ir.SymbolVisibilityAttr, g.source.Attr(ir.SymbolVisibilityAttr))
			g.source.Erase()
		}
	}
}
