package fuzz_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/dialect"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/prim"
	"github.com/assay/assay/fuzz"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

func TestDataHasItsProperties(t *testing.T) {
	fuzz.Campaign{Config: fuzz.Config{Topic: "data"}, Count: 30}.Test(t)
}

func TestCompiledDataAgrees(t *testing.T) {
	fuzz.Campaign{Config: fuzz.Config{Topic: "data"}, Seed: 2, Count: 6, Native: true, Clang: irtest.Tool(t, "clang-22")}.Test(t)
}

func TestLeaksAndFreeLoopsAreFound(t *testing.T) {
	// To the interpreter, this op makes a trip of a loop. Nothing charges gas for that.
	spin := ir.Define(&ir.OpDef{Name: "my.spin", Effects: ir.Pure, Expand: func(x *ir.Expansion, op *ir.Op) bool {
		prim.Spend(x, prim.Iteration)
		x.Erase(op)
		return true
	}})
	registry, err := dialect.Standard().With(&ir.Dialect{Name: "my", Ops: []*ir.OpDef{spin}})
	if err != nil {
		t.Fatal(err)
	}
	for want, op := range map[string]string{
		"heap/result": `%bare = data.cast %rc : !data.rc<i32> to !mem.ptr`,
		"gas/missed":  `"my.spin"() : () -> ()`,
	} {
		path := filepath.Join(t.TempDir(), "case.mlir")
		text := "func.func @main() {\n%n = arith.constant 1 : i32\n%rc = data.share %n : !data.rc<i32>\n" + op + "\nreturn\n}\n"
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		report, err := fuzz.Campaign{Config: fuzz.Config{Registry: registry}}.RunFiles(t.Context(), path)
		if len(report.Findings) != 1 || !strings.HasPrefix(string(report.Findings[0].Signature), want) {
			t.Errorf("with %s, got %v and %v, want %s", op, report.Err(), err, want)
		}
	}
}

func TestPastFindingsStayFixed(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.mlir")
	if err != nil || len(paths) == 0 {
		t.Fatal("no cases:", err)
	}
	if report, err := (fuzz.Campaign{}).RunFiles(t.Context(), paths...); err != nil || report.Err() != nil {
		t.Error(err, report.Err())
	}
}

func TestPlantedBugsInDataAreFoundAndShrunk(t *testing.T) {
	for _, bug := range []fuzz.Transformation{
		rewriting("release-forgotten", own.Drop, func(r *ir.Rewriter, op *ir.Op) {
			if data.FormOf(op.Operand(0).Type()).OnHeap() {
				r.Value(data.Cast, mem.Ptr(r.Context()), op.Operand(0))
				r.Erase(op)
			}
		}),
		rewriting("assignment-taken-for-dead", own.Assign, func(r *ir.Rewriter, op *ir.Op) { r.Erase(op) }),
	} {
		t.Run(bug.Name, func(t *testing.T) {
			t.Parallel()
			const mostOps = 20
			report, err := fuzz.Campaign{Config: fuzz.Config{Topic: "data", Ops: 60}, Transformations: []fuzz.Transformation{bug}, MaxFailures: 1, Jobs: 1}.Run(t.Context())
			if err != nil || len(report.Findings) != 1 {
				t.Fatalf("%d findings in %d programs: %v", len(report.Findings), report.Programs, err)
			}
			if found := report.Findings[0]; found.Ops > mostOps {
				t.Errorf("shrunk to %d ops, which is more than %d: %v", found.Ops, mostOps, found)
			}
		})
	}
}
