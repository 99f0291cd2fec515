package define

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/irdl"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// shape is what IRDL itself says about an op.
type shape struct {
	operands, results, attributes []part
	regions                       []regionShape
	variables                     int
}

type regionShape struct {
	// blocks is 0 for any number.
	blocks      int
	constrained bool
	arguments   []*constraint
}

// operation makes the definition of an irdl.operation.
func (l *loader) operation(member *ir.Op) *ir.OpDef {
	s, sh := l.scopeOf(member), new(shape)
	def := &ir.OpDef{Name: irdl.FullName(member), Doc: "Defined at " + l.place(member.Pos()) + "."}
	if !l.generated { // the C++ dialects that tblgen describes do have properties
		def.Traits = append(def.Traits, ir.PlainAttributes)
	}
	attributes, _ := s.parts(member, irdl.Attributes)
	for _, p := range attributes {
		if i := def.PropertyIndex(p.name); i >= 0 { // as in MLIR, the last one counts
			sh.attributes[i], def.Properties[i] = p, propertyOf(p)
		} else {
			sh.attributes, def.Properties = append(sh.attributes, p), append(def.Properties, propertyOf(p))
		}
	}
	sh.operands, def.Operands = s.slots(def, member, irdl.Operands, ir.OperandSegments)
	sh.results, def.Results = s.slots(def, member, irdl.Results, ir.ResultSegments)
	s.regions(def, sh, member)
	sh.variables = len(s.constraints)
	if def.TypeRules = sh.sameTypes(def); len(sh.regions) > 0 || s.needsUnifying(sh, def) {
		def.Verify = sh.verify
	}

	extended := l.extend(def, member)
	ir.Define(def)
	switch err := l.registry.Check(def); {
	case err != nil && extended:
		l.found = append(l.found, member.Errorf(diag.InvalidAttribute, "%s: %v", def.Name, err))
	case err != nil:
		l.giveUp(member, diag.InvalidOp, "%s: %v", def.Name, err)
	default:
		if err := syntax.CheckFormat(def); err != nil {
			l.refuse(member, def.Format, err)
		}
	}
	return def
}

func (l *loader) place(pos diag.Pos) string { return l.c.Sources().Position(pos).String() }

func propertyOf(p part) ir.Property {
	kind := ir.AttrConstraint{Doc: p.constraint.doc, Test: func(a ir.Attr) bool { return p.constraint.allows(termOf(a)) }}
	// The kind of attribute decides how a custom form writes it.
	switch c := p.constraint; {
	case c.kind == ofBase && c.bases[0] == base{false, "builtin.string"}:
		kind.Form = ir.StringForm
	case c.kind == ofBase && c.bases[0] == base{false, "builtin.symbol_ref"}:
		kind.Form = ir.SymbolRefForm
	}
	return ir.Property{Name: p.name, Kind: kind}
}

// freshName keeps clear of the other parts of def, since IRDL lets an attribute have the name of one.
func freshName(def *ir.OpDef, name string) string {
	for def.Part(name).Kind != ir.NoPart {
		name += "_"
	}
	return name
}

func (s *scope) slots(def *ir.OpDef, member *ir.Op, kind *ir.OpDef, segments *ir.Trait) (parts []part, slots []ir.Slot) {
	parts, list := s.parts(member, kind)
	varying := 0
	for i, p := range parts {
		slot := ir.Slot{Name: freshName(def, p.name), Count: irdl.Count(list, i), Type: ir.TypeConstraint{Doc: p.constraint.doc}}
		if t := p.constraint.expected.typ; ir.IsIndex(t) || slices.Contains([]ir.Type{ir.I1, ir.I8, ir.I16, ir.I32, ir.I64, ir.F16, ir.BF16, ir.F32, ir.F64, ir.None}, t) {
			slot.Type.Only = t
		} else if p.constraint.kind != anything {
			slot.Type.Test = func(t ir.Type) bool { return p.constraint.allows(term{typ: t}) }
		}
		if slots = append(slots, slot); slot.Count.Varies() {
			varying++
		}
	}
	if varying > 1 {
		def.Traits = append(def.Traits, segments)
	}
	return parts, slots
}

// regions follows MLIR, in which an op has a region for each irdl.region, in their order, whatever irdl.regions lists.
func (s *scope) regions(def *ir.OpDef, sh *shape, member *ir.Op) {
	names := map[*ir.Value]string{}
	if list := childOf(member, irdl.Regions); list != nil {
		for i, name := range irdl.Names(list) {
			names[list.Operand(i)] = name
		}
	}
	for op := range member.Children() {
		if op.Def() != irdl.Region && (op.NumResults() != 1 || names[op.Result(0)] == "") {
			continue
		}
		if len(sh.regions) == mostParts {
			s.giveUp(op, diag.InputLimit, "an op may have at most %d regions", mostParts)
			return
		}
		var region regionShape
		if op.Def() == irdl.Region { // and not a C++ predicate
			region = regionShape{constrained: op.Property(1) != nil, arguments: s.operandsOf(op)}
			if blocks, ok := op.Property(0).(*ir.IntegerAttr); ok {
				region.blocks = int(blocks.Int64())
			}
		}
		name := cmp.Or(names[op.Result(0)], fmt.Sprint("region", len(sh.regions)))
		sh.regions, def.Regions = append(sh.regions, region), append(def.Regions, ir.RegionSlot{Name: freshName(def, name)})
	}
}

// sameTypes states which slots share a variable, so that a custom form need not spell the type of each.
func (sh *shape) sameTypes(def *ir.OpDef) (rules []ir.TypeRule) {
	const mostInferred = 32 // the parser's table is quadratic
	ruleOf, slots := map[*constraint]int{}, slices.Concat(def.Operands, def.Results)
	for i, p := range slices.Concat(sh.operands, sh.results) {
		if _, ok := ruleOf[p.constraint]; !ok {
			ruleOf[p.constraint], rules = len(rules), append(rules, ir.TypeRule{})
		}
		rule := &rules[ruleOf[p.constraint]]
		rule.Same = append(rule.Same, slots[i].Name)
	}
	return slices.DeleteFunc(rules, func(rule ir.TypeRule) bool { return len(rule.Same) < 2 || len(rule.Same) > mostInferred })
}

// needsUnifying reports whether a variable may meet two terms that the type rules do not hold to be one.
func (s *scope) needsUnifying(sh *shape, def *ir.OpDef) bool {
	slots, ruled := slices.Concat(def.Operands, def.Results), map[*constraint]int{}
	for i, p := range slices.Concat(sh.operands, sh.results) {
		if slices.ContainsFunc(def.TypeRules, func(rule ir.TypeRule) bool { return slices.Contains(rule.Same, slots[i].Name) }) {
			ruled[p.constraint]++
		} else if slots[i].Count.Max() > 1 {
			return true
		}
	}
	for _, c := range s.constraints {
		if c.uses > max(ruled[c], 1) {
			return true
		}
	}
	return false
}

// verify unifies the parts of an op, in MLIR's order. Each is known to meet its constraint by itself.
func (sh *shape) verify(_ *ir.Context, op *ir.Op) error {
	var few [16]term
	m := matcher{bound: few[:]}
	if sh.variables > len(few) {
		m.bound = make([]term, sh.variables)
	}
	for i, p := range sh.attributes {
		if t := termOf(op.Property(i)); !m.matches(p.constraint, t) {
			return op.Errorf(diag.InvalidAttribute, "attribute '%s' of %s is %s", p.name, op.Name(), m.mismatch(p.constraint, t))
		}
	}
	if err := m.values(op, "operand", sh.operands, (*ir.Op).OperandSpan, (*ir.Op).Operand); err != nil {
		return err
	}
	if err := m.values(op, "result", sh.results, (*ir.Op).ResultSpan, (*ir.Op).Result); err != nil {
		return err
	}
	for i := range sh.regions {
		if err := m.region(op, i, &sh.regions[i]); err != nil {
			return err
		}
	}
	return nil
}

func (m *matcher) values(op *ir.Op, noun string, parts []part, spanOf func(*ir.Op, int) ir.Span, at func(*ir.Op, int) *ir.Value) error {
	for slot, p := range parts {
		span := spanOf(op, slot)
		for i := span.Start; i < span.End; i++ {
			if t := (term{typ: at(op, i).Type()}); !m.matches(p.constraint, t) {
				return op.Errorf(diag.TypeMismatch, "%s %d ('%s') of %s is %s", noun, i, p.name, op.Name(), m.mismatch(p.constraint, t))
			}
		}
	}
	return nil
}

func (m *matcher) region(op *ir.Op, index int, want *regionShape) error {
	blocks := 0
	var arguments []*ir.Value
	for block := range op.Region(index).Blocks() {
		if blocks++; blocks == 1 {
			arguments = block.Args()
		}
	}
	switch {
	case want.blocks > 0 && blocks != want.blocks:
		return op.Errorf(diag.InvalidOp, "the number of blocks in region %d of %s is %d, but must be %d", index, op.Name(), blocks, want.blocks)
	case !want.constrained:
		return nil
	case len(arguments) != len(want.arguments):
		return op.Errorf(diag.InvalidOp, "the number of arguments of region %d of %s is %d, but must be %d", index, op.Name(), len(arguments), len(want.arguments))
	}
	for i, c := range want.arguments {
		if t := (term{typ: arguments[i].Type()}); !m.matches(c, t) {
			return diag.Errorf(cmp.Or(arguments[i].Pos(), op.Pos()), diag.TypeMismatch, "argument %d of region %d of %s is %s", i, index, op.Name(), m.mismatch(c, t))
		}
	}
	return nil
}
