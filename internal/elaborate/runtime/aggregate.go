package runtime

import (
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// aggregates is the group of structs, tuples and enums. No template fits them all, so their routines are built here.
const aggregates = "aggregate"

// A builtRoutine is the signature of one, and the way to write its body.
type builtRoutine struct {
	inputs, results []ir.Type
	write           func(b *body, r routine, args []*ir.Value)
}

func (l *library) aggregate(r routine) builtRoutine {
	types := func(types ...ir.Type) []ir.Type { return types }
	switch ref := own.RefOf(l.c, r.self); r.verb() {
	case "drop":
		return builtRoutine{types(r.self), nil, (*body).dropMembers}
	case "copy":
		return builtRoutine{types(ref), types(r.self), (*body).copyMembers}
	case "equal":
		return builtRoutine{types(ref, ref), types(ir.I1), (*body).compareMembers}
	case "hash":
		return builtRoutine{types(ref, ir.I64, ir.I32), types(ir.I64), (*body).hashMembers}
	default:
		return builtRoutine{types(ref), nil, (*body).freezeMembers}
	}
}

// record stands for the arm of a struct or a tuple.
const record = -1

func (b *body) members(whole *ir.Value, arm int) []*ir.Value {
	if arm == record {
		return data.BuildUnpack(&b.Builder, whole)
	}
	return data.BuildPayload(&b.Builder, whole, arm)
}

func (b *body) tag(whole *ir.Value) *ir.Value { return b.Value(data.Tag, ir.I32, whole) }

// cases has write end the function for a record, or for each arm that has a member that matters, and rest for the others.
func (b *body) cases(whole *ir.Value, matters func(ir.Type) bool, write func(arm int), rest func()) {
	if data.FormOf(subject(whole)) != data.EnumForm {
		write(record)
		return
	}
	start, tag := b.Point(), b.tag(whole)
	var tags []num.Value
	var targets []cf.Target
	for i, arm := range data.Arms(subject(whole)) {
		if slices.ContainsFunc(arm.Payload, matters) {
			block := b.newBlock()
			tags, targets = append(tags, num.Word(uint64(i))), append(targets, cf.To(block))
			b.AtEnd(block)
			write(i)
		}
	}
	otherwise := b.newBlock()
	b.AtEnd(otherwise)
	rest()
	b.At(start)
	cf.Select(&b.Builder, tag, cf.To(otherwise), tags, targets)
}

func always(ir.Type) bool { return true }

func isOwner(t ir.Type) bool { return own.KindOf(t) == own.Owner }

func (b *body) dropMembers(r routine, args []*ir.Value) {
	b.cases(args[0], isOwner, func(arm int) {
		members := b.members(args[0], arm)
		if destructor := data.Destructor(r.self, r.failing); destructor != "" {
			b.callSymbol(destructor, nil, members...)
		} else {
			for _, member := range members {
				b.drop(member, r.failing)
			}
		}
		b.leave()
	}, func() {
		b.forget(args[0])
		b.leave()
	})
}

func (b *body) copyMembers(r routine, args []*ir.Value) {
	b.cases(args[0], isOwner, func(arm int) {
		var copies []*ir.Value
		for _, member := range b.members(args[0], arm) {
			copies = append(copies, b.copy(member))
		}
		if arm == record {
			b.leave(b.Value(data.Pack, r.self, copies...))
		} else {
			b.leave(data.BuildVariant(&b.Builder, r.self, arm, copies...))
		}
	}, func() { b.leave(b.cast(args[0], r.self)) })
}

func (b *body) compareMembers(r routine, args []*ir.Value) {
	differ := b.newBlock()
	require := func(equal *ir.Value) {
		next := b.newBlock()
		cf.Branch(&b.Builder, equal, cf.To(next), cf.To(differ))
		b.AtEnd(next)
	}
	if data.FormOf(r.self) == data.EnumForm {
		require(b.equal(b.tag(args[0]), b.tag(args[1])))
	}
	same := func() { b.leave(b.truth(true)) }
	b.cases(args[0], always, func(arm int) {
		others := b.members(args[1], arm)
		for i, member := range b.members(args[0], arm) {
			require(b.equal(member, others[i]))
		}
		same()
	}, same)
	b.AtEnd(differ)
	b.leave(b.truth(false))
}

func (b *body) hashMembers(r routine, args []*ir.Value) {
	start, levels := args[1], args[2]
	if data.FormOf(r.self) == data.EnumForm {
		start = b.hashInteger(b.tag(args[0]), start)
	}
	b.cases(args[0], always, func(arm int) {
		state := start
		for _, member := range b.members(args[0], arm) {
			state = b.hash(member, state, levels)
		}
		b.leave(state)
	}, func() { b.leave(start) })
}

func (b *body) freezeMembers(_ routine, args []*ir.Value) {
	b.cases(args[0], isOwner, func(arm int) {
		for _, member := range b.members(args[0], arm) {
			b.freeze(member)
		}
		b.leave()
	}, func() { b.leave() })
}
