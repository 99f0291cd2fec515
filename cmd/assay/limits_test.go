package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// lines writes a line n times, in which $i counts from 0 and $j from 1.
func lines(n int, line string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("$i", strconv.Itoa(i), "$j", strconv.Itoa(i+1)).Replace(line) + "\n")
	}
	return text.String()
}

// capped runs assay on a file with 1 GiB of memory and 5 seconds of a processor, which a slow machine will not need either.
func capped(t *testing.T, file string, args ...string) (output string, err error) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux enforces the caps")
	}
	words := append([]string{"-c", `ulimit -t 5 && ulimit -d 1048576 && exec assay "$@"`, "sh"}, args...)
	out, err := exec.CommandContext(t.Context(), "sh", append(words, file)...).CombinedOutput()
	return string(out), err
}

func fileOf(t *testing.T, text string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "input.mlir")
	if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return file
}

func TestInputPastALimitIsRefusedUnderACap(t *testing.T) {
	attr := func(text string) string { return "module attributes {a.b = " + text + "} {}" }
	doubled := func(n int, first, next string) string { return "!t0 = " + first + "\n" + lines(n, "!t$j = "+next) }
	const array = "!own.ref<!own.array<i8>>"
	for _, c := range []struct{ says, text string }{
		{"regions nest", strings.Repeat("module {", 10_001)},
		{"levels deep", attr(strings.Repeat("tuple<", 1001))},
		{"levels deep", attr(strings.Repeat("[", 1001))},
		{"levels deep", attr("affine_map<(i) -> (" + strings.Repeat("(", 1001))},
		{"aliases spelled out", doubled(60, "i8", "tuple<!t$i, !t$i>")},
		{"affine aliases", "#m = affine_map<(d)[s] -> (d" + strings.Repeat(" ceildiv s", 900) + ")>\nfunc.func @f(%x: index) {\n" + lines(1000, "%v$i = affine.apply #m(%x)[%x]") + "return\n}"},
		{"128 dimensions", attr("tensor<" + strings.Repeat("?x", 129) + "i8>")},
		{"128 dimensions", attr("vector<" + strings.Repeat("1x", 129) + "i8>")},
		{"too wide", attr("i16777216")},
		{"write it in hexadecimal", attr(strings.Repeat("9", 100_001) + " : i1000000")},
		{"wide integers", attr("[" + strings.Repeat("-1 : i16000000, ", 1000) + "0]")},
		{"4096 scalars", doubled(13, "i8", "!data.tuple<!t$i, !t$i>")},
		{"1000000 digits", `func.func @f() { %n = data.integer "` + strings.Repeat("9", 1_000_001) + "\"\nreturn }"},
		{"a global can have", "mem.global @g = [#mem.zeros<2000000000>, #mem.zeros<2000000000>]"},
		{"constraints nest", "irdl.dialect @d { irdl.operation @o {\n%c0 = irdl.any\n" + lines(1001, "%c$j = irdl.all_of(%c$i)") + "irdl.operands(a: %c1001) } }"},
		{"too many scalars", doubled(12, "i8", "!data.tuple<!t$i, !t$i>") + "func.func private @g(!t12) -> !t12\nfunc.func @f(%v0: !t12) {\n" +
			lines(3000, "%v$j = call @g(%v$i) : (!t12) -> !t12") + "return\n}"},
		{"too many scalars", doubled(15, "!data.string", "(!t$i, !t$i) -> ()") + lines(1000, "func.func @f$i(%f: !t15) { return }")},
		{"signatures that C sees", doubled(16, "!data.string", "!data.result<!t$i, !t$i>") + lines(1000, "func.func @f$i(%a: !t16) { return }")},
		{"repeat one number", "func.func @f() -> " + array + " {\n%a = data.constant(dense<1> : tensor<2000000000xi8>) : " + array + "\nreturn %a : " + array + "\n}"},
		{"the globals repeat", `#a = dense<"0x` + strings.Repeat("0102", 50_000) + "\"> : tensor<100000xi8>\n" + lines(10_000, "memref.global @g$i : memref<100000xi8> = #a")},
	} {
		if output, _ := capped(t, fileOf(t, c.text), "emit"); !strings.Contains(output, c.says) || !strings.Contains(output, "[input-limit]") {
			t.Errorf("want an input-limit that says %q, but got\n%.500s", c.says, output)
		}
	}
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	file := fileOf(t, "")
	if runtime.GOOS == "linux" { // where it takes no room
		if err := os.Truncate(file, 1<<31); err != nil {
			t.Fatal(err)
		}
	}
	if output, _ := capped(t, file, "verify"); !strings.Contains(output, "[input-limit]") {
		t.Errorf("got\n%.500s", output)
	}
}

func TestSmallInputsThatNameMuchStaySmall(t *testing.T) {
	used := func(typ, constant string) string {
		return fmt.Sprintf("!t = %s\nfunc.func @f(%%v0: !t) -> !t {\n%%k = %s : !t\n%sreturn %%v1000 : !t\n}", typ, constant, lines(1000, "%v$j = arith.muli %v$i, %k : !t"))
	}
	calls := "func.func private @f0(%x: i64) -> i64 {\n%r = arith.muli %x, %x : i64\nreturn %r : i64\n}\n" +
		lines(60, "func.func @f$j(%x: i64) -> i64 {\n%a = call @f$i(%x) : (i64) -> i64\n%b = call @f$i(%a) : (i64) -> i64\nreturn %b : i64\n}")
	for name, text := range map[string]string{
		"a vector that is used often": used("vector<32768xindex>", "vector.step"),
		"a number that is used often": used("i8000000", "arith.constant 0x"+strings.Repeat("7", 200_000)),
		"a splat":                     "memref.global @g : memref<1000000000xi64> = dense<3>",
		"calls that double":           calls,
		"affine results that double":  "func.func @f(%v0: index) -> index {\n" + lines(60, "%v$j = affine.apply affine_map<(d) -> (d floordiv 3 + d mod 7)>(%v$i)") + "return %v60 : index\n}",
		"enums that double":           "!t0 = !data.string\n" + lines(16, "!t$j = !data.result<!t$i, !t$i>") + "func.func private @f(%a: !t16) { return }",
	} {
		for _, command := range []string{"lower", "emit"} {
			if output, err := capped(t, fileOf(t, text), command); err != nil || len(output) > 2<<20 {
				t.Errorf("%s of %s gives %v, and %d bytes:\n%.500s", command, name, err, len(output), output)
			}
		}
	}
}

func TestTheWidestNumbersReadBack(t *testing.T) {
	literal := "-0x7" + strings.Repeat("c3", 100_000)
	text := "func.func @main() -> i1000000 {\n%k = arith.constant " + literal + " : i1000000\nreturn %k : i1000000\n}"
	if output, err := capped(t, fileOf(t, text), "eval"); err != nil || output != literal+" : i1000000\n" {
		t.Errorf("got %v, %.100s", err, output)
	}
}
