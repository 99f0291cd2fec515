package llvm

import (
	"testing"

	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/num"
)

func TestWriterAgreesWithLLIR(t *testing.T) {
	self := NewCallee(Symbol(Ptr, "f"), types.NewFunc(types.I64, types.I64, types.Double, Pointer(3)))
	b := NewBuilder(self)
	b.Start(new(Block))
	params := b.Params()
	n, x, pointer := params[0], params[1], params[2]
	for _, flags := range []num.Flags{0, ^num.Flags(0)} {
		for kind := num.Add; kind <= num.ShrU; kind++ {
			b.Flagged(kind, flags, n, I64(-3))
		}
		for kind := num.AddF; kind <= num.RemF; kind++ {
			b.Flagged(kind, flags, x, &Number{Of: types.Double})
		}
		b.FCmp(num.FULE, flags, x, x)
		b.CallFast(self, flags, params...)
	}
	for kind := num.ExtS; kind <= num.Bitcast; kind++ {
		b.Cast(kind, 0, n, types.Float)
	}
	b.Call(NewCallee(Symbol(Ptr, "g"), &types.FuncType{RetType: types.Void, Params: []Type{Ptr}, Variadic: true}), b.Alloca(types.I8, n, 1), x)
	b.Times(n, func(i Value) {
		b.Store(b.Select(b.Is(i, num.UGE, 2), i, b.Load(types.I64, b.Displace(pointer, i), 8)), b.Element(types.I64, pointer, i), 4)
	})
	b.Exchange(types.I64, pointer, func(old Value) Value { return old })
	b.Ret(n)
	b.AppendText(nil)
	for _, block := range b.Func.Blocks {
		for _, inst := range block.Insts {
			if got := string(new(writer).instruction(inst).buf); got != inst.LLString() {
				t.Errorf("got %q, want %q", got, inst.LLString())
			}
		}
		if got := string(new(writer).terminator(block.Term).buf); got != block.Term.LLString() {
			t.Errorf("got %q, want %q", got, block.Term.LLString())
		}
	}
}

func TestConstants(t *testing.T) {
	for want, got := range map[string]Value{
		"i1 true":                                   Int(types.I1, -1),
		"i65 -1":                                    Int(IntType(65), -1),
		"half 0xH7C01":                              &Number{types.Half, num.Word(0x7C01)},
		"float 0x3FB99999A0000000":                  &Number{types.Float, num.F32.FromFloat64(0.1)},
		"float 0x36A0000000000000":                  &Number{types.Float, num.Word(1)},
		"float 0xFFF0000020000000":                  &Number{types.Float, num.Word(0xFF800001)},
		`ptr @a.b_1`:                                Symbol(Ptr, "a.b_1"),
		`ptr addrspace(2) @"1a"`:                    Symbol(2, "1a"),
		`ptr @"\22\5C\0A\C3\A9"`:                    Symbol(Ptr, "\"\\\né"),
		`[2 x i8] c"a\00"`:                          Bytes("a\x00"),
		"[2 x i16] [i16 0, i16 1]":                  Array(types.I16, 2, func(i int) num.Value { return num.Word(uint64(i)) }),
		"x86_fp80 0xK3FFF8000000000000000":          &Number{types.X86_FP80, num.F80.FromFloat64(1)},
		"fp128 0xL00000000000000003FFF000000000000": &Number{types.FP128, num.F128.FromFloat64(1)},
	} {
		if got.String() != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}
