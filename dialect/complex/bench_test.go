package complex_test

import (
	"fmt"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// BenchmarkEval times one turn of a loop that holds the op.
func BenchmarkEval(b *testing.B) {
	for _, s := range subjects(num.F64, num.F32) {
		c, m := parse(b, fmt.Sprintf(`func.func @main(%%count: index) {
			%%first = arith.constant 0 : index
			%%step = arith.constant 1 : index
			%s scf.for %%i = %%first to %%count step %%step { %s }
			return
		}`, input{0.3, 1.7, 5.1, -0.9}.constants(""), s.body()))
		b.Run(s.String(), func(b *testing.B) {
			b.ReportAllocs()
			if _, err := m.Eval(b.Context(), "main", assay.EvalOptions{Args: []ir.Attr{c.IntAttr(c.Index(), int64(b.N))}}); err != nil {
				b.Fatal(err)
			}
		})
	}
}
