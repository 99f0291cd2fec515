package memref_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

// Each function views a buffer in which every element is its own position, and
// applies an op to that view. All sizes and strides are known only when it runs.
const views = `
func.func @source(%rows: index, %columns: index, %down: index, %across: index) -> !grid {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %length = arith.constant 64 : index
  %buffer = memref.alloc() : memref<64xindex>
  scf.for %i = %c0 to %length step %c1 {
    memref.store %i, %buffer[%i] : memref<64xindex>
  }
  %m = memref.reinterpret_cast %buffer to offset: [30], sizes: [%rows, %columns], strides: [%down, %across] : memref<64xindex> to !grid
  return %m : !grid
}
func.func @subview(SOURCE, %i: index, %j: index, %height: index, %width: index, %di: index) -> !grid {
  VIEW
  %r = memref.subview %m[%i, %j] [%height, %width] [%di, 1] : !grid to !grid
  return %r : !grid
}
func.func @column(SOURCE, %j: index) -> !line {
  VIEW
  %r = memref.subview %m[0, %j] [%rows, 1] [1, 1] : !grid to !line
  return %r : !line
}
func.func @transpose(SOURCE) -> !grid {
  VIEW
  %r = memref.transpose %m (i, j) -> (j, i) : !grid to !grid
  return %r : !grid
}
func.func @collapse(SOURCE) -> !line {
  VIEW
  %r = memref.collapse_shape %m [[0, 1]] : !grid into !line
  return %r : !line
}
func.func @expand(SOURCE, %outer: index, %inner: index) -> !box {
  VIEW
  %r = memref.expand_shape %m [[0, 1], [2]] output_shape [%outer, %inner, %columns] : !grid into !box
  return %r : !box
}`

// grid is the documented meaning of a strided view of rank 2.
type grid struct{ offset, rows, columns, down, across int64 }

func (g grid) positions() (positions []int64) {
	for i := range g.rows {
		for j := range g.columns {
			positions = append(positions, g.offset+i*g.down+j*g.across)
		}
	}
	return positions
}

func describe(positions []int64, shape ...int64) string { return fmt.Sprint(shape, positions) }

func sliceFits(start, size, step, limit int64) bool {
	for i := range size {
		if at := start + i*step; at < 0 || at >= limit {
			return false
		}
	}
	return 0 <= start && start <= limit
}

func TestViewsMeanWhatIsDocumented(t *testing.T) {
	irtest.Seed(t)
	c, module := irtest.Parse(t, strings.NewReplacer(
		"SOURCE", "%rows: index, %columns: index, %down: index, %across: index",
		"VIEW", "%m = func.call @source(%rows, %columns, %down, %across) : (index, index, index, index) -> memref<?x?xindex, strided<[?, ?], offset: ?>>",
		"!line", "memref<?xindex, strided<[?], offset: ?>>",
		"!grid", "memref<?x?xindex, strided<[?, ?], offset: ?>>",
		"!box", "memref<?x?x?xindex, strided<[?, ?, ?], offset: ?>>",
	).Replace(views))
	program := eval.NewProgram(c, module)
	rapid.Check(t, func(rt *rapid.T) {
		draw := func(name string, least, most int64) int64 { return rapid.Int64Range(least, most).Draw(rt, name) }
		g := grid{30, draw("rows", 0, 4), draw("columns", 0, 4), draw("down", -5, 6), draw("across", -2, 3)}
		check := func(entry, want string, more ...int64) {
			if got := call(rt, c, program, entry, append([]int64{g.rows, g.columns, g.down, g.across}, more...)); got != want {
				rt.Fatalf("%s of %+v with %v gives %s, want %s", entry, g, more, got, want)
			}
		}
		check("transpose", describe(grid{g.offset, g.columns, g.rows, g.across, g.down}.positions(), g.columns, g.rows))
		check("collapse", g.collapsed())
		for a := int64(-1); a <= 4; a++ {
			check("column", strings.Replace(g.slice(0, a, g.rows, 1, 1), " 1]", "]", 1), a)
			for b := int64(-1); b <= 4; b++ {
				check("expand", g.expanded(a, b), a, b)
				check("subview", g.slice(0, a, g.rows, b, 1), 0, a, g.rows, b, 1)
				for _, step := range []int64{-2, -1, 0, 1, 2, 1 << 62, -1 << 63} {
					check("subview", g.slice(a, 0, b, g.columns, step), a, 0, b, g.columns, step)
				}
			}
		}
	})
}

func (g grid) slice(i, j, height, width, step int64) string {
	switch {
	case height < 0 || width < 0:
		return string(diag.NegativeSize)
	case !sliceFits(i, height, step, g.rows) || !sliceFits(j, width, 1, g.columns):
		return string(diag.OutOfBounds)
	}
	return describe(grid{g.offset + i*g.down + j*g.across, height, width, step * g.down, g.across}.positions(), height, width)
}

func (g grid) collapsed() string {
	positions := g.positions()
	for i := 2; i < len(positions); i++ {
		if positions[i]-positions[i-1] != positions[1]-positions[0] {
			return string(diag.ShapeMismatch)
		}
	}
	return describe(positions, g.rows*g.columns)
}

func (g grid) expanded(outer, inner int64) string {
	switch {
	case outer < 0 || inner < 0:
		return string(diag.NegativeSize)
	case outer*inner != g.rows:
		return string(diag.ShapeMismatch)
	}
	return describe(g.positions(), outer, inner, g.columns)
}

// call describes the memref that a function gives, or its fault.
func call(t *rapid.T, c *ir.Context, program *eval.Program, entry string, numbers []int64) string {
	args := make([]ir.Attr, len(numbers))
	for i, n := range numbers {
		args[i] = c.IntAttr(c.Index(), n)
	}
	result, err := program.Call(t.Context(), entry, args, eval.Options{})
	if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return string(fault.Code)
	} else if err != nil {
		t.Fatal(err)
	}
	dense := result.Values[0].(*ir.DenseElementsAttr)
	positions := make([]int64, dense.Len())
	for i := range positions {
		positions[i] = int64(dense.At(i).Bits())
	}
	return describe(positions, dense.Shaped().Shape()...)
}
