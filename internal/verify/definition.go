package verify

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// misfit returns the first way in which op departs from what its definition states, or nil.
//
// Remembering the signatures that fit was tried. It saved a fifth on a function
// of 50,000 ops and nothing on 1,000, since cache misses take most of the time.
func (w *walker) misfit(op *ir.Op) (fault *diag.Diagnostic) {
	def := op.Def()
	if len(op.Successors())+len(def.Successors) > 0 {
		if fault = successorCount(op); fault != nil {
			return fault
		}
	}
	if w.operands, fault = operandSide.divide(op, w.operands[:0], def.Operands, op.NumOperands(), op.OperandSegments()); fault != nil {
		return fault
	}
	if w.results, fault = resultSide.divide(op, w.results[:0], def.Results, op.NumResults(), op.ResultSegments()); fault != nil {
		return fault
	}
	if fault = propertyKinds(op); fault != nil {
		return fault
	}
	if fault = w.slotContents(op); fault != nil {
		return fault
	}
	for i := range def.TypeRules {
		if fault = w.typeRule(op, &def.TypeRules[i]); fault != nil {
			return fault
		}
	}
	if len(op.Regions())+len(def.Regions) > 0 {
		return regionShapes(op)
	}
	return nil
}

// side is the operands or the results of an op.
type side struct {
	noun     string
	segments *ir.Trait
}

var (
	operandSide = &side{"operand", ir.OperandSegments}
	resultSide  = &side{"result", ir.ResultSegments}
)

// divide shares total values among slots, and appends the span of each.
func (s *side) divide(op *ir.Op, spans []ir.Span, slots []ir.Slot, total int, segments []int32) ([]ir.Span, *diag.Diagnostic) {
	if segments != nil || op.Has(s.segments) {
		return s.divideBySegments(op, spans, slots, total, segments)
	}
	varying, spare := 0, total
	for i := range slots {
		if count := slots[i].Count; count.Varies() {
			varying++
		} else {
			spare -= count.Min()
		}
	}
	if varying > 1 {
		spare /= varying
	}
	end := 0
	for i := range slots {
		count := slots[i].Count
		size := count.Min()
		if count.Varies() && count.Allows(spare) {
			size = spare
		}
		spans = append(spans, ir.Span{Start: end, End: end + size})
		end += size
	}
	if end != total {
		return spans, s.miscount(op, slots, total, varying)
	}
	return spans, nil
}

func (s *side) miscount(op *ir.Op, slots []ir.Slot, total, varying int) *diag.Diagnostic {
	allowed := sum(len(slots), func(i int) ir.Count { return slots[i].Count })
	if allowed.Allows(total) {
		return op.Errorf(diag.InvalidOp, "%s has %s, which cannot be shared equally among its %d runs",
			op.Name(), diag.Count(total, s.noun), varying)
	}
	return wrongCount(op, s.noun, total, allowed)
}

func (s *side) divideBySegments(op *ir.Op, spans []ir.Span, slots []ir.Slot, total int, segments []int32) ([]ir.Span, *diag.Diagnostic) {
	switch {
	case !op.Has(s.segments):
		return spans, op.Errorf(diag.InvalidOp, "%s has %sSegmentSizes, but takes none", op.Name(), s.noun)
	case len(segments) != len(slots):
		return spans, op.Errorf(diag.InvalidOp, "%s has %s in %sSegmentSizes, but needs %d",
			op.Name(), diag.Count(len(segments), "size"), s.noun, len(slots))
	}
	end := 0
	for i, size := range segments {
		if slot := &slots[i]; !slot.Count.Allows(int(size)) {
			return spans, op.Errorf(diag.InvalidOp, "%s has %s for %q, but needs %s",
				op.Name(), diag.Count(int(size), s.noun), slot.Name, describeCount(slot.Count))
		}
		spans = append(spans, ir.Span{Start: end, End: end + int(size)})
		end += int(size)
	}
	if end != total {
		return spans, op.Errorf(diag.InvalidOp, "%s has %s, but its %sSegmentSizes add up to %d",
			op.Name(), diag.Count(total, s.noun), s.noun, end)
	}
	return spans, nil
}

func propertyKinds(op *ir.Op) *diag.Diagnostic {
	properties := op.Def().Properties
	for i := range properties {
		property := &properties[i]
		switch value := op.Property(i); {
		case value == nil && property.Required():
			return op.Errorf(diag.InvalidAttribute, "%s lacks its property %q, which must be %s",
				op.Name(), property.Name, cmp.Or(property.Kind.Doc, ir.AnyAttr.Doc))
		case value != nil && !property.Kind.Allows(value):
			return op.Errorf(diag.InvalidAttribute, "property %q of %s is %s, but must be %s",
				property.Name, op.Name(), brief(value), property.Kind.Doc)
		}
	}
	return nil
}

// slotContents checks the types and the groups in each slot.
func (w *walker) slotContents(op *ir.Op) *diag.Diagnostic {
	def := op.Def()
	for i, span := range w.operands {
		slot := &def.Operands[i]
		for j := span.Start; j < span.End; j++ {
			if t := op.Operand(j).Type(); !slot.Type.Allows(t) {
				return wrongType(op, ir.OperandPart, j, t, slot.Type.Doc)
			}
		}
		if slot.Groups != "" {
			if fault := groupSizes(op, slot, span); fault != nil {
				return fault
			}
		}
	}
	for i, span := range w.results {
		slot := &def.Results[i]
		for j := span.Start; j < span.End; j++ {
			if t := op.Result(j).Type(); t == nil || !slot.Type.Allows(t) {
				return wrongType(op, ir.ResultPart, j, t, cmp.Or(slot.Type.Doc, "a type"))
			}
		}
		if slot.Groups != "" {
			if fault := groupSizes(op, slot, span); fault != nil {
				return fault
			}
		}
	}
	return nil
}

func groupSizes(op *ir.Op, slot *ir.Slot, span ir.Span) *diag.Diagnostic {
	sizes, ok := op.Attr(slot.Groups).(*ir.DenseArrayAttr)
	if !ok || sizes.Elem() != ir.I32 {
		return op.Errorf(diag.InvalidAttribute, "%s needs an array<i32> named %q, to divide %q", op.Name(), slot.Groups, slot.Name)
	}
	total := int64(0)
	for _, size := range sizes.Int64s() {
		if size < 0 {
			return op.Errorf(diag.InvalidAttribute, "%q of %s holds %d, but a size cannot be negative", slot.Groups, op.Name(), size)
		}
		total += size
	}
	if total != int64(span.Len()) {
		return op.Errorf(diag.InvalidOp, "%s has %s for %q, but the sizes in %q add up to %d",
			op.Name(), diag.Count(span.Len(), "value"), slot.Name, slot.Groups, total)
	}
	// A run of successors takes one group each.
	if slots := op.Def().Successors; len(slots) > 0 && slots[len(slots)-1].Operands == slot.Name {
		if run := len(op.Successors()) - len(slots) + 1; run != sizes.Len() {
			return op.Errorf(diag.InvalidOp, "%s has %s in %q, but needs one for each of %s",
				op.Name(), diag.Count(sizes.Len(), "size"), slot.Groups, diag.Count(run, "successor"))
		}
	}
	return nil
}

func successorCount(op *ir.Op) *diag.Diagnostic {
	slots := op.Def().Successors
	if allowed := sum(len(slots), func(i int) ir.Count { return slots[i].Count }); !allowed.Allows(len(op.Successors())) {
		return wrongCount(op, "successor", len(op.Successors()), allowed)
	}
	return nil
}

func regionShapes(op *ir.Op) *diag.Diagnostic {
	slots := op.Def().Regions
	if allowed := sum(len(slots), func(i int) ir.Count { return slots[i].Count }); !allowed.Allows(len(op.Regions())) {
		return wrongCount(op, "region", len(op.Regions()), allowed)
	}
	for i, region := range op.Regions() {
		if region.Owner() != op {
			return op.Errorf(diag.InvalidOp, "region %d of %s was given to another op as well; make a region for each", i, op.Name())
		}
		if fault := regionShape(op, i, &slots[min(i, len(slots)-1)]); fault != nil {
			return fault
		}
	}
	return nil
}

func regionShape(op *ir.Op, i int, slot *ir.RegionSlot) *diag.Diagnostic {
	region := op.Region(i)
	needsOne := slot.Body == ir.OneBlock || op.Has(ir.SymbolTable)
	switch {
	case region.Empty() && needsOne:
		return op.Errorf(diag.InvalidOp, "region %d of %s is empty, but needs a block", i, op.Name())
	case region.Empty():
		return nil
	case !region.SingleBlock() && (needsOne || slot.Body == ir.AtMostOneBlock || op.Has(ir.GraphRegions)):
		return op.Errorf(diag.InvalidOp, "region %d of %s has several blocks, but may have only one", i, op.Name()).
			Notef(region.Entry().Next().Pos(), "the second block starts here")
	case slot.NoArguments && len(region.Entry().Args()) > 0:
		return op.Errorf(diag.InvalidOp, "region %d of %s has %s, but takes none",
			i, op.Name(), diag.Count(len(region.Entry().Args()), "argument"))
	}
	for block := region.Entry(); block != nil && slot.Terminator != ""; block = block.Next() {
		switch last := block.Last(); {
		case last == nil:
			return op.Errorf(diag.Terminator, "region %d of %s has an empty block, which must end in %s", i, op.Name(), slot.Terminator)
		case last.Name() == slot.Terminator:
		case !slot.BlameOwner && slices.ContainsFunc(last.Def().Traits, func(t *ir.Trait) bool { return t.Name == ir.HasParentName }) && last.Has(ir.Terminator):
			return last.Errorf(diag.Terminator, "%s cannot end a region of %s, which must end in %s", last.Name(), op.Name(), slot.Terminator)
		case !slot.BlameOwner && !mayTerminate(last):
			return last.Errorf(diag.Terminator, "this region of %s ends in %s, which is not a terminator; add a %s", op.Name(), last.Name(), slot.Terminator)
		default:
			return op.Errorf(diag.Terminator, "region %d of %s ends in %s, but must end in %s", i, op.Name(), last.Name(), slot.Terminator).
				Notef(last.Pos(), "the region ends here")
		}
	}
	return nil
}

// sum returns the counts that n slots allow together.
func sum(n int, count func(int) ir.Count) ir.Count {
	var least, most int64
	for i := range n {
		least, most = least+int64(count(i).Min()), most+int64(count(i).Max())
	}
	return ir.Between(int(least), int(min(most, math.MaxInt32)))
}

func wrongCount(op *ir.Op, noun string, found int, allowed ir.Count) *diag.Diagnostic {
	return op.Errorf(diag.InvalidOp, "%s has %s, but needs %s", op.Name(), diag.Count(found, noun), describeCount(allowed))
}

func describeCount(count ir.Count) string {
	switch {
	case count.Max() == 0:
		return "none"
	case !count.Varies():
		return fmt.Sprint(count.Min())
	case count.Max() == math.MaxInt32:
		return fmt.Sprintf("at least %d", count.Min())
	case count.Min() == 0:
		return fmt.Sprintf("at most %d", count.Max())
	}
	return fmt.Sprintf("from %d to %d", count.Min(), count.Max())
}

// brief keeps a large constant from burying its message.
func brief(attr ir.Attr) string {
	const longest = 80
	text := attr.String()
	if len(text) > longest {
		return fmt.Sprintf("%.*s...", longest, text)
	}
	return text
}
