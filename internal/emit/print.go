package emit

import (
	"strings"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// CheckEntry returns why a compiled program cannot start with a function, or nil. Lowering changes the types that it names.
func CheckEntry(entry *ir.Op) *diag.Diagnostic {
	t := function.Type(entry)
	if len(t.Inputs()) > 0 {
		return entry.Errorf(diag.InvalidEntry,
			"%s takes arguments, but the entry of a compiled program is given none; call it from a function that supplies them", entry.Describe())
	}
	for _, result := range t.Results() {
		switch result.(type) {
		case *ir.IntegerType, *ir.IndexType, *ir.FloatType, *ir.ComplexType, *ir.VectorType:
		default:
			return entry.Errorf(diag.InvalidEntry,
				"%s returns %v, but a compiled program can print only numbers and vectors; call it from a function that gives or prints those", entry.Describe(), result)
		}
	}
	return nil
}

// main defines the C main, which calls entry and prints its results.
func (w *worker) main(entry *ir.Op) {
	if refusal := CheckEntry(entry); refusal != nil {
		w.errors = append(w.errors, refusal)
		return
	}
	t := function.Type(entry)
	f := w.begin(llvm.NewCallee(llvm.Symbol(llvm.Ptr, "main"), types.NewFunc(types.I32)))
	next := f.callEntry(entry)
	for i, result := range t.Results() {
		l := w.layoutOf(result)
		if l.aggregate {
			f.printText("( ")
			for j, field := range ir.Fields(result) {
				punctuation := ", "
				if j == len(l.parts)-1 {
					punctuation = " )\n"
				}
				f.printNumber(field, next(i, &l.parts[j]), punctuation)
			}
			continue
		}
		if _, ok := ir.NumType(result); !ok && l.lane == nil {
			return // a vector that cannot be emitted, for which the function itself is refused
		}
		f.printValue(result, next(i, &l.parts[0]), "\n")
	}
	f.Ret(llvm.Int(types.I32, 0))
	f.finish()
}

// callEntry returns a way to take the parts of the results, in order.
func (f *body) callEntry(entry *ir.Op) func(result int, p *part) llvm.Value {
	callee := f.callee(entry)
	if call := f.cCall(entry); call != nil {
		parts := f.callC(call, callee.Value, nil)
		return func(int, *part) (first llvm.Value) {
			first, parts = parts[0], parts[1:]
			return first
		}
	}
	packed := f.Call(callee)
	return func(result int, p *part) llvm.Value {
		return f.unpack(packed, p, result, len(function.Type(entry).Results()))
	}
}

func (f *body) print(op *ir.Op) {
	if op.NumOperands() > 0 {
		f.printValue(op.Operand(0).Type(), f.scalar(op, 0), vector.PrintText(op))
	} else {
		f.printText(vector.PrintText(op))
	}
}

func (f *body) printf(format string, args ...llvm.Value) {
	printf := f.external("printf", &types.FuncType{RetType: types.I32, Params: []llvm.Type{llvm.Ptr}, Variadic: true})
	f.Call(printf, append([]llvm.Value{f.cString(format)}, args...)...)
}

func (f *body) printText(text string) {
	for i, run := range strings.Split(text, "\x00") {
		if i > 0 {
			f.printf("%c", llvm.Int(types.I32, 0))
		}
		if run != "" {
			f.printf(strings.ReplaceAll(run, "%", "%%"))
		}
	}
}

// printValue prints a number, or a vector as nested lists.
func (f *body) printValue(t ir.Type, x llvm.Value, punctuation string) {
	v, ok := t.(*ir.VectorType)
	if !ok {
		f.printNumber(t, x, punctuation)
		return
	}
	lane := f.spill(f.layoutOf(t), x)
	var list func(shape []int64, before llvm.Value)
	list = func(shape []int64, before llvm.Value) {
		f.printText("( ")
		f.Times(f.index(shape[0]), func(i llvm.Value) {
			f.If(f.Is(i, num.NE, 0), func() { f.printText(", ") })
			if place := f.Sum(f.Product(before, f.index(shape[0])), i); len(shape) > 1 {
				list(shape[1:], place)
			} else {
				f.printNumber(v.Elem(), lane(place), "")
			}
		})
		f.printText(" )")
	}
	if v.Rank() == 0 {
		list([]int64{1}, f.index(0))
	} else {
		list(v.Shape(), f.index(0))
	}
	f.printText(punctuation)
}

// printNumber prints as MLIR's runner does: index and i1 are unsigned, and other signless integers are signed.
func (f *body) printNumber(t ir.Type, x llvm.Value, punctuation string) {
	scalar, _ := ir.NumType(t)
	integer, _ := t.(*ir.IntegerType)
	signed := integer != nil && integer.Signedness() != ir.Unsigned && scalar.Width > 1
	switch {
	case scalar.Width == 0:
		f.printText("0" + punctuation)
	case scalar.Format != nil:
		f.printf("%g"+punctuation, f.convert(f.widen(x, scalar.Format), working(scalar.Format), num.F64, 0))
	case scalar.Width > 64:
		f.printWide(x, signed)
		f.printText(punctuation)
	case signed:
		f.printf("%lld"+punctuation, f.Resize(num.ExtS, x, types.I64))
	default:
		f.printf("%llu"+punctuation, f.Resize(num.ExtU, x, types.I64))
	}
}

const limbWidth = 32

func (f *body) printWide(x llvm.Value, signed bool) {
	if signed {
		negative := f.Is(x, num.SLT, 0)
		f.If(negative, func() { f.printText("-") })
		x = f.Select(negative, f.Binary(num.Sub, llvm.Int(x.Type(), 0), x), x)
	}
	count := (llvm.Width(x.Type()) + limbWidth - 1) / limbWidth
	limbs := f.Slot(types.I32, int64(count), limbWidth/8)
	f.Store(f.Resize(num.ExtU, x, llvm.IntType(count*limbWidth)), limbs, limbWidth/8)
	f.Call(f.decimal(), limbs, llvm.I64(int64(count)))
}

// decimal returns the helper that prints, and destroys, an unsigned number given
// as the address and the count of its limbs. Each call divides off the last nine digits.
func (w *worker) decimal() *llvm.Callee {
	const billion = 1_000_000_000
	return w.helper("decimal", types.NewFunc(types.Void, llvm.Ptr, types.I64), func(f *body, self *llvm.Callee, args []llvm.Value) {
		limbs, count, zero := args[0], args[1], llvm.I64(0)
		final := f.Loop(count, []llvm.Value{zero, zero}, func(i llvm.Value, carried []llvm.Value) []llvm.Value {
			at := f.Element(types.I32, limbs, f.Binary(num.Sub, f.Sum(count, llvm.I64(-1)), i))
			limb := f.Resize(num.ExtU, f.Load(types.I32, at, limbWidth/8), types.I64)
			dividend := f.Binary(num.Or, f.With(num.Shl, carried[0], limbWidth), limb)
			quotient := f.With(num.DivU, dividend, billion)
			f.Store(f.Resize(num.ExtU, quotient, types.I32), at, limbWidth/8)
			return []llvm.Value{f.With(num.RemU, dividend, billion), f.Binary(num.Or, carried[1], quotient)}
		})
		digits, quotientBits := final[0], final[1]
		f.If(f.Is(quotientBits, num.EQ, 0), func() {
			f.printf("%llu", digits)
			f.Ret(nil)
		})
		f.Call(self, limbs, count)
		f.printf("%09llu", digits)
		f.Ret(nil)
	})
}
