package infer

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/eval/abstract"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A form is how a value is held: as a box if it is nil, as itself if it has one type, and else as an enum of its types.
type form = *abstract.TypeSet

func (p *place) form() form { return p.root().holds }

type unboxer struct {
	ir.Expansion
	c     *ir.Context
	sets  *abstract.TypeSets
	enums map[form]ir.Type
}

// unbox gives each place its form.
func unbox(r *ir.Rewriter, all *places) {
	u := &unboxer{Expansion: ir.Expansion{Rewriter: r}, c: r.Context(), sets: &all.sets, enums: map[form]ir.Type{}}
	for _, v := range all.values {
		if f := all.at(v).form(); f != nil {
			u.retype(v, u.typeOf(f))
		}
	}
	for _, b := range all.bodies {
		results := slices.Clone(function.Type(b.op).Results())
		for i, result := range all.results[b] {
			if result.form() != nil {
				results[i] = u.typeOf(result.form())
			}
		}
		function.SetType(u.c, b.op, u.c.FunctionType(ir.TypesOf(b.op.Region(0).Entry().Args()), results))
	}
	u.convertFlows(all.flows)
	for _, r := range all.readers {
		if r.box.form() != nil {
			u.replace(r.op, r.box.form())
		}
	}
}

func (u *unboxer) typeOf(f form) ir.Type {
	switch members := f.Members(); len(members) {
	case 0:
		return dyn.Any(u.c)
	case 1:
		return members[0]
	}
	if u.enums[f] == nil {
		var arms []data.Arm
		for i, t := range f.Members() {
			arms = append(arms, data.Arm{Name: fmt.Sprint("Type", i), Payload: []ir.Type{t}})
		}
		u.enums[f] = data.EnumOf(u.c, "dyn.union", arms...)
	}
	return u.enums[f]
}

func (u *unboxer) retype(v *ir.Value, t ir.Type) {
	if own.IsVariable(v.Type()) {
		v.SetType(data.VarOf(u.c, t))
	} else {
		v.SetType(own.Like(u.c, v.Type(), t))
	}
}

// convertFlows gives each edge of a choice that needs a conversion a block for it, since what a box holds may be known only there.
func (u *unboxer) convertFlows(flows []flow) {
	flows = slices.DeleteFunc(flows, func(f flow) bool { return f.from.form() == f.to.form() })
	// Splitting makes uses stale, so each is found again as an argument of the block that it leads to.
	type edge struct {
		from             *ir.Block
		successor, index int
	}
	uses, edges := make([]*ir.Use, len(flows)), map[*ir.Use]edge{}
	for i, f := range flows {
		uses[i] = f.use
		if _, met := edges[f.use]; met || len(f.use.User().Successors()) < 2 || !cf.IsJump(f.use.User()) {
			continue
		}
		branch := f.use.User()
		for successor, e := range branch.Edges() {
			for index := range e.Operands.Len() {
				edges[branch.Use(e.Operands.Start+index)] = edge{branch.Block(), successor, index}
			}
		}
	}
	elaborate.SplitEdges(&u.Expansion, slices.DeleteFunc(uses, func(use *ir.Use) bool { return edges[use].from == nil }))
	for _, f := range flows {
		use := f.use
		if e, split := edges[use]; split {
			use = e.from.Last().Successors()[e.successor].Last().Use(e.index)
		}
		if v := use.Value(); v.Producer(fail.Panic) != nil && v.OnlyUse() != nil { // which never gives it
			v.SetType(u.typeOf(f.to.form()))
			continue
		}
		u.Before(use.User())
		use.Set(u.convert(use.Value(), f.from.form(), f.to.form()))
	}
}

// replace does without an op that makes a box or looks into one.
func (u *unboxer) replace(op *ir.Op, box form) {
	u.Before(op)
	v, result := op.Operand(0), op.Result(0)
	var replacement *ir.Value
	switch op.Def() {
	case dyn.Box:
		replacement = u.convert(v, u.sets.Of(v.Type()), box)
	case dyn.Unbox:
		replacement = u.convert(v, box, u.sets.Of(result.Type()))
	case dyn.Is:
		replacement = u.test(v, box, dyn.Tested(op))
	case dyn.TypeName:
		replacement = u.cases(v, box, box.Members(), func(t ir.Type) *ir.Value { return data.BuildString(&u.Builder, dyn.Shown(t)) })
	}
	if replacement == v && (endsOrChanges(v) || endsOrChanges(result)) {
		replacement = u.Value(own.Copy, v.Type(), v)
	}
	u.Replace(op, replacement)
}

// endsOrChanges reports whether v is an owner of which some use would show in a second name for it.
func endsOrChanges(v *ir.Value) bool {
	for use := range v.Uses() {
		if user := use.User(); user.Def() == own.Move || user.Def() == own.BorrowMut || own.IsDrop(user) {
			return true
		}
	}
	return false
}

// convert changes the form of a value, whose type both forms have unless the code never runs or is undefined.
func (u *unboxer) convert(v *ir.Value, from, to form) *ir.Value {
	if from == to {
		return v
	}
	common := to.Members()
	if from != nil {
		common = slices.DeleteFunc(slices.Clone(from.Members()), func(t ir.Type) bool { return !to.Allows(t) })
	}
	if len(common) == 0 {
		return u.convert(u.convert(v, from, nil), nil, to)
	}
	return u.cases(v, from, common, func(t ir.Type) *ir.Value { return u.wrap(u.unwrap(v, from, t), to) })
}

// cases chooses by the type that v holds, which must be one of some.
func (u *unboxer) cases(v *ir.Value, f form, types []ir.Type, build func(ir.Type) *ir.Value) *ir.Value {
	if len(types) == 1 {
		return build(types[0])
	}
	return scf.Choose(&u.Expansion, u.test(v, f, types[0]),
		func() []*ir.Value { return []*ir.Value{build(types[0])} },
		func() []*ir.Value { return []*ir.Value{u.cases(v, f, types[1:], build)} })[0]
}

func (u *unboxer) test(v *ir.Value, f form, t ir.Type) *ir.Value {
	b, arm := &u.Builder, slices.Index(f.Members(), t)
	switch {
	case f == nil:
		return dyn.BuildIs(b, v, t)
	case arm < 0 || len(f.Members()) == 1:
		return arith.Const(b, ir.BoolAttr(arm == 0))
	}
	return arith.Cmp(b, num.EQ, u.Value(data.Tag, ir.I32, v), arith.Int(b, ir.I32, int64(arm)))
}

func (u *unboxer) unwrap(v *ir.Value, f form, t ir.Type) *ir.Value {
	switch len(f.Members()) {
	case 0:
		return u.Value(dyn.Unbox, t, v)
	case 1:
		return v
	}
	return data.BuildPayload(&u.Builder, v, slices.Index(f.Members(), t))[0]
}

func (u *unboxer) wrap(v *ir.Value, f form) *ir.Value {
	switch len(f.Members()) {
	case 0:
		return u.Value(dyn.Box, dyn.Any(u.c), v)
	case 1:
		return v
	}
	return data.BuildVariant(&u.Builder, u.typeOf(f), slices.Index(f.Members(), v.Type()), v)
}
