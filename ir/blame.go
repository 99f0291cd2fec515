package ir

import (
	"fmt"

	"github.com/assay/assay/num"
)

// A HookPanic is a panic on its way out of a hook, with whose hook that was.
type HookPanic struct {
	// Doing is what the hook was for, such as "folding", and Name is its op, type or function.
	Doing, Name string
	Cause       any
}

func (p *HookPanic) String() string {
	if p.Name == "" {
		return fmt.Sprint(p.Cause)
	}
	return fmt.Sprintf("panic while %s %s: %v", p.Doing, p.Name, p.Cause)
}

// Blame is to be deferred. It makes any panic a [*HookPanic], unless an inner hook already has the blame.
func Blame(doing, name string) {
	if cause := recover(); cause != nil {
		panic(Blamed(doing, name, cause))
	}
}

// Blamed returns what [Blame] would panic with.
func Blamed(doing, name string, cause any) *HookPanic {
	if inner, ok := cause.(*HookPanic); ok {
		return inner
	}
	return &HookPanic{doing, name, cause}
}

// blameHooks covers the hooks that many passes call. The parser, the printer,
// the verifier and the interpreter each cover their own.
func (d *OpDef) blameHooks() {
	if hook := d.Compute; hook != nil {
		d.Compute = func(op *Op, result int) (num.Operation, bool) {
			defer Blame("computing", op.def.Name)
			return hook(op, result)
		}
	}
	if hook := d.Expand; hook != nil {
		d.Expand = func(x *Expansion, op *Op) bool {
			defer Blame("expanding", op.def.Name)
			return hook(x, op)
		}
	}
	if hook := d.Outlined; hook != nil {
		d.Outlined = func(op *Op) (uint64, bool) {
			defer Blame("outlining", op.def.Name)
			return hook(op)
		}
	}
	if hook := d.Fold; hook != nil {
		d.Fold = func(c *Context, op *Op, constants []Attr, results []Folded) bool {
			defer Blame("folding", op.def.Name)
			return hook(c, op, constants, results)
		}
	}
	if hook := d.Simplify; hook != nil {
		d.Simplify = func(r *Rewriter, op *Op) bool {
			defer Blame("simplifying", op.def.Name)
			return hook(r, op)
		}
	}
	if hook := d.Trace; hook != nil {
		d.Trace = func(v *Value, symbols *Symbols, from func(*Value)) Origin {
			defer Blame("tracing", d.Name)
			return hook(v, symbols, from)
		}
	}
}
