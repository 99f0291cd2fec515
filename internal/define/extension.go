package define

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/define/semantics"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
)

// extension reads the attributes that Assay adds to one irdl.operation.
type extension struct {
	*loader
	member *ir.Op
	def    *ir.OpDef
	checks []ir.Check
	// metered has the checks that run an expression, and give its steps.
	metered []func(*ir.Context, *ir.Op) (int, error)
	meaning
}

// mostSteps bounds all the expressions of one op together.
const mostSteps = 2 * predicate.DefaultSteps

// A reader takes the value of one attribute, and reports whether that has the right form.
type reader struct {
	name, example string
	read          func(*extension, ir.Attr) bool
}

// readers are in the order in which they run. Users' files hold these names, so none may change its meaning.
var readers = []reader{
	{"assay.traits", `["commutative"]`, (*extension).readTraits},
	{"assay.parents", `["func.func"]`, (*extension).readParents},
	{"assay.effects", `["read", "io"]`, (*extension).readEffects},
	{"assay.format", `"$lhs attr-dict"`, (*extension).readFormat},
	{"assay.constraints", `[{check = "lhs.type.width > 1", message = "too narrow"}]`, (*extension).readConstraints},
	{"assay.semantics", `{result = "lhs + rhs"}`, (*extension).readSemantics},
	{ir.CalleeAttr, `@name`, (*extension).readFunction},
	{"assay.allow", `["unchecked-predicate"]`, func(*extension, ir.Attr) bool { return true }}, // the verifier's
}

// extend applies the attributes of member to def, and reports whether there are any.
func (l *loader) extend(def *ir.OpDef, member *ir.Op) (extended bool) {
	x := &extension{loader: l, member: member, def: def}
	if def.Verify != nil {
		x.checks = append(x.checks, def.Verify)
	}
	var names []string
	for _, r := range readers {
		names = append(names, r.name)
		if value := member.Attrs().Get(r.name); value != nil {
			if extended = true; !r.read(x, value) {
				x.refusef("", "%s is %s, but must be like %s", r.name, brief(value.String()), r.example)
			}
		}
	}
	for _, entry := range member.Attrs().Entries() {
		if strings.HasPrefix(entry.Name, "assay.") && !slices.Contains(names, entry.Name) {
			x.refusef(entry.Name, "an op's definition has no attribute %q; it has %s", entry.Name, strings.Join(names, ", "))
		}
	}
	x.giveMeaning()
	if checks := x.checks; len(checks) > 0 {
		def.Verify = func(c *ir.Context, op *ir.Op) error {
			for _, check := range checks {
				if err := check(c, op); err != nil {
					return err
				}
			}
			return nil
		}
	}
	if checks := x.metered; len(checks) > 0 {
		def.VerifyMetered = func(c *ir.Context, op *ir.Op) (total int, err error) {
			for _, check := range checks {
				steps, err := check(c, op)
				if total += steps; err == nil && total > mostSteps {
					err = op.Errorf(diag.InputLimit, "the constraints and semantics of this %s take over %d steps", op.Name(), mostSteps)
				}
				if err != nil {
					return total, err
				}
			}
			return total, nil
		}
	}
	return extended
}

// locate returns where text is written in the head of a definition, and otherwise where the definition is.
func (l *loader) locate(member *ir.Op, text string) (pos diag.Pos, exact bool) {
	source := l.c.Sources().Find(member.Pos())
	if source == nil || text == "" {
		return member.Pos(), false
	}
	start, end := source.Offset(member.Pos()), len(source.Text)
	if next := member.Next(); next != nil && next.Pos() > member.Pos() {
		end = min(end, source.Offset(next.Pos()))
	}
	at := strings.Index(source.Text[start:end], `"`+text+`"`)
	if at < 0 {
		return member.Pos(), false
	}
	return source.Pos(start + at + 1), true
}

// refuse reports a mistake in a string of the definition, as near to it as can be.
func (l *loader) refuse(member *ir.Op, text string, err error) {
	pos, exact := l.locate(member, text)
	d := diag.Errorf(pos, diag.InvalidAttribute, "%v", err)
	if mistake, ok := errors.AsType[*predicate.Error](err); ok && exact {
		d.Pos += diag.Pos(mistake.Offset)
	} else if ok {
		d.Notef(diag.NoPos, "it is at %q in the expression", brief(text[mistake.Offset:]))
	}
	l.found = append(l.found, d)
}

func (x *extension) refusef(text, format string, args ...any) {
	x.refuse(x.member, text, fmt.Errorf(format, args...))
}

func textOf(attr ir.Attr) (string, bool) {
	if text, ok := attr.(*ir.StringAttr); ok {
		return text.Text(), true
	}
	return "", false
}

func textsOf(attr ir.Attr) (texts []string, ok bool) {
	list, ok := attr.(*ir.ArrayAttr)
	for _, elem := range list.Elems() {
		text, isText := textOf(elem)
		texts, ok = append(texts, text), ok && isText
	}
	return texts, ok
}

func (x *extension) readTraits(attr ir.Attr) bool {
	// These would contradict what IRDL says of the op's parts.
	reserved := []*ir.Trait{ir.OperandSegments, ir.ResultSegments, ir.EqualRuns, ir.PlainAttributes, ir.ConstantLike}
	names, ok := textsOf(attr)
	for _, name := range names {
		if trait := x.registry.Trait(name); trait != nil && !slices.Contains(reserved, trait) {
			x.def.Traits = append(x.def.Traits, trait)
		} else if ok {
			x.refusef(name, "%q is not a trait that an op can be given; some are %q, %q, %q and %q",
				name, ir.Commutative.Name, ir.Terminator.Name, ir.NoTerminator.Name, ir.IsolatedFromAbove.Name)
		}
	}
	if slices.Contains(x.def.Traits, ir.Commutative) {
		x.checks = append(x.checks, operandsAlike)
	}
	return ok
}

// operandsAlike keeps a commutative op valid when its operands are swapped.
func operandsAlike(_ *ir.Context, op *ir.Op) error {
	for i := 1; i < op.NumOperands(); i++ {
		if first, other := op.Operand(0).Type(), op.Operand(i).Type(); first != other {
			return op.Errorf(diag.TypeMismatch, "%s is commutative, so its operands must have one type, not %v and %v", op.Name(), first, other)
		}
	}
	return nil
}

func (x *extension) readParents(attr ir.Attr) bool {
	names, ok := textsOf(attr)
	x.def.Traits = append(x.def.Traits, ir.HasParent(names...))
	return ok && len(names) > 0
}

func (x *extension) readEffects(attr ir.Attr) bool {
	known := map[string]ir.Effects{
		"read": ir.Reads, "write": ir.Writes, "alloc": ir.Allocates, "free": ir.Frees,
		"io": ir.IO, "trap": ir.Traps, "may-not-return": ir.Diverges,
	}
	names, ok := textsOf(attr)
	for _, name := range names {
		if x.def.Effects |= known[name]; ok && known[name] == 0 {
			x.refusef(name, "%q is no effect of an op; they are read, write, alloc, free, io, trap and may-not-return", name)
		}
	}
	if len(x.def.Regions) > 0 {
		x.def.Effects |= ir.Nested
	}
	x.def.Effects = cmp.Or(x.def.Effects, ir.Pure)
	return ok
}

func (x *extension) readFormat(attr ir.Attr) (ok bool) {
	x.def.Format, ok = textOf(attr)
	return ok && x.def.Format != ""
}

func (x *extension) readConstraints(attr ir.Attr) bool {
	list, ok := attr.(*ir.ArrayAttr)
	for _, elem := range list.Elems() {
		check, isText := textOf(elem)
		var message string
		if entries, isDictionary := elem.(*ir.DictionaryAttr); isDictionary && entries.Len() == 2 {
			if message, isText = textOf(entries.Get("message")); isText {
				check, isText = textOf(entries.Get("check"))
			}
		}
		if !isText {
			return false
		}
		x.addConstraint(check, cmp.Or(message, check+" is false"))
	}
	return ok
}

// bytesPerNode gives about the steps that an expression takes outside its loops, which the evaluator does not count.
const bytesPerNode = 4

func (x *extension) addConstraint(check, message string) {
	p, err := predicate.CompileFor(x.def, check)
	if err != nil {
		x.refuse(x.member, check, err)
		return
	}
	if p.NeedsEffects() {
		x.refusef(check, "a constraint cannot read effects, which are inferred only from valid IR; use a bundle's rule")
		return
	}
	pos, _ := x.locate(x.member, check)
	place, evaluators := x.place(pos), &sync.Pool{New: func() any { return new(predicate.Evaluator) }}
	x.metered = append(x.metered, func(_ *ir.Context, op *ir.Op) (int, error) {
		e := evaluators.Get().(*predicate.Evaluator)
		defer evaluators.Put(e)
		holds, err := e.Holds(context.Background(), p, op) // its steps bound it, and the verifier polls between ops
		steps := e.Spent() + len(check)/bytesPerNode
		if holds {
			return steps, nil
		}
		d := op.Errorf(diag.InvalidOp, "%s breaks a constraint: %s", op.Name(), message)
		if err != nil {
			d = op.Errorf(diag.InvalidOp, "a constraint of %s cannot be evaluated: %v", op.Name(), err)
		}
		return steps, d.Notef(diag.NoPos, "the constraint is at %s", place)
	})
}

func (x *extension) readSemantics(attr ir.Attr) bool {
	entries, ok := attr.(*ir.DictionaryAttr)
	if !ok {
		return false
	}
	if len(x.def.Results) == 0 || len(x.def.Regions) > 0 || slices.ContainsFunc(x.def.Results, func(s ir.Slot) bool { return s.Count.Varies() }) {
		x.refusef("", "assay.semantics needs an op with a fixed number of results, at least one, and no regions")
		return true
	}
	for _, entry := range entries.Entries() {
		if x.def.Part(entry.Name).Kind != ir.ResultPart {
			x.refusef("", "assay.semantics has an expression for '%s', which is no result of %s", entry.Name, x.def.Name)
		}
	}
	for _, result := range x.def.Results {
		text, ok := textOf(entries.Get(result.Name))
		if !ok {
			x.refusef("", "assay.semantics needs a string with the expression for the result '%s'", result.Name)
		} else if formula, err := semantics.Compile(x.def, text); err != nil {
			x.refuse(x.member, text, err)
		} else {
			pos, _ := x.locate(x.member, text)
			x.formulas, x.places = append(x.formulas, formula), append(x.places, x.place(pos))
		}
	}
	return true
}

func (x *extension) readFunction(attr ir.Attr) bool {
	ref, ok := attr.(*ir.SymbolRefAttr)
	if !ok || !ref.Flat() || ref.Root() == "" {
		return false
	}
	if x.def.Callee = ref.Root(); len(x.def.Regions) > 0 {
		x.refusef("", "a function cannot implement an op that has regions")
	}
	return true
}
