package ir

import "unsafe"

// NumOperands counts the operands.
func (op *Op) NumOperands() int { return int(op.numOperands) }

// Use returns the link through which the op uses its i-th operand.
func (op *Op) Use(i int) *Use { return &unsafe.Slice(op.firstUse, op.numOperands)[i] }

// NumResults counts the results.
func (op *Op) NumResults() int { return int(op.numResults) }

// Result returns the i-th result.
func (op *Op) Result(i int) *Value { return &unsafe.Slice(op.firstResult, op.numResults)[i] }

// properties are by index in def.Properties, and stop short when the last ones are absent.
func (op *Op) properties() []Attr { return unsafe.Slice(op.firstProperty, op.numProperties) }

func (op *Op) setUses(uses []Use) {
	op.firstUse, op.numOperands = unsafe.SliceData(uses), uint32(len(uses))
}

func (op *Op) setResults(results []Value) {
	op.firstResult, op.numResults = unsafe.SliceData(results), uint32(len(results))
}

func (op *Op) setProperties(properties []Attr) {
	op.firstProperty, op.numProperties = unsafe.SliceData(properties), uint16(len(properties))
}
