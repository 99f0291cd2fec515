package eval

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// This file runs the print functions of mlir-runner's libraries.

const isPrinted = "is printed"

func (m *machine) callRunner(s *step, f *runner.Function, args []*variable) error {
	if len(args) > 0 && ir.IsShapedValue(args[0].typ) {
		return m.callRunnerOnTensors(s, f, args)
	}
	switch f.Action {
	case runner.PrintText:
		m.printed = append(m.printed, f.Text...)
		return m.flushIfFull()
	case runner.PrintMemRef, runner.PrintShape:
		return m.printMemRef(s, f, args[0])
	case runner.Compare:
		return m.compareMemRefs(s, f.Number, args)
	default:
		return m.printArgument(s, f, args[0])
	}
}

// callRunnerOnTensors shows each as a memref of its own, in row-major order.
func (m *machine) callRunnerOnTensors(s *step, f *runner.Function, args []*variable) error {
	memrefs := make([]*view, len(args))
	for i, arg := range args {
		v, t := m.shaped(arg)
		if v == nil {
			return t.fault(s.op, isPrinted)
		}
		var err error
		if memrefs[i], err = m.writable(s.op, v); err != nil {
			return err
		}
		defer m.release(memrefs[i])
	}
	if f.Action == runner.Compare {
		return m.compareViews(s, f.Number, memrefs[0], memrefs[1])
	}
	return m.printView(s, f, memrefs[0], args[0].typ)
}

func (m *machine) printArgument(s *step, f *runner.Function, arg *variable) error {
	x, err := m.decisive(s, arg, isPrinted)
	switch {
	case err != nil:
		return err
	case f.Action == runner.PrintString:
		return m.printString(s.op, x.bits)
	case f.Action == runner.PrintFlops:
		rate := math.Float64frombits(x.bits) / 1e9
		if math.IsNaN(rate) || math.IsInf(rate, 0) {
			return m.complain(fmt.Appendf(appendPart(nil, f.Number, x.bits), " GFLOPS\n"))
		}
		return m.complain(fmt.Appendf(nil, "%f GFLOPS\n", rate))
	}
	m.printed = appendPart(m.printed, f.Number, x.bits)
	return m.flushIfFull()
}

// complain writes to the program's standard error, after all that it has printed.
func (m *machine) complain(text []byte) error {
	if err := m.flush(); err != nil {
		return err
	}
	return writeTo(m.errorOutput, text)
}

func (m *machine) printString(op *ir.Op, address uint64) error {
	i := sort.Search(len(m.addressed), func(i int) bool { return m.addressed[i].address > address }) - 1
	if i < 0 || m.addressed[i].freed != nil || address-m.addressed[i].address >= m.addressed[i].size {
		return op.Errorf(diag.OutOfBounds, "the string at address %#x is in no live memory", address)
	}
	b := m.addressed[i]
	for at := address - b.address; at < uint64(len(b.data)); at++ {
		char := b.read(at, element{size: 1, width: 8}, op)
		if t := char.taint(); t != nil {
			return t.fault(op, isPrinted)
		}
		if char.bits == 0 {
			return m.flushIfFull()
		}
		if (b.address+at-address+1)%bytesPerStep == 0 {
			if err := m.payBytes(op, bytesPerStep); err != nil {
				return err
			}
		}
		m.printed = append(m.printed, byte(char.bits))
	}
	return b.fault(op, diag.OutOfBounds, "the string has no zero byte to end it within its buffer of %d bytes", b.size)
}

// cell is an element of a memref: the bits of a number, or of a complex number's parts.
type cell [2]uint64

func (v *view) cell(op *ir.Op, indices []int64, n runner.Number, role string) (c cell, err error) {
	at, err := v.locate(op, indices, v.elem.size)
	if err != nil {
		return c, err
	}
	part := element{size: uint64(n.Width / 8), width: n.Width}
	for i := range v.elem.size / part.size {
		x := v.buffer.read(at+i*part.size, part, op)
		if t := x.taint(); t != nil {
			return c, t.fault(op, role)
		}
		c[i] = x.bits
	}
	return c, nil
}

// appendPart writes a number as a C++ stream does, which takes a byte for a character.
func appendPart(dst []byte, n runner.Number, bits uint64) []byte {
	switch {
	case n.Format != nil:
		return n.Format.AppendPrinted(dst, num.Word(bits))
	case n.Width == 8:
		return append(dst, byte(bits))
	}
	return num.Word(bits).AppendDecimal(dst, n.Width, !n.Unsigned)
}

func appendCell(dst []byte, n runner.Number, c cell) []byte {
	if !n.Complex {
		return appendPart(dst, n, c[0])
	}
	dst = appendPart(append(dst, '('), n, c[0])
	return append(appendPart(append(dst, ','), n, c[1]), ')')
}

func (m *machine) appendDescriptor(dst []byte, v *view) []byte {
	list := func(numbers []int64) string { return strings.ReplaceAll(fmt.Sprint(numbers), " ", ", ") }
	return fmt.Appendf(dst, "base@ = %#x rank = %d offset = %d sizes = %s strides = %s",
		m.addressOf(v), len(v.sizes), v.offset, list(v.sizes), list(v.strides))
}

// payCells charges a step for each element, and more where a high rank makes each take long.
func (m *machine) payCells(op *ir.Op, sizes []int64, rank int) error {
	return m.pay(op, cost{steps: product(max(1, count(sizes)), 1+uint64(rank)/8)})
}

func (m *machine) printMemRef(s *step, f *runner.Function, arg *variable) error {
	v, err := m.view(s, arg)
	if err != nil {
		return err
	}
	return m.printView(s, f, v, arg.typ)
}

func (m *machine) printView(s *step, f *runner.Function, v *view, t ir.Type) error {
	// The dimensions that are written out stop short of an empty one.
	var shown []int64
	if f.Action == runner.PrintMemRef {
		if err := m.checkAccess(s.op, v, false); err != nil {
			return err
		}
		shown = v.sizes[:slices.Index(slices.Concat(v.sizes, []int64{0}), 0)]
	}
	if err := m.payCells(s.op, shown, len(v.sizes)); err != nil {
		return err
	}
	if !t.(ir.ShapedType).Ranked() {
		m.printed = append(m.printed, "Unranked "...)
	}
	m.printed = m.appendDescriptor(append(m.printed, "Memref "...), v)
	if f.Action == runner.PrintMemRef {
		m.printed = append(m.printed, " data = \n"...)
		if err := m.printCells(s.op, v, shown, f.Number); err != nil {
			return err
		}
	}
	m.printed = append(m.printed, '\n')
	return m.flushIfFull()
}

func (m *machine) printCells(op *ir.Op, v *view, shown []int64, n runner.Number) error {
	repeat := func(char byte, times int) {
		for range times {
			m.printed = append(m.printed, char)
		}
	}
	empty, depth := len(shown) < len(v.sizes), len(shown)
	if len(v.sizes) == 0 {
		depth = 1
	}
	repeat('[', depth)
	err := m.traverse(shown, func(indices []int64) error {
		if outer := stillOpen(indices); outer > 0 {
			repeat(']', depth-outer)
			if m.printed = append(m.printed, ", "...); outer < len(v.sizes) {
				repeat('\n', 1)
			}
			repeat(' ', outer)
			repeat('[', depth-outer)
		}
		if empty {
			m.printed = append(m.printed, "[]"...)
		} else if c, err := v.cell(op, indices, n, isPrinted); err == nil {
			m.printed = appendCell(m.printed, n, c)
		} else {
			return err
		}
		return m.flushIfFull()
	})
	if err == nil {
		repeat(']', depth)
	}
	return err
}

const differencesListed = 10

// compareMemRefs gives -1 for two memrefs of different layouts.
func (m *machine) compareMemRefs(s *step, n runner.Number, args []*variable) error {
	got, err := m.accessible(s, args[0], false)
	if err != nil {
		return err
	}
	want, err := m.accessible(s, args[1], false)
	if err != nil {
		return err
	}
	return m.compareViews(s, n, got, want)
}

func (m *machine) compareViews(s *step, n runner.Number, got, want *view) error {
	if err := m.payCells(s.op, got.sizes, len(got.sizes)+len(want.sizes)); err != nil {
		return err
	}
	if got.offset != want.offset || !slices.Equal(got.sizes, want.sizes) || !slices.Equal(got.strides, want.strides) {
		m.set(s.out[0], value{bits: math.MaxUint64})
		return m.complain(m.appendDescriptor(m.appendDescriptor(nil, got), want))
	}
	var differences uint64
	var listed []byte
	err := m.traverse(got.sizes, func(indices []int64) error {
		x, err := got.cell(s.op, indices, n, "is compared")
		if err != nil {
			return err
		}
		y, err := want.cell(s.op, indices, n, "is compared")
		if err != nil || agree(n, x, y) {
			return err
		}
		if differences++; differences <= differencesListed {
			offset := got.offset
			for i, index := range indices {
				offset += index * got.strides[i]
			}
			listed = append(appendCell(append(appendCell(listed, n, x), " != "...), n, y), " offset = "...)
			listed = append(strconv.AppendInt(listed, offset, 10), '\n')
		}
		return nil
	})
	if err != nil {
		return err
	}
	m.set(s.out[0], value{bits: differences})
	return m.complain(listed)
}

// agree allows f32 and f64 a small relative error. The 16-bit floats must have the same bits.
func agree(n runner.Number, got, want cell) bool {
	if n.Format != num.F32 && n.Format != num.F64 {
		return got == want
	}
	float := func(bits uint64) float64 { return n.Format.Float64(num.Word(bits)) }
	x, y := float(got[0]), float(want[0])
	switch {
	case n.Complex:
		return x == y && float(got[1]) == float(want[1])
	case math.IsInf(x, 0) || math.IsInf(y, 0):
		return false
	case n.Format == num.F32:
		return float32(math.Abs(x-y)) <= 1e-6*float32(math.Abs(y))
	}
	return math.Abs(x-y) <= 1e-12*math.Abs(y)
}
