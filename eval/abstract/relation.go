package abstract

import (
	"math/bits"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/num/ranges"
)

// orders is a set of the five ways in which one integer can compare with another.
type orders uint8

// Reversing the bits swaps the two integers.
const (
	less orders = 1 << iota
	lessIfSigned
	equal
	lessIfUnsigned
	greater
	anyOrder = less | lessIfSigned | equal | lessIfUnsigned | greater
)

func (o orders) swapped() orders { return orders(bits.Reverse8(uint8(o)) >> 3) }

var ordersOf = [...]orders{
	num.EQ:  equal,
	num.NE:  anyOrder &^ equal,
	num.SLT: less | lessIfSigned,
	num.SLE: less | lessIfSigned | equal,
	num.SGT: greater | lessIfUnsigned,
	num.SGE: greater | lessIfUnsigned | equal,
	num.ULT: less | lessIfUnsigned,
	num.ULE: less | lessIfUnsigned | equal,
	num.UGT: greater | lessIfSigned,
	num.UGE: greater | lessIfSigned | equal,
}

// relate learns how x compares with y.
func (m *machine) relate(x, y *ir.Value, known orders) {
	if !m.glances && !m.value(y).isConstant() {
		m.learned = append(m.learned, lesson{of: m.value(x), other: m.value(y), orders: known})
	}
}

// oldestRelation is how many of the latest lessons a comparison looks at.
const oldestRelation = 64

// compare decides a comparison by how its operands are defined, and by the tests that they have passed.
func (m *machine) compare(predicate num.IntPredicate, x, y *ir.Value) ranges.Range {
	a, b := m.value(x), m.value(y)
	known := definedOrders(x, y) & definedOrders(y, x).swapped()
	for i := max(len(m.learned)-oldestRelation, 0); i < len(m.learned); i++ {
		if l := &m.learned[i]; l.of == a && l.other == b {
			known &= l.orders
		} else if l.of == b && l.other == a {
			known &= l.orders.swapped()
		}
	}
	if known != anyOrder && part(a.Range, num.SLT).IsEmpty() && part(b.Range, num.SLT).IsEmpty() {
		known &^= lessIfSigned | lessIfUnsigned
	}
	if holds := known & ordersOf[predicate]; holds == 0 || holds == known {
		return truth(holds != 0)
	}
	return ranges.Full(1)
}

// definedOrders returns how x compares with y by definition, as a remainder does with its divisor.
func definedOrders(x, y *ir.Value) orders {
	if x == y {
		return equal
	}
	if x.Op() == nil || !usedBy(y, x.Op()) {
		return anyOrder
	}
	operation, ok := scalarOperation(x.Op(), x.Index())
	switch kind, second := operation.Kind, x.Op().Operand(1) == y; {
	case !ok:
	case kind == num.MinS:
		return ordersOf[num.SLE]
	case kind == num.MaxS:
		return ordersOf[num.SGE]
	case kind == num.MaxU, kind == num.Or:
		return ordersOf[num.UGE]
	case kind == num.RemU && second:
		return ordersOf[num.ULT]
	case kind == num.MinU, kind == num.And, kind == num.RemU, (kind == num.DivU || kind == num.ShrU) && !second:
		return ordersOf[num.ULE]
	}
	return anyOrder
}

// related returns what an operation on two unknown integers gives, beyond what their ranges say.
func (m *machine) related(operation *num.Operation, x, y *ir.Value) ranges.Range {
	switch kind := operation.Kind; {
	case kind == num.CmpI:
		return m.compare(operation.IntPredicate, x, y)
	case x != y:
	case kind == num.Sub, kind == num.Xor:
		return word(operation.Out.Width, 0)
	case kind == num.Mul:
		size := magnitude(m.value(x).Range)
		return binary(num.Mul, size, size)
	}
	return ranges.Range{}
}
