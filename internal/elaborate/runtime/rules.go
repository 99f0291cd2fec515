package runtime

import (
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/elaborate/object"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
)

// A rule builds what takes an op's place, and returns what stands for its results.
type rule func(b *body, op *ir.Op) []*ir.Value

// makers and methods name the template that does all of an op's work, for the type of its result or of its first operand.
var (
	makers  = map[*ir.OpDef]string{data.Box: "box.new", data.Share: "rc.new", data.Cell: "rc.new", data.Map: "map.new"}
	methods = map[*ir.OpDef]string{
		data.Unbox: "box.take", data.Unshare: "rc.unshare", data.Claim: "rc.claim",
		data.Same: "rc.same", data.CellGet: "rc.get", data.CellSet: "rc.set",

		data.StringLength: "string.length", data.StringByte: "string.byte", data.StringSlice: "string.slice",
		data.StringConcat: "string.concat", data.StringCompare: "string.compare", data.StringAppend: "string.append",
		data.StringPush: "string.push", data.StringPrint: "string.print", fail.Abort: "string.abort",

		data.ListLength: "list.length", data.ListGet: "list.get", data.ListSet: "list.set", data.ListPush: "list.push",
		data.ListPop: "list.pop", data.ListInsert: "list.insert", data.ListRemove: "list.remove",

		data.MapLength: "map.length", data.MapLookup: "map.lookup", data.MapAt: "map.read", data.MapInsert: "map.insert",
		data.MapEntry: "map.entry", data.MapRemove: "map.remove",
	}
)

// needsRuntime reports whether the stage replaces op. What it leaves only moves bits, or is about a whole array.
func needsRuntime(op *ir.Op) bool {
	switch op.Def() {
	case own.Drop:
		return needsDrop(op.Operand(0).Type(), own.IsFailing(op))
	case own.DropIfOwned:
		return needsDrop(op.Operand(0).Type(), false) || needsDrop(op.Operand(0).Type(), true)
	case own.Copy, data.Field:
		return own.KindOf(op.Result(0).Type()) == own.Owner && isKnown(op.Result(0).Type())
	case fail.Abort:
		return true
	case own.Assign:
		return own.IsHandle(op.Operand(0))
	case data.With:
		return own.IsHandle(op.Operand(1))
	}
	return op.Def().Dialect() == data.Dialect.Name && ruleFor(op.Def()) != nil
}

func ruleFor(def *ir.OpDef) rule {
	switch def {
	case own.Drop:
		return func(b *body, op *ir.Op) []*ir.Value { b.drop(op.Operand(0), own.IsFailing(op)); return nil }
	case own.Copy:
		return func(b *body, op *ir.Op) []*ir.Value { return one(b.copy(op.Operand(0))) }
	case data.Equal:
		return func(b *body, op *ir.Op) []*ir.Value { return one(b.equal(op.Operand(0), op.Operand(1))) }
	case own.Assign:
		return (*body).assign
	case data.Field:
		return (*body).field
	case data.With:
		return (*body).with
	case data.Deref, data.ListAt:
		return (*body).inside
	case data.Publish:
		return (*body).publish
	case data.StringLiteral, data.IntegerLiteral:
		return (*body).literal
	case data.StringFromInt, data.IntegerFromInt:
		return (*body).fromInt
	case data.List:
		return (*body).list
	}
	if integerRoutines[def].name != "" {
		return (*body).integer
	}
	if makers[def] != "" || methods[def] != "" {
		return (*body).direct
	}
	return nil
}

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }

func subject(v *ir.Value) ir.Type { return own.OwnerOf(v.Type()) }

func (b *body) direct(op *ir.Op) []*ir.Value {
	if name := makers[op.Def()]; name != "" {
		return b.call(name, op.Result(0).Type(), op.Operands()...)
	}
	return b.call(methods[op.Def()], subject(op.Operand(0)), b.arguments(op)...)
}

// arguments returns the operands of op, with an !own.ref for each that it only looks at.
func (b *body) arguments(op *ir.Op) []*ir.Value {
	arguments := op.Operands()
	for i, v := range arguments {
		if own.OnlyReads(op, i) {
			arguments[i] = b.borrow(v)
		}
		if own.UsesBriefly(op, i) { // a call would have its result keep the lender alive
			arguments[i] = b.forget(b.cast(arguments[i], subject(v)))
		}
	}
	return arguments
}

// inside is the rule of the ops that borrow what is in an object.
func (b *body) inside(op *ir.Op) []*ir.Value {
	t := subject(op.Operand(0))
	if own.KindOf(op.Result(0).Type()) == own.Mut {
		return b.call(groupOf(t)+".lend", t, op.Operands()...)
	}
	return b.call(groupOf(t)+".read", t, b.arguments(op)...)
}

func (b *body) assign(op *ir.Op) []*ir.Value {
	b.drop(b.Value(own.Replace, op.Operand(0).Type(), op.Operands()...), false)
	return nil
}

func (b *body) field(op *ir.Op) []*ir.Value {
	return one(b.copy(data.BuildField(&b.Builder, b.borrow(op.Operand(0)), data.Position(op))))
}

func (b *body) with(op *ir.Op) []*ir.Value {
	fields := slices.Clone(data.BuildUnpack(&b.Builder, op.Operand(0)))
	old := fields[data.Position(op)]
	fields[data.Position(op)] = op.Operand(1)
	whole := b.Value(data.Pack, op.Result(0).Type(), fields...)
	b.drop(old, false)
	return one(whole)
}

func (b *body) publish(op *ir.Op) []*ir.Value {
	v := op.Operand(0)
	if !own.IsHandle(v) {
		return one(b.forget(v))
	}
	return b.call("value.publish", v.Type(), v)
}

// literal needs no copy of its constant, since a published object has any number of owners.
func (b *body) literal(op *ir.Op) []*ir.Value {
	t := op.Result(0).Type()
	return one(b.cast(data.BuildConstant(&b.Builder, t, op.Property(0)), t))
}

func (b *body) fromInt(op *ir.Op) []*ir.Value {
	t, signed := op.Result(0).Type(), op.Property(0) == nil
	return b.call(groupOf(t)+".from_int", t, b.word(op.Operand(0), signed), b.truth(signed))
}

func (b *body) list(op *ir.Op) []*ir.Value {
	t := op.Result(0).Type()
	length := b.index(int64(op.NumOperands()))
	list := b.call("list.allocate", t, length, length)[0]
	start, stride := object.Start(b.c, t), layout.Of(b.c, data.Pointee(t)).Size
	for i, element := range op.Operands() {
		mem.NewStore(&b.Builder, element, list, start+int64(i)*stride)
	}
	return one(b.cast(list, t))
}
