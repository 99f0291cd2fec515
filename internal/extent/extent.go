// Package extent has what the ops on memrefs and tensors share: offsets, sizes and strides that
// are static or computed, arithmetic on them, and the rules of slices and of groups of dimensions.
package extent

import (
	"fmt"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// Extent is an offset, size or stride: Static, unless Value is set.
type Extent struct {
	Value  *ir.Value
	Static int64
}

// Fixed returns the extent n.
func Fixed(n int64) Extent { return Extent{Static: n} }

// Computed returns the extent that v gives.
func Computed(v *ir.Value) Extent { return Extent{v, ir.Dynamic} }

// Known reports whether e is static.
func (e Extent) Known() bool { return e.Value == nil }

// Is reports whether e is static and equals n.
func (e Extent) Is(n int64) bool { return e == Fixed(n) }

// Merge joins a list's static entries with the operands, from first on, that stand for its dynamic ones.
func Merge(entries []int64, op *ir.Op, first int) []Extent {
	list := make([]Extent, len(entries))
	for i, entry := range entries {
		if list[i] = Fixed(entry); entry == ir.Dynamic {
			list[i] = Computed(op.Operand(first))
			first++
		}
	}
	return list
}

// Split is the inverse of Merge.
func Split(list []Extent) (entries []int64, operands []*ir.Value) {
	entries = make([]int64, len(list))
	for i, e := range list {
		if entries[i] = e.Static; !e.Known() {
			operands = append(operands, e.Value)
		}
	}
	return entries, operands
}

// Entries returns an op's property that is an array<i64>.
func Entries(op *ir.Op, property int) []int64 {
	return op.Property(property).(*ir.DenseArrayAttr).Int64s()
}

// List returns a list such as [%a, 4], which is a property for all its entries and a slot for the dynamic ones.
func List(op *ir.Op, slot, property int) []Extent {
	return Merge(Entries(op, property), op, op.OperandSpan(slot).Start)
}

// AppendList adds such a list to an op that is to be built, as its next slot and its next property.
func AppendList(c *ir.Context, spec *ir.Spec, list []Extent) {
	entries, operands := Split(list)
	spec.Operands = append(spec.Operands, operands...)
	spec.OperandSegments = append(spec.OperandSegments, int32(len(operands)))
	spec.Properties = append(spec.Properties, c.DenseI64Array(entries...))
}

// VerifyList checks such a list, which must have want entries.
func VerifyList(op *ir.Op, slot, property, want int) error {
	name, entries := op.Def().Operands[slot].Name, Entries(op, property)
	if len(entries) != want {
		return op.Errorf(diag.InvalidOp, "%s has %d entries in its %s, but needs %d", op.Name(), len(entries), name, want)
	}
	if got, want := op.OperandSpan(slot).Len(), CountDynamic(entries...); got != want {
		return op.Errorf(diag.InvalidOp, "%s has %d operands for its %s, but needs %d, one for each dynamic entry", op.Name(), got, name, want)
	}
	return nil
}

// SizesAfter checks that the operands after the first few are the result's dynamic sizes.
func SizesAfter(others int) ir.Check {
	return func(_ *ir.Context, op *ir.Op) error { return VerifySizeCount(op, op.NumOperands()-others) }
}

// Indexes checks that the operands after the given one are an index for each of its dimensions.
func Indexes(container int) ir.Check {
	return func(_ *ir.Context, op *ir.Op) error {
		return VerifyIndexCount(op, op.Operand(container), op.NumOperands()-container-1)
	}
}

// VerifySizeCount checks how many operands give the dynamic sizes of an op's result.
func VerifySizeCount(op *ir.Op, count int) error {
	if t := op.Result(0).Type().(ir.ShapedType); count != t.NumDynamic() {
		return op.Errorf(diag.InvalidOp, "the number of sizes given to %s is %d, but %v needs %d, one for each '?'", op.Name(), count, t, t.NumDynamic())
	}
	return nil
}

// VerifyIndexCount checks how many indices an op has for an element of a memref or a tensor.
func VerifyIndexCount(op *ir.Op, container *ir.Value, count int) error {
	if t := container.Type().(ir.ShapedType); count != t.Rank() {
		return op.Errorf(diag.InvalidOp, "the number of indices of %s is %d, but %v needs %d", op.Name(), count, t, t.Rank())
	}
	return nil
}

// Mismatch reports that an op's result type does not follow from its first operand's, and what is wanted.
func Mismatch(op *ir.Op, wants string, args ...any) error {
	return op.Errorf(diag.TypeMismatch, "%s turns %v into %v, but %s", op.Name(), op.Operand(0).Type(), op.Result(0).Type(), fmt.Sprintf(wants, args...))
}

// Equal reports whether two entries of a type are written alike.
func Equal(x, y int64) bool { return x == y }

// FollowsFrom reports whether an entry of a type claims no more than what is known.
func FollowsFrom(claimed, known int64) bool { return claimed == ir.Dynamic || claimed == known }

// CountDynamic counts the entries that are ir.Dynamic.
func CountDynamic(entries ...int64) int {
	count := 0
	for _, entry := range entries {
		if entry == ir.Dynamic {
			count++
		}
	}
	return count
}

// StaticSum adds entries of a type, either of which may be ir.Dynamic.
func StaticSum(x, y int64) int64 {
	if x == ir.Dynamic || y == ir.Dynamic {
		return ir.Dynamic
	}
	return x + y
}

// StaticProduct multiplies entries of a type, either of which may be ir.Dynamic.
func StaticProduct(x, y int64) int64 {
	if x != 0 && y != 0 && (x == ir.Dynamic || y == ir.Dynamic) {
		return ir.Dynamic
	}
	return x * y
}

// Pick returns the entries at the given places.
func Pick[T any](entries []T, places []int) []T {
	picked := make([]T, len(places))
	for i, place := range places {
		picked[i] = entries[place]
	}
	return picked
}
