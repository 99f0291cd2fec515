package syntax

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A Draft is an op that is being read. Slots and properties go by their index in its
// definition. A slot that is given no types gets them from the definition's constraints
// and type rules, and the sizes of segments follow from what each slot is given.
type Draft struct {
	parser  *Parser
	def     *ir.OpDef
	start   int
	generic bool
	// exceedsIR is set if the text has a property that the definition lacks.
	exceedsIR bool

	operands, results []draftSlot
	// allOperandTypes are for all the operand slots together, if anyOperandTypes is set.
	allOperandTypes []ir.Type
	anyOperandTypes bool
	entries         []ir.NamedAttr
	scope           regionScope

	values                          []*ir.Value
	resultTypes                     []ir.Type
	properties                      []ir.Attr
	attrs                           *ir.DictionaryAttr
	regions                         []*ir.Region
	successors                      []*ir.Block
	operandSegments, resultSegments []int32
}

type draftSlot struct {
	operands []Operand
	types    []ir.Type
}

// newDraft returns an empty draft, in the storage of the last one at this depth.
func (p *Parser) newDraft(def *ir.OpDef, start int, generic bool) *Draft {
	for len(p.drafts) <= p.regionDepth {
		p.drafts = append(p.drafts, &Draft{parser: p})
	}
	d := p.drafts[p.regionDepth]
	d.def, d.start, d.generic, d.exceedsIR, d.anyOperandTypes, d.attrs = def, start, generic, false, false, nil
	d.entries, d.values, d.resultTypes = d.entries[:0], d.values[:0], d.resultTypes[:0]
	d.regions, d.successors = d.regions[:0], d.successors[:0]
	d.operandSegments, d.resultSegments = d.operandSegments[:0], d.resultSegments[:0]
	d.operands, d.results = emptySlots(d.operands, len(def.Operands)), emptySlots(d.results, len(def.Results))
	d.properties = d.properties[:0]
	for range def.Properties {
		d.properties = append(d.properties, nil)
	}
	if def.Has(ir.OperandSegments) {
		d.operandSegments = append(d.operandSegments, make([]int32, len(def.Operands))...)
	}
	if def.Has(ir.ResultSegments) {
		d.resultSegments = append(d.resultSegments, make([]int32, len(def.Results))...)
	}
	return d
}

func emptySlots(slots []draftSlot, n int) []draftSlot {
	slots = slices.Grow(slots[:0], n)[:n]
	for i := range slots {
		slots[i].operands, slots[i].types = slots[i].operands[:0], slots[i].types[:0]
	}
	return slots
}

// Def returns the op's definition.
func (d *Draft) Def() *ir.OpDef { return d.def }

// Pos returns where the op's name is.
func (d *Draft) Pos() diag.Pos { return d.parser.source.Pos(d.start) }

// AddOperands appends to an operand slot.
func (d *Draft) AddOperands(slot int, operands ...Operand) {
	d.operands[slot].operands = append(d.operands[slot].operands, operands...)
}

// AddOperandTypes appends to the types of an operand slot, which needs one for each operand, or none.
func (d *Draft) AddOperandTypes(slot int, types ...ir.Type) {
	d.operands[slot].types = append(d.operands[slot].types, types...)
}

// AddResultTypes appends to a result slot.
func (d *Draft) AddResultTypes(slot int, types ...ir.Type) {
	d.results[slot].types = append(d.results[slot].types, types...)
}

// NumOperands counts the operands that a slot has so far.
func (d *Draft) NumOperands(slot int) int { return len(d.operands[slot].operands) }

// OperandTypes returns the types that an operand slot has so far.
func (d *Draft) OperandTypes(slot int) []ir.Type { return d.operands[slot].types }

// ResultTypes returns the types that a result slot has so far.
func (d *Draft) ResultTypes(slot int) []ir.Type { return d.results[slot].types }

// SetProperty sets a property; nil leaves it out.
func (d *Draft) SetProperty(i int, value ir.Attr) { d.properties[i] = value }

// AddAttr adds an attribute, as if a dictionary of the op had it.
func (d *Draft) AddAttr(name string, value ir.Attr) {
	d.entries = append(d.entries, ir.NamedAttr{Name: name, Value: value})
}

// Property returns what a property has been set to, or nil.
func (d *Draft) Property(i int) ir.Attr { return d.properties[i] }

// AddSuccessor appends a successor.
func (d *Draft) AddSuccessor(block *ir.Block) { d.successors = append(d.successors, block) }

// AddEmptyRegion appends a region that has no blocks. Regions that are missing at the end are added so.
func (d *Draft) AddEmptyRegion() *ir.Region {
	region := d.parser.builder.NewRegion(d.def)
	d.regions = append(d.regions, region)
	return region
}

// AddEmptyBlock appends a region that has one block, with nothing in it.
func (d *Draft) AddEmptyBlock() { d.parser.builder.NewBlock(d.AddEmptyRegion()) }

func (d *Draft) slot(part ir.Part) *draftSlot {
	if part.Kind == ir.OperandPart {
		return &d.operands[part.Index]
	}
	return &d.results[part.Index]
}

// typeOf returns the first type that a slot or property is known to have, or nil.
func (d *Draft) typeOf(part ir.Part) ir.Type {
	if part.Kind != ir.PropertyPart {
		if types := d.slot(part).types; len(types) > 0 {
			return types[0]
		}
		return nil
	}
	switch a := d.properties[part.Index].(type) {
	case ir.TypedAttr:
		return a.Type()
	case *ir.TypeAttr:
		return a.Value()
	}
	return nil
}

// inferTypes gives types to the slots that the text gave none.
func (p *Parser) inferTypes(op *Draft, f *form) {
	if op.anyOperandTypes {
		p.shareOperandTypes(op)
	}
	// A step may need the result of a later one.
	for progress, waiting := true, true; progress && waiting; {
		progress, waiting = false, false
		for i := range f.inferences {
			step := &f.inferences[i]
			slot := op.slot(step.to)
			if len(slot.types) > 0 {
				continue
			}
			t := p.ctx.Native(step.fixed)
			if t == nil {
				if t = op.typeOf(step.from); t == nil {
					p.checkTyped(op, step.from)
					waiting = true
					continue
				}
			}
			p.infer(op, step, slot, t)
			progress = progress || len(slot.types) > 0
		}
	}
}

// checkTyped refuses a property that should give a slot its type, but has none.
func (p *Parser) checkTyped(op *Draft, part ir.Part) {
	if part.Kind == ir.PropertyPart && op.properties[part.Index] != nil {
		p.fail(diag.InvalidAttribute, op.start, "'%s' of %s must have a type, unlike %s",
			op.def.Properties[part.Index].Name, op.def.Name, op.properties[part.Index])
	}
}

func (p *Parser) infer(op *Draft, step *inference, slot *draftSlot, t ir.Type) {
	if rule := step.rule; rule != nil {
		source, ok := t, step.source == nil || step.source.Allows(t)
		if ok && rule.DeriveAll != nil {
			var types []ir.Type
			if types, ok = rule.DeriveAll(p.ctx, source); ok {
				slot.types = append(slot.types, types...)
				p.checkTypeCount(op, step.to, slot)
				return
			}
		} else if ok {
			t = rule.Derive(p.ctx, source)
		}
		if !ok || t == nil {
			if step.source != nil && !step.source.Allows(source) {
				p.fail(diag.TypeMismatch, op.start, "'%s' of %s is %s, but must be %s", rule.From, op.def.Name, source, step.source.Doc)
			}
			p.fail(diag.TypeMismatch, op.start, "'%s' of %s must be %s, but %s has none", rule.To, op.def.Name, rule.Doc, source)
		}
	}
	for range max(len(slot.operands), step.results) {
		slot.types = append(slot.types, t)
	}
}

func (p *Parser) checkTypeCount(op *Draft, part ir.Part, slot *draftSlot) {
	if part.Kind == ir.OperandPart && len(slot.types) != len(slot.operands) {
		p.fail(diag.TypeMismatch, op.start, "%s has %s for '%s', but %s", op.def.Name,
			diag.Count(len(slot.operands), "value"), op.def.Operands[part.Index].Name, diag.Count(len(slot.types), "type"))
	}
}

func (p *Parser) shareOperandTypes(op *Draft) {
	types, total := op.allOperandTypes, 0
	for i := range op.operands {
		total += len(op.operands[i].operands)
	}
	if total != len(types) {
		p.fail(diag.TypeMismatch, op.start, "%s has %s, but %s for them", op.def.Name, diag.Count(total, "operand"), diag.Count(len(types), "type"))
	}
	for i := range op.operands {
		n := len(op.operands[i].operands)
		op.AddOperandTypes(i, types[:n]...)
		types = types[n:]
	}
}

// share divides items among slots, where those that vary get equally many, and passes each its part.
func share[T any](p *Parser, op *Draft, noun string, slots []ir.Slot, items []T, add func(int, ...T)) {
	spare, varying := len(items), 0
	for i := range slots {
		if slots[i].Count.Varies() {
			varying++
		} else {
			spare -= slots[i].Count.Min()
		}
	}
	if spare < 0 || varying == 0 && spare > 0 || varying > 0 && spare%varying != 0 {
		p.fail(diag.InvalidOp, op.start, "%s cannot have %s", op.def.Name, diag.Count(len(items), noun))
	}
	for i := range slots {
		n := slots[i].Count.Min()
		if slots[i].Count.Varies() {
			n = spare / varying
		}
		add(i, items[:n]...)
		items = items[n:]
	}
}

// resolveSlots lays the slots of a custom op end to end, and looks its operands up.
func (p *Parser) resolveSlots(op *Draft) {
	for i := range op.operands {
		slot := &op.operands[i]
		p.checkTypeCount(op, ir.Part{Kind: ir.OperandPart, Index: i}, slot)
		for j, operand := range slot.operands {
			op.values = append(op.values, p.resolve(operand, slot.types[j]))
		}
	}
	for i := range op.results {
		op.resultTypes = append(op.resultTypes, op.results[i].types...)
	}
	for i := range op.operandSegments {
		op.operandSegments[i] = int32(len(op.operands[i].operands))
	}
	for i := range op.resultSegments {
		op.resultSegments[i] = int32(len(op.results[i].types))
	}
	for i := len(op.regions); i < len(op.def.Regions) && op.def.Regions[i].Count == ir.One; i++ {
		op.AddEmptyRegion()
	}
}
