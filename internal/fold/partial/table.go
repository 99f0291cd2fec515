package partial

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// readers is what some code does with memory that it never changes.
type readers struct {
	read  bool
	frees []*ir.Op
}

// follow adds the uses of v and of its views, but for those by ops that it is told
// to skip. It reports whether they all read the memory, or else free it and no other.
func (r *readers) follow(oracle effects.Oracle, v *ir.Value, skip func(*ir.Op) bool) bool {
	type alias struct {
		*ir.Value
		certain bool
	}
	met := map[*ir.Op]bool{}
	for pending := []alias{{v, true}}; len(pending) > 0; {
		a := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for use := range a.Uses() {
			switch user := use.User(); {
			case skip(user):
			case user.Def() == memref.Dealloc && a.certain:
				r.frees = append(r.frees, user)
			case !oracle.OnlyReads(use):
				return false
			default:
				r.read = true
				for i := range user.NumResults() {
					if result := user.Result(i); isReference(result) && !met[user] {
						pending = append(pending, alias{result, a.certain && isView(user)})
					}
				}
				met[user] = true
			}
		}
	}
	return true
}

// OnlyRead reports whether nothing changes or frees memory by way of v, or keeps a reference to it.
func OnlyRead(oracle effects.Oracle, v *ir.Value) bool {
	var r readers
	return r.follow(oracle, v, func(*ir.Op) bool { return false }) && r.frees == nil
}

// fitsGlobal reports whether a constant global can stand for memory of type t.
func (e *Evaluator) fitsGlobal(t *ir.MemRefType) bool {
	return t.Layout() == nil && t.MemorySpace() == nil && e.Function.Parent().Has(ir.SymbolTable)
}

// table makes a constant global to stand for v, and builds a use of it.
func (e *Evaluator) table(v *ir.Value, contents *ir.DenseElementsAttr, alignment int64) *ir.Value {
	c, l, home := e.Context(), e.Ledger, e.Function.Parent()
	// No other function makes names of this form, so all can choose theirs at once.
	owner, _ := e.Function.SymbolName()
	var name string
	for ; name == "" || e.Symbols.In(home, name) != nil; l.tablesNamed++ {
		name = fmt.Sprintf("__%s_table%d", owner, l.tablesNamed)
	}
	t := c.MemRefType(contents.Shaped().Shape(), contents.Shaped().Elem(), nil, nil)
	properties := []ir.Attr{c.StringAttr(name), c.StringAttr(ir.Private), c.TypeAttr(t), contents, ir.Present}
	if alignment > 0 {
		properties = append(slices.Clip(properties), c.IntAttr(ir.I64, alignment))
	}
	global := (&ir.Builder{Pos: remark.Where(v)}).Build(memref.Global, &ir.Spec{Properties: properties})
	l.Tables = append(l.Tables, global)
	e.Symbols.Add(home, global)
	if e.Remarks != nil {
		e.Remarks.Add(remark.Remark{Kind: remark.Evaluated, Pos: global.Pos(), Message: "the memory of " + remark.Name(c, v) + " is known, and becomes a constant global"})
	}
	value := e.Build(memref.GetGlobal, &ir.Spec{Results: []ir.Type{t}, Properties: []ir.Attr{c.SymbolRefAttr(name)}}).Result(0)
	if v.Type() != ir.Type(t) {
		return e.Value(memref.Cast, v.Type(), value)
	}
	return value
}
