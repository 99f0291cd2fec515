package fuzz

import (
	"context"
	"iter"
	"slices"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate/overloads"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// This file checks what other modules rely on, and a run of @main does not show.

func symbolsOf(module *ir.Op) iter.Seq2[string, *ir.Op] {
	return func(yield func(string, *ir.Op) bool) {
		for op := range module.Children() {
			if name, ok := op.SymbolName(); ok && !yield(name, op) {
				return
			}
		}
	}
}

type effectsByName map[string]effects.Set

// effectsOf infers those of each function of a valid module.
func (s *subject) effectsOf(ctx context.Context, module *ir.Op) (effectsByName, error) {
	if sets, ok := s.effects[module]; ok {
		return sets, nil
	}
	c, root := s.context.IR(), module
	if overloads.Needed(c, module) {
		root = ir.NewBuilder(c).Clone(module)
		if _, err := overloads.Run(ctx, c, root); err != nil {
			return nil, err
		}
	}
	analysis, err := effects.Analyze(ctx, c, root)
	if err != nil {
		return nil, blame(err, refused, "inferring effects")
	}
	sets := effectsByName{}
	for name, op := range symbolsOf(root) {
		if op.Def() == function.Func {
			// A loop that is known to end may become a cycle of blocks, which never is.
			sets[name] = analysis.Function(op) &^ effects.MayNotReturn
		}
	}
	s.effects[module] = sets
	return sets, nil
}

// gainsNoEffect checks that a step from one module to another gives no function an effect that it lacked, but for the excused ones.
func (s *subject) gainsNoEffect(ctx context.Context, from, to *ir.Op, excused effects.Set, step string) error {
	before, err := s.effectsOf(ctx, from)
	if err != nil {
		return err
	}
	after, err := s.effectsOf(ctx, to)
	if err != nil {
		return err
	}
	for name := range symbolsOf(from) {
		if gained := after[name] &^ before[name] &^ excused; gained != 0 && !before[name].Has(effects.Unknown) {
			return failf(differs, "the effects of @%s are %v, but after %s they are %v", name, before[name], step, after[name]).
				because("gains " + gained.String())
		}
	}
	return nil
}

// declared returns the program, or if it has data a copy in which each function declares just the effects that it has.
// A step that may add to those must then take the declarations away, or its output does not verify.
func (s *subject) declared(ctx context.Context) (*assay.Module, error) {
	if !s.hasData {
		return s.module, nil
	}
	m, c := s.module.Clone(), s.context.IR()
	sets, err := s.effectsOf(ctx, s.root)
	for name, fn := range symbolsOf(m.Op()) {
		if set, ok := sets[name]; ok && !set.Has(effects.Unknown) && !fn.Region(0).Empty() && fn.Attr(effects.Attribute) == nil {
			var names []ir.Attr
			for _, effect := range set.Names() {
				names = append(names, c.StringAttr(effect))
			}
			fn.SetAttrs(c.DictionaryAttr(append(slices.Clone(fn.Attrs().Entries()), ir.NamedAttr{Name: effects.Attribute, Value: c.ArrayAttr(names)})))
		}
	}
	if err == nil {
		err = blame(m.Verify(ctx), invalid, "with its effects declared, the program does not verify")
	}
	return m, err
}

const onMemory = effects.Read | effects.Write | effects.Alloc | effects.Free

// excusedIn returns the effects that a stage may seem to add. Once owners, data and tensors are memrefs and
// pointers, inference no longer sees which of them stay in their function, or which of their checks must pass.
func excusedIn(stage assay.Stage) effects.Set {
	switch stage.Name {
	case "runtime": // which queues the functions that drop and copy deep values
		return onMemory | effects.Trap | effects.Unknown
	case "stack", "representation", "handles", "tensors":
		return onMemory | effects.Trap
	case "infer": // which moves a box to where it is needed
		return onMemory
	case "errors", "variables":
		return onMemory
	}
	return 0
}

// keepsExports checks that folding has assumed nothing about who else uses the public symbols, and added no effect.
func (s *subject) keepsExports(ctx context.Context, folded *assay.Module, root *ir.Op) error {
	c, symbols := s.context.IR(), new(ir.Symbols)
	for name, op := range symbolsOf(s.root) {
		if op.Visibility() == ir.Private || name == entry {
			continue
		}
		switch other := symbols.In(root, name); {
		case other == nil || op.Def() == memref.Global && firstDifference(c, op, other) != nil:
			return failf(differs, "folding changes or erases @%s, which is public", name).because("a public " + op.Name())
		case op.Def() == function.Func:
			if err := s.callsAlike(ctx, folded, name, function.Type(op).Inputs()); err != nil {
				return err
			}
		}
	}
	var excused effects.Set
	if s.hasData { // then folding starts with some of the stages
		excused = onMemory
	}
	return s.gainsNoEffect(ctx, s.root, root, excused, "folding")
}

// callsAlike calls a function with numbers that the program is unlikely to pass. They may well make it fault, which proves nothing.
func (s *subject) callsAlike(ctx context.Context, folded *assay.Module, name string, params []ir.Type) error {
	args := make([]ir.Attr, len(params))
	for i, t := range params {
		scalar, isNumber := ir.NumType(t)
		if !isNumber {
			return nil
		}
		args[i] = s.context.IR().NumberAttr(t, num.FromInt64(5, scalar.Width))
	}
	want, err := run(ctx, s.module, name, assay.Limits{Steps: new(uint64(1 << 12))}, args...)
	if err != nil {
		return ctx.Err()
	}
	got, err := run(ctx, folded, name, assay.Limits{}, args...)
	if err != nil {
		return blame(err, wrongResult, "after folding, @"+name+" does not run on other arguments")
	}
	return want.compare(got, "after folding")
}
