package build_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/build"
	"github.com/assay/assay/ir"
)

// gives builds a function that prints each value of body, and returns what that prints or what is wrong.
func gives(t *testing.T, body func(b *build.Builder) build.Values) string {
	t.Helper()
	c := assay.New(assay.Options{})
	b := build.New(c.IR())
	b.Func("main", nil, nil, func(build.Values) build.Values {
		for _, v := range body(b) {
			b.Print(v)
		}
		return nil
	})
	var printed strings.Builder
	module, err := b.Module()
	if err == nil {
		_, err = c.Adopt("built", module).Eval(t.Context(), "main", assay.EvalOptions{Output: &printed})
	}
	if err != nil {
		return fmt.Sprint(err)
	}
	return strings.Join(strings.Fields(printed.String()), " ")
}

func TestHelpers(t *testing.T) {
	type values = build.Values
	for want, body := range map[string]func(*build.Builder) values{
		"-5 -9 -14 -3 -1 7 6 0 -5 -5 -28 -2": func(b *build.Builder) values {
			x, y := b.I32(-7), b.I32(2)
			return values{
				b.Add(x, y), b.Sub(x, y), b.Mul(x, y), b.Div(x, y), b.Rem(x, y), b.Neg(x),
				b.Not(x), b.And(x, y), b.Or(x, y), b.Xor(x, y), b.Shl(x, y), b.Shr(x, y),
			}
		},
		"-3.5 -1 7 0 1 1 1 0 0 1 0 1": func(b *build.Builder) values {
			x, y, nan, i := b.F64(-7), b.F64(2), b.F32(float32(math.NaN())), b.Const(b.Context().ComplexType(ir.F32), 1i)
			return values{
				b.Div(x, y), b.Rem(x, y), b.Neg(x), b.Eq(x, y), b.Ne(x, y), b.Lt(x, y), b.Le(x, y), b.Gt(x, y), b.Ge(x, y),
				b.Ne(nan, nan), b.Le(nan, nan), b.Eq(b.Mul(i, i), b.Const(i.Type(), -1+0i)),
			}
		},
		"-1 1 44 2 3 1.5 -2 1": func(b *build.Builder) values {
			return values{
				b.Convert(b.I32(-1), ir.I64), b.Convert(b.Bool(true), ir.I32), b.Convert(b.I64(300), ir.I8), b.Convert(b.F32(2.5), b.Context().Index()),
				b.Convert(b.Index(3), ir.F64), b.Convert(b.Const(ir.F16, 1.5), ir.BF16), b.Convert(b.I32(-2), ir.F32), b.Convert(b.F64(1), ir.I1),
			}
		},
		"@f is given a second body [redefinition]": func(b *build.Builder) values {
			nothing := func(values) values { return nil }
			b.Func("f", nil, nil, nothing).Define(nothing)
			return nil
		},
		"111 1": func(b *build.Builder) values {
			count := b.Alloca(b.MemRef(ir.I32))
			b.Store(b.I32(0), count)
			last := b.While(values{b.I32(27)}, func(n values) build.Value { return b.Ne(n[0], b.I32(1)) }, func(n values) values {
				b.Store(b.Add(b.Load(count), b.I32(1)), count)
				return b.If(b.Convert(n[0], ir.I1),
					func() values { return values{b.Add(b.Mul(n[0], b.I32(3)), b.I32(1))} },
					func() values { return values{b.Div(n[0], b.I32(2))} })
			})
			return append(values{b.Load(count)}, last...)
		},
		"5 4": func(b *build.Builder) values {
			row := b.Alloc(b.MemRef(ir.I8, ir.Dynamic), b.Index(5))
			defer b.Dealloc(row)
			b.Assert(b.Bool(true), "never")
			return values{b.Dim(row, 0), b.Select(b.Bool(false), b.I32(3), b.I32(4))}
		},
		"whose effects are io": func(b *build.Builder) values {
			return b.Comptime(func() values { return b.Call(b.Declare("read", nil, build.Types{ir.I32}).Effects("io")) })
		},
		"300 does not fit i8": func(b *build.Builder) values { return values{b.Neg(b.Const(ir.I8, 300))} },
		"[type-mismatch]":     func(b *build.Builder) values { return values{b.Add(b.I32(1), b.I64(1))} },
	} {
		if got := gives(t, body); !strings.Contains(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
