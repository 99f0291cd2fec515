package abstract

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// signature is all that the expansion of an op without regions depends on.
type signature struct {
	def        *ir.OpDef
	types      *ir.FunctionType
	attrs      *ir.DictionaryAttr
	properties [mostProperties]ir.Attr
	segments   [mostProperties]int32
	checked    bool
}

const (
	mostProperties = 6
	// longestExpansion leaves out the ops that are whole algorithms, of which ranges learn nothing.
	longestExpansion = 256
)

// expand runs the expansion of op, and reports whether it has one that is worth running.
func (m *machine) expand(op *ir.Op) bool {
	def := op.Def()
	if def.Expand == nil || m.expanding() || def.Has(ir.Terminator) || !m.matters(op) ||
		len(def.Properties) > mostProperties || len(op.OperandSegments()) > mostProperties || op.ResultSegments() != nil {
		return false
	}
	key := signature{def: def, types: m.c.FunctionType(ir.TypesOf(op.Operands()), ir.TypesOf(op.Results())), attrs: op.Attrs(), checked: m.faults}
	copy(key.segments[:], op.OperandSegments())
	for i := range def.Properties {
		key.properties[i] = op.Property(i)
	}
	body, built := m.expansions[key]
	if !built {
		body = m.build(op, &key)
		m.expansions[key] = body
	}
	if body == nil {
		return false
	}
	// The op has paid, and has no quota of its own to run out of.
	spent, spare := m.spent, m.spare
	left := m.inFrame(body, m.passing(op, operandsFrom(op, 0)), &site{op: op, expanded: true, outer: m.frame.site})
	m.spent, m.spare = spent, spare
	if !m.glances && left.live {
		if bound := m.sharper(op); bound.Width() > 0 {
			left.values[0] = within(left.values[0].Meet(bound), op.Result(0).Type())
		}
	}
	if m.refuted {
		m.refuted = false
		return false // with no facts about it, the op is left for evaluation to report
	}
	m.resume(op, left)
	return true
}

// matters reports whether op gives an integer or a memref, or may fault on one.
func (m *machine) matters(op *ir.Op) bool {
	tracked := func(v *ir.Value) bool { return isMemRef(v) || isInteger(v.Type()) }
	return slices.ContainsFunc(op.Results(), tracked) || m.faults && slices.ContainsFunc(op.Operands(), tracked)
}

// build makes the body of a function that is the expansion of op, or returns nil.
func (m *machine) build(op *ir.Op, key *signature) *ir.Region {
	b := ir.NewBuilder(m.c)
	fn, arguments := function.New(b, "expansion", key.types.Inputs(), key.types.Results())
	body := fn.Region(0)
	b.AtEnd(body.Entry())
	b.Synthetic = true
	twin := b.Build(key.def, &ir.Spec{
		Operands: arguments, Results: key.types.Results(), Attrs: key.attrs,
		Properties: key.properties[:len(key.def.Properties)], OperandSegments: op.OperandSegments(),
	})
	b.Op(function.Return, twin.Results()...)
	elaborate.NewExpander(m.c, key.checked).Expand(body)
	if twin.Block() != nil || !body.SingleBlock() || body.Unit().NumOps() > longestExpansion {
		return nil
	}
	for nested := range body.Entry().Ops() {
		if nested.Def() == function.Call {
			return nil // it names a symbol that is not to be found from here
		}
	}
	return body
}

func (m *machine) expanding() bool { return m.frame.site != nil && m.frame.site.expanded }

// written returns op, or the op that it is part of the expansion of.
func (m *machine) written(op *ir.Op) *ir.Op {
	if m.expanding() {
		return m.frame.site.op
	}
	return op
}

// require checks a condition whose failure is undefined behaviour.
func (m *machine) require(op *ir.Op) {
	switch m.operand(op, 0).Range {
	case always:
	case never:
		m.refuted = !m.faults
		code, message := prim.Requirement(op)
		for i := 1; i < op.NumOperands(); i++ {
			message = strings.Replace(message, "{}", show(m.operand(op, i).Range), 1)
		}
		m.report(op, code, "%s", message)
	default:
		m.doubts++
	}
}
