package syntax

import (
	"fmt"

	"github.com/assay/assay/ir"
)

// The interfaces through which an op's definition carries its syntax.
var (
	hooksInterface      = &ir.Interface[hooks]{Name: "syntax.custom"}
	directivesInterface = &ir.Interface[[]*Directive]{Name: "syntax.directives"}
)

// Interfaces returns the interfaces that this package defines, for a dialect to register.
func Interfaces() []ir.NamedInterface {
	return []ir.NamedInterface{hooksInterface, directivesInterface}
}

type hooks struct {
	parse func(*Parser, *Draft)
	print func(*Printer, *ir.Op)
}

// Custom gives an op a hand-written custom form; list it in the definition's Interfaces.
// Attached to an op in a registry, it replaces the op's own form there.
// Both hooks start right after the op's name. write may assume that the op is valid.
func Custom(read func(p *Parser, op *Draft), write func(w *Printer, op *ir.Op)) ir.Implementation {
	return hooksInterface.With(hooks{read, write})
}

// formIn returns the form that ops of def have in c.
func formIn(c *ir.Context, def *ir.OpDef) *form {
	own := formOf(def)
	attached, ok := hooksInterface.Attached(c, def)
	if !ok {
		return own
	}
	f := &form{def: def, hooks: attached, inferences: own.inferences}
	if attached.parse == nil || attached.print == nil {
		f.err = formatError("a hand-written form needs both of its hooks")
	}
	return f
}

// A Directive is a hand-written part of a declared format, which calls it as custom<Name>(args).
// Its hooks get the slot or property that each argument names; that of type($x) or ref($x) is $x.
type Directive struct {
	Name  string
	Parse func(p *Parser, op *Draft, args []ir.Part)
	Print func(w *Printer, op *ir.Op, args []ir.Part)
}

// Directives lets an op's Format call the given directives; list it in the definition's Interfaces.
func Directives(directives ...*Directive) ir.Implementation {
	return directivesInterface.With(directives)
}

// A form is an op's custom syntax, made ready for use: hooks, or elements, or neither.
type form struct {
	def        *ir.OpDef
	hooks      hooks
	elements   []element
	inferences []inference
	err        error
}

// An inference is one way to work out the types of a slot.
type inference struct {
	to      ir.Part
	results int // how many types to give a result slot

	// The type is fixed, or that of another part, after rule if there is one.
	fixed  ir.Type
	from   ir.Part
	rule   *ir.TypeRule
	source *ir.TypeConstraint // what rule may assume of from
}

// CheckFormat reports what is wrong with the custom form of a definition.
func CheckFormat(def *ir.OpDef) error {
	if err := formOf(def).err; err != nil {
		return fmt.Errorf("the format of %s: %w", def.Name, err)
	}
	return nil
}

// formOf compiles the form of def on first use.
func formOf(def *ir.OpDef) *form {
	if f, ok := def.SyntaxCache().Load().(*form); ok {
		return f
	}
	f := &form{def: def, inferences: inferencesOf(def)}
	var custom bool
	switch f.hooks, custom = hooksInterface.Of(def); {
	case custom && (def.Format != "" || f.hooks.parse == nil || f.hooks.print == nil):
		f.err = formatError("a hand-written form needs both of its hooks, and no Format")
	case def.Format != "":
		f.err = f.compile()
	}
	def.SyntaxCache().Store(f)
	return f
}

func (f *form) definition() *ir.OpDef {
	if f == nil {
		return nil
	}
	return f.def
}

// slotOf returns the operand or result slot that part is, or nil.
func slotOf(def *ir.OpDef, part ir.Part) *ir.Slot {
	switch part.Kind {
	case ir.OperandPart:
		return &def.Operands[part.Index]
	case ir.ResultPart:
		return &def.Results[part.Index]
	default:
		return nil
	}
}

func inferencesOf(def *ir.OpDef) (steps []inference) {
	add := func(step inference) {
		slot := slotOf(def, step.to)
		if slot == nil || step.fixed == nil && step.from.Kind == ir.NoPart {
			return
		}
		if step.to.Kind == ir.ResultPart && (step.rule == nil || step.rule.DeriveAll == nil) {
			if slot.Count.Varies() {
				return // nothing says how many there are
			}
			step.results = slot.Count.Min()
		}
		if source := slotOf(def, step.from); source != nil {
			step.source = &source.Type
		}
		steps = append(steps, step)
	}
	for i, slot := range def.Operands {
		add(inference{to: ir.Part{Kind: ir.OperandPart, Index: i}, fixed: slot.Type.Only})
	}
	for i, slot := range def.Results {
		add(inference{to: ir.Part{Kind: ir.ResultPart, Index: i}, fixed: slot.Type.Only})
	}
	for i := range def.TypeRules {
		rule := &def.TypeRules[i]
		parts := rule.Parts()
		if rule.Same == nil {
			add(inference{to: parts[1], from: parts[0], rule: rule})
			continue
		}
		for _, to := range parts {
			for _, source := range parts {
				if to != source {
					add(inference{to: to, from: source})
				}
			}
		}
	}
	return steps
}
