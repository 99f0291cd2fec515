package assay

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/fold"
	"github.com/assay/assay/internal/fold/partial"
	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// Fold replaces what can be computed now with constants, inlines and specialises
// functions, and removes what is repeated or unused, private symbols included.
func (m *Module) Fold(ctx context.Context) error { return m.fold(ctx, nil) }

// FoldWithRemarks is [Module.Fold], and tells in source order what was folded,
// and why each call or loop that is left had to stay.
func (m *Module) FoldWithRemarks(ctx context.Context) (remarks []Remark, err error) {
	err = m.fold(ctx, &remarks)
	if dyn.InUse(m.context.ir) && m.op.Pos() != diag.NoPos { // what has no place is a library's code, or a dispatch
		remarks = slices.DeleteFunc(remarks, func(r Remark) bool { return r.Pos == diag.NoPos })
	}
	for i := range remarks {
		remarks[i].Message = m.linked.Text(remarks[i].Message)
	}
	m.remarks = remarks
	return remarks, err
}

func (m *Module) fold(ctx context.Context, remarks *[]Remark) error {
	options := fold.Options{Limits: m.context.limits, Remarks: remarks}
	return m.change(ctx, "fold", func() error { return fold.Module(ctx, m.context.ir, m.op, options) })
}

// A Remark is about one op as it was written. It has a Kind, a Pos and a Message,
// and for code that stays, the position of the Cause. [Module.Sources] resolves positions.
type Remark = remark.Remark

// A RemarkKind says what became of an op, or what kept it.
type RemarkKind = remark.Kind

// The kinds of remark. The first four are on code that changed, and the rest on a call or loop that stays.
const (
	RemarkFolded       = remark.Folded
	RemarkEvaluated    = remark.Evaluated
	RemarkInlined      = remark.Inlined
	RemarkSpecialized  = remark.Specialized
	RemarkUnknownValue = remark.UnknownValue
	RemarkEffect       = remark.Effect
	RemarkQuota        = remark.Quota
	RemarkFault        = remark.Fault
	RemarkUnsupported  = remark.Unsupported
)

// WriteRemarks writes a line for each remark on the module, and one for its cause.
func (m *Module) WriteRemarks(w io.Writer, remarks []Remark) error {
	var text strings.Builder
	line := func(pos diag.Pos, rest string) {
		if at := m.Sources().Position(pos).String(); at != "" {
			rest = at + ": " + rest
		}
		text.WriteString(diag.Printable(rest) + "\n")
	}
	for _, r := range remarks {
		if line(r.Pos, fmt.Sprintf("remark: %s [%s]", r.Message, r.Kind)); r.Cause != diag.NoPos && r.Cause != r.Pos {
			line(r.Cause, "note: the cause is here")
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}

// FoldOp folds one op of the module, and reports whether that changed or erased it.
func (m *Module) FoldOp(ctx context.Context, op *ir.Op) (changed bool, err error) {
	if err := m.settleRewrites(ctx); err != nil {
		return false, err
	}
	if op == nil || m.isAnothers(op) {
		return false, errors.New("the op to fold is not in this module")
	}
	err = m.change(ctx, "fold", func() error {
		changed = fold.Op(m.context.ir, op) || op != m.op && op.Block() == nil // compile-time code is gone already
		return nil
	})
	return changed, err
}

// isAnothers is false for an op that was erased, whose root is no module.
func (m *Module) isAnothers(op *ir.Op) bool {
	for op.Parent() != nil {
		op = op.Parent()
	}
	return op != m.op && op.Def() == m.op.Def()
}

// Specialize adds a public function called name: a copy of the function entry with
// some arguments fixed. args has an integer, float or complex attribute for each argument to
// fix, and nil for each that remains. Call [Module.Fold] to simplify the copy.
func (m *Module) Specialize(ctx context.Context, entry, name string, args []ir.Attr) error {
	if err := m.settleRewrites(ctx); err != nil {
		return err
	}
	original, err := m.function(ctx, entry)
	if err != nil {
		return err
	}
	if err := checkArgumentCount(original, len(args)); err != nil {
		return err
	}
	args = slices.Clone(args)
	for i, t := range function.Type(original).Inputs() {
		if args[i] == nil {
			continue
		}
		if _, isComplex := t.(*ir.ComplexType); isComplex {
			args[i] = complex.AsConstant(m.context.ir, args[i])
		}
		if _, isFunction := t.(*ir.FunctionType); isFunction || partial.Constant(ir.NewBuilder(m.context.ir), args[i], t) == nil {
			return fmt.Errorf("argument %d of %s is %v, and cannot be fixed to %v", i+1, original.Describe(), t, args[i])
		}
	}
	if name == "" || new(ir.Symbols).In(m.op, name) != nil {
		return fmt.Errorf("cannot call the copy of %s %q: the name is empty or taken", original.Describe(), name)
	}
	return m.change(ctx, "specialize", func() error {
		b := ir.NewBuilder(m.context.ir)
		b.AtEnd(original.Block())
		fold.Specialize(b, original, name, args)
		return nil
	})
}
