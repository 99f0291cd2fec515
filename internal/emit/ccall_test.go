package emit_test

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
	"github.com/assay/assay/ir"
)

var (
	signatureCount = flag.Int("signatures", 120, "how many signatures to try against clang on each target")
	signatureSeed  = flag.Uint64("signatures.seed", 1, "the seed of those signatures")
)

func targetOf(t *testing.T, triple string) *ir.Target {
	t.Helper()
	target, err := ir.ParseTarget(triple)
	if err != nil {
		t.Fatal(err)
	}
	return &target
}

// withHeader emits text, and returns the arguments with which clang compiles a program that includes its "module.h".
func withHeader(t *testing.T, target *ir.Target, text, program string) (llvm string, forClang []string) {
	t.Helper()
	m, err := assay.New(assay.Options{Target: target}).Parse(t.Context(), "module.mlir", text)
	var code, header strings.Builder
	if err == nil {
		err = m.Emit(t.Context(), &code, assay.EmitOptions{NoFold: true, Header: &header})
	}
	if err != nil {
		t.Fatal(err)
	}
	forClang = []string{"--target=" + target.Triple, "-I", filepath.Dir(saved(t, "module.h", header.String())), saved(t, "program.c", program)}
	if target.Arch == ir.I386 {
		irtest.ClangForI686(t)
		forClang = append(forClang, "-msse2")
	}
	return code.String(), forClang
}

// runWithC optimises only the module, which keeps the test quick.
func runWithC(t *testing.T, target *ir.Target, level, text, program string) string {
	t.Helper()
	llvm, forClang := withHeader(t, target, text, program)
	object := filepath.Join(t.TempDir(), "program.o")
	tool(t, "", "clang-22", append(forClang, "-c", "-w", "-o", object)...)
	out, err := run(t, llvm, forClang[0], level, object)
	if err != nil {
		t.Fatalf("%v\n%.3000s", err, out)
	}
	return out
}

func TestGeneratedSignaturesRunAgainstC(t *testing.T) {
	for _, triple := range []string{"x86_64-linux-gnu", "i686-linux-gnu"} {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			target := targetOf(t, triple)
			text, program := generate(*signatureSeed, target.Arch, *signatureCount)
			if out := runWithC(t, target, "-O1", text, program); out != "checked\n" {
				t.Error(out)
			}
		})
	}
}

var (
	signaturePattern = regexp.MustCompile(`(?m)(define|declare|call) (.*) @((?:c|assay)\d+)\((.*)\).*$`)
	structPattern    = regexp.MustCompile(`(?m)^(%\S+) = type (.*)$`)
	namedPattern     = regexp.MustCompile(`%struct\.[\w.]+`)
	// noisePattern matches what does not bear on where a value travels.
	noisePattern = regexp.MustCompile(`\b(noundef|noalias|dead_on_\w+|writable|dso_local|hidden)\b|%\d+|\((%|\[|{)[^()]*\)|[{}]`)
)

// signaturesIn returns how LLVM IR defines, declares and calls the generated functions.
func signaturesIn(llvm string) map[string]string {
	structs, found := map[string]string{}, map[string]string{}
	for _, m := range structPattern.FindAllStringSubmatch(llvm, -1) {
		structs[m[1]] = m[2]
	}
	for _, m := range signaturePattern.FindAllStringSubmatch(llvm, -1) {
		result, _, _ := strings.Cut(m[2], "(") // a variadic call repeats the parameters
		for namedPattern.MatchString(result) {
			result = namedPattern.ReplaceAllStringFunc(result, func(name string) string { return structs[name] })
		}
		key := "the call of " + m[3]
		if m[1] != "call" {
			key = m[3]
		}
		text := noisePattern.ReplaceAllString(strings.ReplaceAll(result+" <- "+m[4], "bfloat", "half"), "") // which share registers
		found[key] = strings.ReplaceAll(strings.Join(strings.Fields(text), " "), " ,", ",")
	}
	return found
}

func TestGeneratedSignaturesAreClangs(t *testing.T) {
	for _, triple := range []string{"aarch64-linux-gnu", "wasm32-unknown-unknown"} {
		t.Run(triple, func(t *testing.T) {
			t.Parallel()
			target := targetOf(t, triple)
			text, program := generate(*signatureSeed, target.Arch, *signatureCount)
			llvm, forClang := withHeader(t, target, text, program)
			tool(t, llvm, "llc-22", "-O0", "-o", os.DevNull)
			ours, theirs := signaturesIn(llvm), signaturesIn(tool(t, "", "clang-22", append(forClang, "-ffreestanding", "-w", "-S", "-emit-llvm", "-o", "-")...))
			if len(ours) < 2**signatureCount {
				t.Fatalf("only %d signatures were found", len(ours))
			}
			for name, signature := range ours {
				if signature != theirs[name] {
					t.Errorf("%s is\n%s, but to clang\n%s", name, signature, theirs[name])
				}
			}
		})
	}
}
