package verify

import (
	"cmp"
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
)

// typeRule checks one rule on the op whose spans were found last.
func (w *walker) typeRule(op *ir.Op, rule *ir.TypeRule) *diag.Diagnostic {
	parts := rule.Parts()
	if rule.Same != nil {
		return w.sameTypes(op, parts)
	}
	from, to := parts[0], parts[1]
	source, target := w.span(op, from), w.span(op, to)
	if source.Len() == 0 {
		return nil
	}
	given := typeAt(op, from.Kind, source.Start)
	if rule.DeriveAll != nil {
		want, ok := rule.DeriveAll(w.c, given)
		if !ok {
			return unsuitable(op, rule, source.Start, given)
		}
		if found := typesIn(op, to.Kind, target); !found.Equal(typelist.Of(want...)) {
			return op.Errorf(diag.TypeMismatch, "%s has %v for %q, but needs %s: %v", op.Name(), found, rule.To, rule.Doc, typelist.Of(want...))
		}
		return nil
	}
	want := rule.Derive(w.c, given)
	for i := target.Start; i < target.End; i++ {
		if want == nil {
			return unsuitable(op, rule, source.Start, given)
		}
		if found := typeAt(op, to.Kind, i); found != want {
			return wrongType(op, to.Kind, i, found, fmt.Sprintf("%v, %s%s", want, cmp.Or(rule.Doc, "to suit "+rule.From), typelist.Where(found, want)))
		}
	}
	return nil
}

func (w *walker) sameTypes(op *ir.Op, parts []ir.Part) *diag.Diagnostic {
	var want ir.Type
	var first ir.Part // its Index counts values, not slots
	for _, part := range parts {
		span := w.span(op, part)
		for i := span.Start; i < span.End; i++ {
			if found := typeAt(op, part.Kind, i); want == nil {
				want, first = found, ir.Part{Kind: part.Kind, Index: i}
			} else if found != want {
				return wrongType(op, part.Kind, i, found, fmt.Sprintf("%v, like %s%s", want, describe(op, first.Kind, first.Index), typelist.Where(found, want)))
			}
		}
	}
	return nil
}

// span locates the types of a part. A property has one if it is there and is typed.
func (w *walker) span(op *ir.Op, part ir.Part) ir.Span {
	switch part.Kind {
	case ir.OperandPart:
		return w.operands[part.Index]
	case ir.ResultPart:
		return w.results[part.Index]
	default:
		if _, typed := op.Property(part.Index).(ir.TypedAttr); typed {
			return ir.Span{Start: part.Index, End: part.Index + 1}
		}
		return ir.Span{}
	}
}

func typeAt(op *ir.Op, kind ir.PartKind, i int) ir.Type {
	switch kind {
	case ir.OperandPart:
		return op.Operand(i).Type()
	case ir.ResultPart:
		return op.Result(i).Type()
	default:
		return op.Property(i).(ir.TypedAttr).Type()
	}
}

func typesIn(op *ir.Op, kind ir.PartKind, span ir.Span) typelist.List {
	switch {
	case kind == ir.OperandPart:
		return typelist.Operands(op).In(span)
	case kind == ir.ResultPart:
		return typelist.Results(op).In(span)
	case span.Len() == 0:
		return typelist.Of()
	}
	return typelist.Of(typeAt(op, kind, span.Start))
}

func describe(op *ir.Op, kind ir.PartKind, i int) string {
	switch {
	case kind == ir.OperandPart:
		return fmt.Sprintf("operand %d", i)
	case kind == ir.ResultPart && op.NumResults() == 1:
		return "the result"
	case kind == ir.ResultPart:
		return fmt.Sprintf("result %d", i)
	}
	return fmt.Sprintf("the type of property %q", op.Def().Properties[i].Name)
}

func wrongType(op *ir.Op, kind ir.PartKind, i int, found ir.Type, want string) *diag.Diagnostic {
	fault := op.Errorf(diag.TypeMismatch, "%s of %s is %v, but must be %s", describe(op, kind, i), op.Name(), found, want)
	if kind == ir.OperandPart {
		return noteDefinition(fault, op.Operand(i))
	}
	return fault
}

func unsuitable(op *ir.Op, rule *ir.TypeRule, i int, found ir.Type) *diag.Diagnostic {
	return op.Errorf(diag.TypeMismatch, "%s of %s is %v, from which no type follows for %q, which must be %s",
		describe(op, rule.Parts()[0].Kind, i), op.Name(), found, rule.To, rule.Doc)
}
