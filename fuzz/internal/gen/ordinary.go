package gen

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/ir"
)

// An instance is a choice of types and properties for an op.
type instance struct {
	def *ir.OpDef
	// slots has the types of each operand slot, result slot and typed property.
	slots             map[ir.Part]typeList
	operands, results typeList
	properties        []ir.Attr
	segments          []int32
}

func isCustom(def *ir.OpDef) bool { return dialect.Standard().Op(def.Name) == nil }

// obstacle tells why an op cannot be generated from its definition alone, or is "" if it can.
func (g *Generator) obstacle(def *ir.OpDef) string {
	switch {
	case len(def.Regions)+len(def.Successors) > 0 || def.Has(ir.Terminator):
		return "has regions or ends a block"
	case def.Has(ir.Symbol) || def.VerifySymbols != nil:
		return "is or names a symbol"
	case def.Effects&^(ir.Pure|ir.IO|ir.Traps) != 0:
		return "touches memory or calls a function"
	case def.Has(ir.ResultSegments):
		return "has several groups of results"
	case def.Dialect() == prim.Dialect.Name:
		return "comes only from expansions"
	}
	p := g.newProgram(genome{})
	for range 50 {
		if p.instantiate(def, nil) != nil {
			return ""
		}
	}
	if def.Compute == nil && def.Expand == nil {
		return "has no meaning to evaluate"
	}
	return "did not verify and run on any numbers that were tried"
}

// ordinaryWeight favours the user's own ops, and then those that have most rewrites.
func ordinaryWeight(def *ir.OpDef) int {
	switch {
	case isCustom(def):
		return 24
	case def.Dialect() != "arith":
		return 1
	case len(def.Operands) > 0 && def.Operands[0].Type.Allows(ir.I32):
		return 6
	default:
		return 3
	}
}

// writeOrdinary writes a few ops, each of which tends to use the one before,
// since most rewrites look at two.
func (p *program) writeOrdinary() bool {
	if len(p.ordinary.entries) == 0 {
		return false
	}
	var previous values
	def, wrote := p.ordinary.drawOr(&p.dice, p.temper.ops), false
	for range 1 + p.below(6) {
		if results := p.instantiate(def, previous); results != nil {
			previous, wrote = results, true
		}
		if !p.oneIn(4) {
			def = p.follower(previous)
		}
	}
	return wrote
}

// follower draws an op, and tries for one that can take the first of previous.
func (p *program) follower(previous values) (def *ir.OpDef) {
	for range 4 {
		def = p.ordinary.drawOr(&p.dice, p.temper.ops)
		if len(previous) == 0 || len(def.Operands) > 0 && def.Operands[0].Type.Allows(previous[0].typ) {
			break
		}
	}
	return def
}

// instantiate writes an op that cannot fault and keeps its results. It
// returns nil if it finds none. It tries to use the first of previous.
func (p *program) instantiate(def *ir.OpDef, previous values) values {
	if def.Effects != ir.Pure && p.scope.mode != anyEffect {
		return nil
	}
	var lead *value
	if len(previous) > 0 {
		lead = previous[0]
	}
	for range 6 {
		if in := p.choose(def, lead); in != nil {
			if results := p.tryOperands(in, lead); results != nil {
				return results
			}
		}
		if p.oneIn(2) {
			lead = nil
		}
	}
	return nil
}

func (p *program) tryOperands(in *instance, lead *value) values {
	trial := p.newTrial(in)
	if trial == nil {
		return nil
	}
	// Most rewrites match one operand that they cannot know and a telling constant.
	acceptsShaky, peephole := p.oneIn(4), p.below(5) < 2
	for attempt := range 4 {
		operands := make(values, len(in.operands))
		for i, t := range in.operands {
			switch {
			case i == 0 && lead != nil && lead.typ == t && attempt < 3 && (!peephole || !lead.static):
				operands[i] = lead
			case i > 0 && operands[i-1].typ == t && p.oneIn(10):
				operands[i] = operands[i-1]
			case peephole && i == 0:
				operands[i] = p.opaque(t, trial.accepts)
			case peephole && i == 1:
				operands[i] = p.constant(t, p.landmark(t))
			default:
				operands[i] = p.operand(t, trial.accepts)
			}
		}
		if len(operands) == 2 && operands[0].typ == operands[1].typ && p.oneIn(5) {
			slices.Reverse(operands)
		}
		if acceptsShaky && len(operands) > 0 && !p.Upstream && p.allowed["ub.poison"] && p.oneIn(8) {
			i := p.below(len(operands))
			operands[i] = poisonOf(in.operands[i])
		}
		outcome, ok := trial.run(operands)
		if ok && (!outcome.poison || acceptsShaky) {
			return p.writeInstance(in, operands, outcome.results)
		}
	}
	return nil
}

func (p *program) writeInstance(in *instance, operands values, known []facts) values {
	results := p.define(in.results, "%q(%v)%s : (%v) -> (%v)", in.def.Name, operands, p.propertiesText(in), in.operands, in.results)
	static := in.def.Effects == ir.Pure && !slices.ContainsFunc(operands, func(v *value) bool { return !v.static })
	for i, result := range results {
		result.facts, result.static = known[i], static && !known[i].shaky
	}
	p.keep(results...)
	// An op may mask a wrong operand, so some of these are observed as well.
	for _, v := range operands {
		if len(results) > 0 && results[0].shaky == v.shaky && slices.Contains(p.scope.values[p.scope.settled:], v) && !p.oneIn(6) {
			p.excuse(v)
		}
	}
	return results
}

func (p *program) propertiesText(in *instance) string {
	var entries []string
	for i, a := range in.properties {
		if a != nil {
			entries = append(entries, in.def.Properties[i].Name+" = "+a.String())
		}
	}
	if in.def.Has(ir.OperandSegments) {
		sizes := mapped(in.segments, func(n int32) int64 { return int64(n) })
		entries = append(entries, "operandSegmentSizes = "+p.c.DenseI32Array(sizes...).String())
	}
	if entries == nil {
		return ""
	}
	if in.def.Has(ir.PlainAttributes) {
		return " {" + strings.Join(entries, ", ") + "}"
	}
	return " <{" + strings.Join(entries, ", ") + "}>"
}

// choose proposes an instance that meets the constraints and the type rules, or returns nil.
func (p *program) choose(def *ir.OpDef, lead *value) *instance {
	in := &instance{def: def, slots: map[ir.Part]typeList{}}
	var latest ir.Type
	// What a rule derives waits for the second round.
	for _, derived := range [...]bool{false, true} {
		for part, slot := range slotsOf(def) {
			if _, chosen := in.slots[part]; chosen || !derived && isDerived(def, part) {
				continue
			}
			t := p.c.Native(slot.Type.Only)
			if t == nil && latest == nil && lead != nil && slot.Type.Allows(lead.typ) {
				t = lead.typ
			} else if t == nil {
				t = p.typeNear(latest, slot.Type.Allows)
			}
			if t == nil {
				return nil
			}
			latest = t
			p.assign(in, part, t)
		}
	}
	for part := range slotsOf(def) {
		if part.Kind == ir.OperandPart {
			in.operands = append(in.operands, in.slots[part]...)
			if def.Has(ir.OperandSegments) {
				in.segments = append(in.segments, int32(len(in.slots[part])))
			}
		} else {
			in.results = append(in.results, in.slots[part]...)
		}
	}
	if slices.ContainsFunc(slices.Concat(in.operands, in.results), func(t ir.Type) bool { return p.sortOf(t) == nil }) {
		return nil
	}
	for i := range def.Properties {
		in.properties = append(in.properties, p.property(in, i))
	}
	if p.Upstream && miscompiledUpstream(in) {
		return nil
	}
	return in
}

func slotsOf(def *ir.OpDef) func(yield func(ir.Part, *ir.Slot) bool) {
	return func(yield func(ir.Part, *ir.Slot) bool) {
		for i := range def.Operands {
			if !yield(ir.Part{Kind: ir.OperandPart, Index: i}, &def.Operands[i]) {
				return
			}
		}
		for i := range def.Results {
			if !yield(ir.Part{Kind: ir.ResultPart, Index: i}, &def.Results[i]) {
				return
			}
		}
	}
}

func isDerived(def *ir.OpDef, part ir.Part) bool {
	return slices.ContainsFunc(def.TypeRules, func(r ir.TypeRule) bool { return r.Same == nil && r.Parts()[1] == part })
}

// typeNear returns a type that fits. Checks that no rule states mostly want
// it to be like the one chosen before, so it often is.
func (p *program) typeNear(other ir.Type, fits func(ir.Type) bool) ir.Type {
	if other != nil && (p.oneIn(2) || ir.IsShapedValue(other)) {
		near := typeList{p.c.Index()}
		switch {
		case isComplex(other):
			near = append(near, other, partOf(other))
		case ir.IsShapedValue(other):
			lane := ir.ElementType(other)
			near = typeList{other, p.c.WithElement(other, p.laneType()), p.c.WithElement(other, p.typeNear(lane, isNumber))}
		case isNumber(other):
			near = append(near, other, p.c.IntegerType(scalarOf(other).Width))
			for range 4 {
				if t := p.floatType(); scalarOf(t).Width == scalarOf(other).Width {
					near = append(near, t)
				}
			}
		}
		if near = slices.DeleteFunc(near, func(t ir.Type) bool { return !fits(t) }); len(near) > 0 {
			return oneOf(p, near...)
		}
	}
	return p.someType(fits)
}

// assign gives a part a type, and follows the rules from there.
func (p *program) assign(in *instance, part ir.Part, t ir.Type) {
	if _, chosen := in.slots[part]; chosen || t == nil {
		return
	}
	count := ir.One
	for other, slot := range slotsOf(in.def) {
		if other == part {
			count = slot.Count
		}
	}
	in.slots[part] = slices.Repeat(typeList{t}, min(count.Min()+p.below(3), count.Max()))
	for _, rule := range in.def.TypeRules {
		switch parts := rule.Parts(); {
		case rule.Same != nil && slices.Contains(parts, part):
			for _, other := range parts {
				p.assign(in, other, t)
			}
		case rule.Derive != nil && parts[0] == part:
			p.assign(in, parts[1], rule.Derive(p.c, t))
		case rule.DeriveAll != nil && parts[0] == part:
			in.slots[parts[1]], _ = rule.DeriveAll(p.c, t)
		}
	}
}

// property proposes an attribute for one property of an op, or nil.
func (p *program) property(in *instance, i int) ir.Attr {
	property := &in.def.Properties[i]
	if !property.Required() && !p.oneIn(3) {
		return nil
	}
	for range 16 {
		if a := p.proposal(in, i); a != nil && property.Kind.Allows(a) {
			return a
		}
	}
	return nil
}

func (p *program) proposal(in *instance, i int) ir.Attr {
	switch kind := &in.def.Properties[i].Kind; {
	case kind.Form == ir.UnitForm:
		return ir.Present
	case kind.Form == ir.EnumForm:
		return p.c.IntAttr(kind.Type, int64(p.enumCase(kind.Enum)))
	case kind.Form == ir.DialectForm && kind.Def.Enum != nil:
		return p.c.EnumAttr(kind.Def, p.enumCase(kind.Def.Enum))
	case kind.Form == ir.NumberForm && isNumber(kind.Type):
		return p.literal(p.c.Native(kind.Type))
	case kind.Form == ir.StringForm:
		return p.c.StringAttr(oneOf(p, "", "a", "two words"))
	case kind.Form == ir.TypeForm:
		return p.c.TypeAttr(p.someType(isNumber))
	case kind.Form == ir.DenseArrayForm && isInteger(kind.Type):
		return p.c.DenseIntArray(kind.Type, mapped(make([]int, p.below(4)), func(int) int64 { return p.between(0, 4) })...)
	}
	types := in.slots[ir.Part{Kind: ir.PropertyPart, Index: i}]
	if len(types) == 0 {
		types = slices.Concat(in.results, in.operands, typeList{p.someType(isNumber)})
	}
	return p.literal(oneOf(p, types...))
}

func (p *program) enumCase(enum *ir.Enum) uint64 {
	chosen := oneOf(p, enum.Cases...).Value
	if enum.Bits && p.oneIn(2) {
		chosen |= oneOf(p, enum.Cases...).Value
	}
	return chosen
}
