package assay_test

import (
	"io/fs"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/bundle"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/num"
)

var (
	markPattern       = regexp.MustCompile(`^(.*?)(?://|#) (expect|fault|error|warning|flags|fold-removes|fold-keeps):(.*)$`)
	diagnosticPattern = regexp.MustCompile(`(?m)^\S.*?:(\d+):\d+: (error|warning): .* \[([\w-]+)\]$`)
	resultPattern     = regexp.MustCompile(`(?m)^(\S+) : (\w+)$`)
)

// A mark is an expectation that a case states in a comment.
type mark struct {
	kind, value string
	line        string // empty if the mark has a line to itself, and so holds for any
}

type testCase struct {
	file  string
	flags []string
	// dialects has the flags that the printed form of a bundle needs.
	dialects []string
}

// TestCases holds every file below testdata/cases and examples to its marks.
// A bundle is one case, whose marks are in its manifest.
//
//	// expect: 1 true       verify is silent, and @main gives this by every route
//	// fault: CODE          the first error of eval; a|b allows either
//	// error: CODE          the first error of verify
//	// warning: CODE        a warning of verify
//	// fold-removes: OP...  ops that are absent from the output of fold
//	// fold-keeps: OP...    ops that are present in it
//	// flags: ...           added to every command
func TestCases(t *testing.T) {
	for _, root := range []string{"testdata/cases", "examples"} {
		checkCases(t, root)
	}
}

func checkCases(t *testing.T, root string) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		file := filepath.Join(root, name, bundle.ManifestName)
		if _, absent := os.Stat(file); absent == nil {
			err = fs.SkipDir
		} else if file = filepath.Join(root, name); filepath.Ext(name) != ".mlir" {
			return err
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			checkCase(t, file)
		})
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func checkCase(t *testing.T, file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	c := testCase{file: file}
	if bundle.IsManifest(file) {
		b, err := bundle.Open(t.Context(), file)
		if err != nil {
			t.Fatal(err)
		}
		for _, dialect := range b.Dialects {
			c.dialects = append(c.dialects, "--irdl-file", dialect.Name)
		}
	}
	var marks []mark
	for i, line := range strings.Split(string(text), "\n") {
		switch m := markPattern.FindStringSubmatch(line); {
		case m == nil:
		case m[2] == "flags":
			c.flags = append(c.flags, strings.Fields(m[3])...)
		case strings.TrimSpace(m[1]) == "":
			marks = append(marks, mark{m[2], strings.TrimSpace(m[3]), ""})
		default:
			marks = append(marks, mark{m[2], strings.TrimSpace(m[3]), strconv.Itoa(i + 1)})
		}
	}
	if len(marks) == 0 {
		t.Fatal("the case states no expectation")
	}
	for _, m := range marks {
		switch m.kind {
		case "expect":
			c.checkEveryRoute(t, m.value)
		case "fault":
			c.checkDiagnostic(t, "eval", "error", m)
		case "error", "warning":
			c.checkDiagnostic(t, "verify", m.kind, m)
		default:
			folded := c.output(t, "fold", "--generic")
			for op := range strings.FieldsSeq(m.value) {
				if strings.Contains(folded, `"`+op+`"`) != (m.kind == "fold-keeps") {
					t.Errorf("%s: %s does not hold of\n%s", m.kind, op, folded)
				}
			}
		}
	}
}

// output runs a command on the case, which must succeed without a diagnostic.
func (c testCase) output(t *testing.T, args ...string) string {
	t.Helper()
	stdout, stderr := run(t, 0, "", binary, slices.Concat(args, c.flags, []string{c.file})...)
	if stderr != "" {
		t.Errorf("%v reports\n%s", args, stderr)
	}
	return stdout
}

func (c testCase) checkDiagnostic(t *testing.T, command, severity string, m mark) {
	status := 0
	if severity == "error" {
		status = 1
	}
	_, stderr := run(t, status, "", binary, append([]string{command, c.file}, c.flags...)...)
	for _, d := range diagnosticPattern.FindAllStringSubmatch(stderr, -1) {
		if d[2] != severity {
			continue
		}
		if (m.line == "" || m.line == d[1]) && slices.Contains(strings.Split(m.value, "|"), d[3]) {
			return
		}
		if severity == "error" {
			break
		}
	}
	t.Errorf("%s does not give %+v:\n%s", command, m, stderr)
}

func (c testCase) checkEveryRoute(t *testing.T, want string) {
	check := func(t *testing.T, route, got string) {
		t.Helper()
		if !slices.Equal(printedWords(got), printedWords(want)) {
			t.Errorf("%s gives %q, want %q", route, got, want)
		}
	}
	evaluate := func(text string, flags ...string) string {
		stdout, _ := run(t, 0, text, binary, slices.Concat([]string{"eval", "-"}, c.flags, c.dialects, flags)...)
		return stdout
	}
	c.output(t, "verify")
	check(t, "eval", c.output(t, "eval"))
	check(t, "fold, then eval", evaluate(c.output(t, "fold")))
	var previous string
	for _, stage := range assay.Stages() {
		// Fuel is charged to ops as written, and lowering writes more of them.
		const plenty = "1000000000"
		lowered := c.output(t, "lower", "--stage", stage.Name)
		if lowered == previous {
			continue
		}
		previous = lowered
		check(t, "stage "+stage.Name+", then eval", evaluate(lowered, "--max-steps", plenty, "--max-branches", plenty, "--max-iterations", plenty))
	}
	for _, folding := range []string{"--no-fold=false", "--no-fold=true"} {
		t.Run("native"+folding, func(t *testing.T) {
			program := filepath.Join(t.TempDir(), "program")
			clang := irtest.Tool(t, "clang-22")
			if slices.Contains(c.flags, i686) {
				clang = irtest.ClangForI686(t)
			}
			c.output(t, "build", folding, "--clang", clang, "-o", program)
			stdout, _ := run(t, 0, "", program)
			check(t, "the executable", stdout)
		})
	}
}

// printedWords brings what eval and compiled code print to one form: no types,
// floats as %g without the sign of a NaN, and integers modulo 2^64.
func printedWords(text string) []string {
	text = resultPattern.ReplaceAllStringFunc(text, func(result string) string {
		literal, typeName, _ := strings.Cut(result, " : ")
		i := slices.IndexFunc(num.Formats, func(f *num.Format) bool { return f.Name == typeName })
		if i < 0 {
			return literal
		}
		value, _ := num.Formats[i].Parse(literal)
		if bits, isHex := new(big.Int).SetString(literal, 0); isHex {
			value = num.FromWide(bits)
		}
		return string(num.Formats[i].AppendPrinted(nil, value))
	})
	words := strings.Fields(text)
	for i, word := range words {
		if x, ok := new(big.Int).SetString(word, 10); ok && word != "-0" {
			words[i] = num.FromBig(x, 64).Signed(64).String()
		} else if same, ok := map[string]string{"true": "1", "false": "0", "-nan": "nan"}[word]; ok {
			words[i] = same
		}
	}
	return words
}
