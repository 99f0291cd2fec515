package num

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
)

// Parse reads a decimal literal with an optional sign, as MLIR does: rounded to
// f64 first, and then to the format. Too large a number is not an error.
func (f *Format) Parse(decimal string) (Value, bool) {
	// strconv also takes "inf", "nan", hexadecimal and underscores.
	for _, c := range []byte(decimal) {
		if (c < '0' || c > '9') && c != '.' && c != '-' && c != '+' && c != 'e' && c != 'E' {
			return Value{}, false
		}
	}
	x, err := strconv.ParseFloat(decimal, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return Value{}, false
	}
	return f.FromFloat64(x), true
}

// AppendLiteral appends an MLIR literal that reads back to the same bits: six
// significant digits if they are enough, more if not, and the bits in hexadecimal
// when no decimal will do.
func (f *Format) AppendLiteral(dst []byte, v Value) []byte {
	x := f.Float64(v)
	if math.IsNaN(x) || math.IsInf(x, 0) || !f.FromFloat64(x).Equal(v) {
		return fmt.Appendf(dst, "0x%0*X", (f.Width+3)/4, v.Unsigned())
	}
	var scratch [32]byte
	if text := strconv.AppendFloat(scratch[:0], x, 'e', 5, 64); f.readsAs(text, v) {
		// MLIR pads its six digits with a seventh.
		e := bytes.IndexByte(text, 'e')
		return append(append(append(dst, text[:e]...), '0'), text[e:]...)
	}
	notation := byte('e')
	if size := math.Abs(x); 1e-3 <= size && size < 1e15 {
		notation = 'f'
	}
	text := strconv.AppendFloat(scratch[:0], x, notation, -1, 32)
	if f.Width > 32 || !f.readsAs(text, v) {
		text = strconv.AppendFloat(scratch[:0], x, notation, -1, 64)
	}
	dst = append(dst, text...)
	if bytes.IndexByte(text, '.') < 0 {
		dst = append(dst, ".0"...)
	}
	return dst
}

func (f *Format) readsAs(text []byte, want Value) bool {
	got, ok := f.Parse(string(text))
	return ok && got.Equal(want)
}

// AppendPrinted appends v as vector.print shows it, which is C's %g.
func (f *Format) AppendPrinted(dst []byte, v Value) []byte {
	x := f.Float64(v)
	if !math.IsNaN(x) && !math.IsInf(x, 0) {
		return strconv.AppendFloat(dst, x, 'g', 6, 64)
	}
	if f.decode(v).negative {
		dst = append(dst, '-')
	}
	if math.IsNaN(x) {
		return append(dst, "nan"...)
	}
	return append(dst, "inf"...)
}
