package variables

import (
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// slot is a variable on the stack.
type slot struct {
	*variable
	address *ir.Value
	// flag is the address of an i1 that says whether it is set, or nil if its values need no drop.
	flag *ir.Value
}

func (r *rewriter) newSlot(v *variable) *slot {
	s := &slot{variable: v, address: mem.NewSlot(&r.Builder, v.held)}
	if v.needsDrop(false) || v.needsDrop(true) {
		s.flag = mem.NewSlot(&r.Builder, ir.I1)
		r.setFlag(s, false)
	}
	return s
}

func (r *rewriter) setFlag(s *slot, isSet bool) {
	if s.flag != nil {
		mem.NewStore(&r.Builder, arith.Const(&r.Builder, ir.BoolAttr(isSet)), s.flag, 0)
	}
}

func (r *rewriter) accessSlot(s *slot, op *ir.Op) {
	b := &r.Builder
	switch op.Def() {
	case data.Set:
		// No destructor can see the variable, so the old value may as well go first.
		r.dropIfSet(s, false)
		mem.NewStore(b, r.move(op.Operand(0)), s.address, 0)
		r.setFlag(s, true)
	case data.Take:
		r.ReplaceUses(op.Result(0), mem.NewLoad(b, s.held, s.address, 0))
		r.setFlag(s, false)
	case data.Get:
		r.ReplaceUses(op.Result(0), elaborate.LoadCopy(b, s.held, s.address))
	case own.Borrow, own.BorrowMut:
		if t := op.Result(0).Type(); op.Def() == own.Borrow || own.IsArray(t) {
			r.ReplaceUses(op.Result(0), mem.NewLoad(b, t, s.address, 0))
		} else {
			r.ReplaceUses(op.Result(0), r.Value(data.Cast, t, s.address))
		}
	default:
		r.dropIfSet(s, own.IsFailing(op))
		r.setFlag(s, false)
	}
	r.Erase(op)
}

func (r *rewriter) dropIfSet(s *slot, failing bool) {
	if !s.needsDrop(failing) {
		return
	}
	b := &r.Builder
	scf.Choose(&r.Expansion, mem.NewLoad(b, ir.I1, s.flag, 0), func() []*ir.Value {
		own.BuildDrop(b, own.Drop, mem.NewLoad(b, s.held, s.address, 0), failing)
		return nil
	}, nil)
}
