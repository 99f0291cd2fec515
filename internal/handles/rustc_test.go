package handles_test

import (
	"flag"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/handles/handletest"
	"github.com/assay/assay/internal/irtest"
)

var (
	programs  = flag.Int("programs", 1000, "how many generated programs to compare with rustc")
	rustError = regexp.MustCompile(`(?m)^<anon>:(\d+):\d+: error(\[E\d+\])?: .*$`)
	// These are the errors of rustc's borrow checker. Any other is a fault of the generator.
	borrowErrors = map[string]diag.Code{
		"[E0382]": diag.UseAfterMove, "[E0515]": diag.DanglingBorrow, "[E0597]": diag.DanglingBorrow,
		"[E0499]": diag.BorrowConflict, "[E0502]": diag.BorrowConflict, "[E0503]": diag.BorrowConflict,
		"[E0505]": diag.BorrowConflict, "[E0506]": diag.BorrowConflict,
	}
)

// askRustc returns rustc's errors in each program, by their line in it.
func askRustc(t *testing.T, batch []*handletest.Program) []map[int][]diag.Code {
	t.Helper()
	crate, firstLines, errs := handletest.RustPrelude(), []int{}, make([]map[int][]diag.Code, len(batch))
	for i, p := range batch {
		firstLines, errs[i] = append(firstLines, strings.Count(crate, "\n")+1), map[int][]diag.Code{}
		crate += p.Rust(fmt.Sprint("f", i))
	}
	rustc := exec.CommandContext(t.Context(), "rustc", "--edition=2021", "--crate-type=lib", "--emit=metadata",
		"--error-format=short", "-o", filepath.Join(t.TempDir(), "out"), "-")
	rustc.Stdin = strings.NewReader(crate)
	output, err := rustc.CombinedOutput()
	found := rustError.FindAllStringSubmatch(string(output), -1)
	if err != nil && found == nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for _, match := range found {
		code, known := borrowErrors[match[2]]
		if !known {
			t.Fatal(match[0])
		}
		line, _ := strconv.Atoi(match[1])
		next, _ := slices.BinarySearch(firstLines, line+1)
		line -= firstLines[next-1] - 1
		errs[next-1][line] = append(errs[next-1][line], code)
	}
	return errs
}

func TestVerdictsAreRustcs(t *testing.T) {
	if err := exec.CommandContext(t.Context(), "rustc", "--version").Run(); err != nil {
		t.Skipf("this test needs rustc: %v", err)
	}
	var all []*handletest.Program
	for seed := range uint64(*programs) {
		all = append(all, handletest.Generate(seed, handletest.Options{}))
	}
	accepted := 0
	var otherFirsts []string
	for batch := range slices.Chunk(all, 500) {
		for i, want := range askRustc(t, batch) {
			c, module := irtest.Parse(t, batch[i].MLIR())
			err := check(t, c, module)
			both := fmt.Sprintf("rustc finds %v\nthe checker finds %s\nin:\n%s", want, describe(c, err), batch[i].Rust("f"))
			switch found := irtest.Diagnostics(err); {
			case (err == nil) != (len(want) == 0):
				t.Error(both)
			case err == nil:
				accepted++
			case !agreesOnFirst(found[0].Code, c.Sources().Position(found[0].Pos).Line, want):
				otherFirsts = append(otherFirsts, both)
			}
		}
	}
	t.Logf("of %d, %d are accepted, and %d have another first error", len(all), accepted, len(otherFirsts))
	if accepted < len(all)/4 || accepted > len(all)*3/4 {
		t.Error("the programs are too one-sided to show much")
	}
	// Each drops errors that follow from another, and in rare loops they keep different ones.
	if len(otherFirsts) > len(all)/2000 {
		t.Error(strings.Join(otherFirsts, "\n"))
	}
}

// agreesOnFirst reports whether rustc has an error of the same kind as the checker's first.
// Where all its errors are conflicts, its first must be on that line too. It reports a
// dangling borrow at the borrow, and of several uses after one move not always the first.
func agreesOnFirst(code diag.Code, line int, errs map[int][]diag.Code) bool {
	if code == diag.UseAfterDrop || code == diag.DoubleDrop {
		code = diag.UseAfterMove
	}
	codes := slices.Concat(slices.Collect(maps.Values(errs))...)
	if slices.Contains(codes, diag.UseAfterMove) || slices.Contains(codes, diag.DanglingBorrow) {
		return slices.Contains(codes, code)
	}
	return code == diag.BorrowConflict && line == slices.Min(slices.Collect(maps.Keys(errs)))
}
