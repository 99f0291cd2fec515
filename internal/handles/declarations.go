package handles

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// declarations checks what types and static data say, each at the first op that has it.
type declarations struct {
	c       *ir.Context
	symbols *ir.Symbols
	found   diag.List
	seen    map[typeInTable]bool
	// owning has each data.node that is being searched for a cycle (true) or has been.
	owning map[*ir.Op]bool
}

type typeInTable struct {
	t     ir.Type
	table *ir.Op
}

func checkDeclarations(c *ir.Context, symbols *ir.Symbols, module *ir.Op) diag.List {
	if !data.InUse(c) {
		return nil
	}
	d := declarations{c: c, symbols: symbols, seen: map[typeInTable]bool{}, owning: map[*ir.Op]bool{}}
	for op := range module.Walk() {
		if len(d.found) > maxErrors {
			break
		}
		d.op(op)
	}
	return d.found
}

func (d *declarations) op(op *ir.Op) {
	for i := range op.Def().Properties {
		if t, ok := op.Property(i).(*ir.TypeAttr); ok {
			d.typ(op, t.Value())
		}
	}
	for i := range op.NumResults() {
		d.typ(op, op.Result(i).Type())
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for _, arg := range block.Args() {
				d.typ(op, arg.Type())
			}
		}
	}
	if op.Def() == data.Node {
		d.node(op)
	}
}

func (d *declarations) typ(op *ir.Op, t ir.Type) {
	var parts []ir.Type
	switch t := t.(type) {
	case *ir.FunctionType:
		parts = slices.Concat(t.Inputs(), t.Results())
	case *ir.DialectType:
		if parts = data.Parts(t); own.KindOf(t).IsBorrow() {
			parts = []ir.Type{own.OwnerOf(t)}
		}
	default:
		return
	}
	key := typeInTable{t, ir.NearestSymbolTable(op)}
	if d.seen[key] {
		return
	}
	d.seen[key] = true
	if _, isFunction := t.(*ir.FunctionType); !isFunction {
		if name, open := data.Unbound(t); open {
			d.found = append(d.found, op.Errorf(diag.InvalidType, "%v has a !data.self<%q> that is in no struct or enum of that name", t, name))
			return
		}
	}
	options := data.OptionsOf(t)
	for _, name := range slices.Compact([]string{options.Destructor, options.FailingDestructor}) {
		if name != "" {
			d.destructor(op, t, d.c.SymbolRefAttr(name))
		}
	}
	for _, part := range parts {
		d.typ(op, part)
	}
}

func (d *declarations) destructor(op *ir.Op, t ir.Type, name *ir.SymbolRefAttr) {
	fn, fields := d.symbols.Resolve(op, name), data.Fields(t)
	var problem *diag.Diagnostic
	switch {
	case fn == nil || fn.Def() != function.Func:
		d.found = append(d.found, op.Errorf(diag.InvalidSymbol, "the destructor %v of %q is no function", name, data.Name(t)))
		return
	case function.Type(fn) != d.c.FunctionType(fields, nil):
		problem = fn.Errorf(diag.TypeMismatch, "%v is %v, but as a destructor of %q it must take the fields %v and return nothing",
			name, function.Type(fn), data.Name(t), typelist.Of(fields...))
	case fail.Declared(fn).CanFail():
		problem = fn.Errorf(diag.InvalidOp, "%v declares that it may fail, but is a destructor of %q, which no handler can follow", name, data.Name(t))
	default:
		return
	}
	d.found = append(d.found, problem.Notef(op.Pos(), "%q is first used here", data.Name(t)))
}

// node refuses a box, a list or a map that holds itself, of which a copy would have no end.
func (d *declarations) node(root *ir.Op) {
	type visit struct {
		node    *ir.Op
		leaving bool
	}
	for stack := []visit{{node: root}}; len(stack) > 0; { // a list may be a very long chain of nodes
		top := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch open, seen := d.owning[top.node]; {
		case top.leaving:
			d.owning[top.node] = false
		case open:
			d.found = append(d.found, top.node.Errorf(diag.InvalidOp, "this data.node holds itself; a cycle must go through the node of a !data.rc or a !data.cell"))
			d.owning[top.node] = false
		case !seen && !data.FormOf(data.NodeType(top.node)).IsCounted():
			d.owning[top.node], stack = true, append(stack, visit{top.node, true})
			mention.NewScanner(func(name string) {
				if held := d.symbols.Resolve(top.node, d.c.SymbolRefAttr(name)); held != nil && held.Def() == data.Node {
					stack = append(stack, visit{node: held})
				}
			}).Op(top.node)
		}
	}
}
