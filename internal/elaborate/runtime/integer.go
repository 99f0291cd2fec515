package runtime

import (
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/ir"
)

// An integerRoutine is the template that does an op's work, with the flags that follow its operands.
type integerRoutine struct {
	name  string
	flags []bool
}

var integerRoutines = map[*ir.OpDef]integerRoutine{
	data.IntegerFromFloat: {name: "integer.from_float"},
	data.IntegerToFloat:   {name: "integer.to_float"},
	data.IntegerToString:  {name: "integer.to_string"},
	data.IntegerCompare:   {name: "integer.compare"},
	data.IntegerAdd:       {name: "integer.add"},
	data.IntegerSub:       {name: "integer.sub"},
	data.IntegerMul:       {name: "integer.mul"},
	data.IntegerDiv:       {"integer.divide", []bool{false, true}},
	data.IntegerRem:       {"integer.divide", []bool{false, false}},
	data.IntegerFloorDiv:  {"integer.divide", []bool{true, true}},
	data.IntegerMod:       {"integer.divide", []bool{true, false}},
	data.IntegerAnd:       {"integer.logic", []bool{true, false}},
	data.IntegerOr:        {"integer.logic", []bool{true, true}},
	data.IntegerXor:       {"integer.logic", []bool{false, true}},
	data.IntegerShl:       {"integer.shift", []bool{true}},
	data.IntegerShr:       {"integer.shift", []bool{false}},
	data.IntegerWrap:      {"integer.narrow", []bool{false}},
	data.IntegerClamp:     {"integer.narrow", []bool{true}},
}

func (b *body) integer(op *ir.Op) []*ir.Value {
	r, arguments := integerRoutines[op.Def()], b.arguments(op)
	for _, flag := range r.flags {
		arguments = append(arguments, b.truth(flag))
	}
	return b.call(r.name, data.Integer(b.c), arguments...)
}
