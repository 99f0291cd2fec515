package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/dialect/tensor"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/internal/elaborate"
	"github.com/assay/assay/ir"
)

// splitter gives each field of an aggregate a value of its own, so that the rest of the
// interpreter meets only scalars. What it leaves need not verify: a load may give one field.
//
// While it works, a join stands for each aggregate that has been split. In
// the end only ops that cannot be evaluated, or are never reached, still use one.
type splitter struct {
	*ir.Rewriter
	*compiler
	joins []*ir.Op
}

var join = ir.Define(&ir.OpDef{Name: "eval.join"})

func isAggregate(t ir.Type) bool { return len(ir.Fields(t)) > 0 }

func holdsAggregate(v *ir.Value) bool { return isAggregate(v.Type()) }

func givesAggregate(op *ir.Op) bool {
	for i := range op.NumResults() {
		if holdsAggregate(op.Result(i)) {
			return true
		}
	}
	return false
}

func hasAggregates(body *ir.Region) bool {
	for block := range body.Blocks() {
		for op := range block.Ops() {
			if givesAggregate(op) {
				return true
			}
		}
		if slices.ContainsFunc(block.Args(), holdsAggregate) {
			return true
		}
	}
	return false
}

// scalarsOf lists types with each aggregate's fields in its place.
func scalarsOf(types ...ir.Type) (scalars []ir.Type) {
	for _, t := range types {
		if fields := ir.Fields(t); fields != nil {
			scalars = append(scalars, fields...)
		} else {
			scalars = append(scalars, t)
		}
	}
	return scalars
}

// widthInValues counts the values that stand for one of type t.
func widthInValues(t ir.Type) int { return max(1, len(ir.Fields(t))) }

// split takes a flat body.
func (c *compiler) split(body *ir.Region) {
	if !hasAggregates(body) {
		return
	}
	s := splitter{Rewriter: ir.NewRewriter(c.program.c, nil), compiler: c}
	c.fields, c.wholes = map[*ir.Op]int{}, map[*ir.Op]*ir.Op{}
	for _, block := range ir.NewFlow(body).Order {
		s.arguments(block)
		for op := range block.Ops() {
			if op.Def() != join && (givesAggregate(op) || slices.ContainsFunc(op.Operands(), holdsAggregate)) {
				s.Before(op)
				s.Synthetic = op.Synthetic()
				s.rewrite(op)
			}
		}
	}
	for _, op := range s.joins {
		if !op.Used() {
			op.Erase()
		}
	}
}

// whole returns an op with the types that it had before it was split.
func (c *compiler) whole(op *ir.Op) *ir.Op {
	if op.Def().Outlined == nil {
		return op
	}
	return cmp.Or(c.wholes[op], op)
}

func (s *splitter) arguments(block *ir.Block) {
	old := slices.Clone(block.Args())
	if slices.ContainsFunc(old, holdsAggregate) {
		s.AddArgs(block, scalarsOf(ir.TypesOf(old)...)...)
		s.Before(block.First())
		s.standIn(old, block.Args()[len(old):])
		block.EraseArgs(func(arg *ir.Value) bool { return arg.Index() < len(old) })
	}
}

// standIn makes the users of some values use the scalars that they were split into.
func (s *splitter) standIn(values, scalars []*ir.Value) {
	s.Synthetic = true
	for _, v := range values {
		n, replacement := widthInValues(v.Type()), scalars[0]
		if holdsAggregate(v) {
			replacement = s.Value(join, v.Type(), scalars[:n]...)
			s.joins = append(s.joins, replacement.Op())
		}
		v.ReplaceUses(replacement)
		scalars = scalars[n:]
	}
}

// scalars lists values with each aggregate's fields in its place.
func (s *splitter) scalars(values ...*ir.Value) (scalars []*ir.Value) {
	for _, v := range values {
		switch {
		case !holdsAggregate(v):
			scalars = append(scalars, v)
		case v.Op().Def() == join:
			scalars = append(scalars, v.Op().Operands()...)
		default: // it comes from an op that cannot be evaluated, so control never gets here
			for _, t := range ir.Fields(v.Type()) {
				scalars = append(scalars, s.Value(ub.Poison, t))
			}
		}
	}
	return scalars
}

// rewrite passes over an op that cannot be evaluated.
func (s *splitter) rewrite(op *ir.Op) {
	var results []*ir.Value
	switch def := op.Def(); def {
	case complex.Create:
		s.pay()
		results = op.Operands()
	case complex.Re:
		s.pay()
		results = s.scalars(op.Operand(0))[:1]
	case complex.Im:
		s.pay()
		results = s.scalars(op.Operand(0))[1:]
	case complex.Bitcast:
		s.pay()
		results = s.bitcast(op.Operand(0), op.Result(0).Type())
	case complex.Constant:
		s.pay()
		for _, field := range op.Property(0).(*ir.ArrayAttr).Elems() {
			results = append(results, arith.Const(&s.Builder, field.(ir.TypedAttr)))
		}
	case ub.Poison, arith.Select, memref.Load, memref.Store:
		results = s.fieldByField(op)
	case cf.Br, cf.CondBr, cf.Switch, function.Call, function.CallIndirect, function.Return, comptime.Eval, comptime.Warning, comptime.Error, hooked,
		tensor.Splat, tensor.Extract, tensor.Insert:
		results = s.allAtOnce(op)
	default:
		if !elaborate.IsOutlined(op) || s.program.outline(op) == nil {
			return
		}
		results = s.allAtOnce(op)
		s.wholes[results[0].Op()] = op
	}
	s.standIn(op.Results(), results)
	s.Erase(op)
}

// pay keeps the step of an op as written, and makes free what is built for it from here on.
func (s *splitter) pay() {
	prim.Spend(&ir.Expansion{Rewriter: s.Rewriter, Metered: !s.Synthetic}, prim.Step)
	s.Synthetic = true
}

// fieldByField repeats an op, all of whose aggregates have one type, for each field.
func (s *splitter) fieldByField(op *ir.Op) (results []*ir.Value) {
	values := slices.Concat(op.Results(), op.Operands())
	for i, t := range ir.Fields(values[slices.IndexFunc(values, holdsAggregate)].Type()) {
		spec := ir.Spec{Operands: op.Operands(), Results: []ir.Type{t}[:op.NumResults()]}
		for j, v := range spec.Operands {
			if holdsAggregate(v) {
				spec.Operands[j] = s.scalars(v)[i]
			}
		}
		one := s.Build(op.Def(), &spec)
		results, s.fields[one], s.Synthetic = append(results, one.Results()...), i, true
	}
	return results
}

// allAtOnce rebuilds an op that passes values on, with more of them.
func (s *splitter) allAtOnce(op *ir.Op) []*ir.Value {
	def, c := op.Def(), s.Context()
	spec := ir.Spec{Operands: s.scalars(op.Operands()...), Results: scalarsOf(ir.TypesOf(op.Results())...), Successors: op.Successors()}
	for i := range def.Properties {
		spec.Properties = append(spec.Properties, op.Property(i))
	}
	for slot := range op.OperandSegments() {
		types := ir.TypesOf(op.OperandGroup(slot))
		spec.OperandSegments = append(spec.OperandSegments, int32(len(scalarsOf(types...))))
		if groups := def.PropertyIndex(def.Operands[slot].Groups); groups >= 0 {
			sizes := slices.Clone(op.Property(groups).(*ir.DenseArrayAttr).Int64s())
			for i, size := range sizes {
				sizes[i], types = int64(len(scalarsOf(types[:size]...))), types[size:]
			}
			spec.Properties[groups] = c.DenseI32Array(sizes...)
		}
	}
	if def == comptime.Warning || def == comptime.Error {
		texts := strings.Split(comptime.Message(op), comptime.Placeholder)
		for i, v := range op.Operands() {
			texts[i] += showFields(v.Type(), func(int) string { return comptime.Placeholder })
		}
		spec.Properties[0] = c.StringAttr(strings.Join(texts, ""))
	}
	rebuilt := s.Build(def, &spec)
	if def == comptime.Eval {
		s.regions[rebuilt] = s.regions[op]
	}
	return rebuilt.Results()
}

// showFields writes a value of type t for a message, given the text of each of its scalars.
func showFields(t ir.Type, scalar func(i int) string) string {
	if !isAggregate(t) {
		return scalar(0)
	}
	texts := make([]string, widthInValues(t))
	for i := range texts {
		texts[i] = scalar(i)
	}
	return "(" + strings.Join(texts, ", ") + ")"
}

// bitcast puts the fields of an aggregate side by side in one scalar, the first lowest, or cuts a scalar into fields.
func (s *splitter) bitcast(from *ir.Value, to ir.Type) (results []*ir.Value) {
	b := &s.Builder
	bitsOf := func(t ir.Type) (ir.Type, int64) {
		scalar, _ := ir.NumType(t)
		return s.Context().IntegerType(scalar.Width), int64(scalar.Width)
	}
	if _, width := bitsOf(scalarsOf(to)[0]); width == 0 { // any shift of these is poison
		return slices.Repeat([]*ir.Value{arith.Int(b, scalarsOf(to)[0], 0)}, widthInValues(to))
	}
	if !isAggregate(to) {
		t, _ := bitsOf(to)
		whole, at := arith.Int(b, t, 0), int64(0)
		for _, field := range s.scalars(from) {
			bits, width := bitsOf(field.Type())
			placed := arith.Binary(b, arith.ShLI, b.Value(arith.ExtUI, t, b.Value(arith.Bitcast, bits, field)), arith.Int(b, t, at))
			whole, at = arith.Binary(b, arith.OrI, whole, placed), at+width
		}
		return []*ir.Value{b.Value(arith.Bitcast, to, whole)}
	}
	t, _ := bitsOf(from.Type())
	rest := b.Value(arith.Bitcast, t, from)
	for _, field := range ir.Fields(to) {
		bits, width := bitsOf(field)
		results = append(results, b.Value(arith.Bitcast, field, b.Value(arith.TruncI, bits, rest)))
		rest = arith.Binary(b, arith.ShRUI, rest, arith.Int(b, t, width))
	}
	return results
}
