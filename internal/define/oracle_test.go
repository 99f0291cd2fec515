package define_test

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
)

var rounds = flag.Int("dialects", 3, "how many generated dialects to compare with mlir-opt")

// author writes a dialect whose constraints are shared at random, and uses of it that are often valid.
type author struct {
	*rand.Rand
	// counts has the variadicities of each op's operands.
	counts [][]string
}

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) constraints(text *strings.Builder) (some func() string) {
	// mlir-opt refuses an any_of over an irdl.any, or over two irdl.parametric of one base.
	var all, choosable []string
	some = func() string { return a.pick(all...) }
	for i := range 3 + a.IntN(4) {
		name := fmt.Sprint("%", i)
		text.WriteString(name + " = ")
		switch kind := a.IntN(7); {
		case kind == 0 && len(choosable) > 0:
			text.WriteString("irdl.any_of(" + a.pick(choosable...) + ", " + a.pick(choosable...) + ")")
			choosable = append(choosable, name)
		case kind == 1 && i > 0:
			text.WriteString("irdl.all_of(" + some() + ", " + some() + ")")
		case kind == 2 && i > 0:
			pair := "irdl.parametric @d::@pair<" + some() + ", " + some() + ">"
			if len(choosable) > 0 {
				pair = strings.Replace(name, "%", "irdl.is none\n%p", 1) + " = " + pair
				pair += "\n%c" + name[1:] + " = irdl.any_of(%p" + name[1:] + ", " + a.pick(choosable...) + ")"
				name = "%c" + name[1:]
			}
			text.WriteString(pair)
		case kind <= 4:
			text.WriteString(a.pick("irdl.is i32", "irdl.is i7", `irdl.base "!builtin.integer"`, `irdl.base "#builtin.type"`, "irdl.base @d::@pair"))
			choosable = append(choosable, name)
		default:
			text.WriteString("irdl.any")
		}
		text.WriteString("\n")
		all = append(all, name)
	}
	return some
}

func (a *author) dialect() string {
	var text strings.Builder
	text.WriteString("irdl.dialect @d {\nirdl.type @pair {\n%a = irdl.any\n%b = irdl.any\nirdl.parameters(a: %a, b: %b)\n}\n")
	for op := range 20 {
		fmt.Fprintf(&text, "irdl.operation @op%d {\n", op)
		some := a.constraints(&text)
		counts := []string{a.pick("single", "optional", "variadic"), a.pick("single", "optional", "variadic")}
		fmt.Fprintf(&text, "irdl.operands(a: %s %s, b: %s %s)\nirdl.results(r: optional %s)\n", counts[0], some(), counts[1], some(), some())
		if op%3 == 0 {
			fmt.Fprintf(&text, "irdl.attributes {\"k\" = %s}\n", some())
		}
		if op%4 == 0 {
			fmt.Fprintf(&text, "%%r = irdl.region(%s) with size 1\nirdl.regions(body: %%r)\n", some())
		}
		text.WriteString("}\n")
		a.counts = append(a.counts, counts)
	}
	return text.String() + "}\n"
}

// use writes one op on one line.
func (a *author) use() string {
	anyType := func() string {
		return a.pick("i32", "i7", "f32", "!d.pair<i32, i32>", "!d.pair<i32, i7>", "!d.pair<i7, 1>")
	}
	usual, op := anyType(), a.IntN(len(a.counts))
	someType := func() string { return a.pick(usual, usual, usual, usual, anyType()) }
	var arguments, operands, types, sizes, attrs []string
	for _, count := range a.counts[op] {
		size := a.IntN(3)
		if count == "single" && a.IntN(10) > 0 {
			size = 1
		}
		for range size {
			operands, types = append(operands, "%x"+strconv.Itoa(len(types)+1)), append(types, someType())
			arguments = append(arguments, operands[len(types)-1]+": "+types[len(types)-1])
		}
		sizes = append(sizes, strconv.Itoa(size))
	}
	if a.IntN(10) > 0 {
		attrs = append(attrs, "operandSegmentSizes = array<i32: "+strings.Join(sizes, ", ")+">", "k = "+a.pick(someType(), someType(), "1"))
	}
	region := ""
	if op%4 == 0 {
		region = a.pick("({})", `({^b(%x: `+someType()+`): "x.end"() : () -> ()})`, `({^b(%x: `+usual+`): "x.end"() : () -> ()})`)
	}
	return fmt.Sprintf(`func.func @f(%s) { "d.op%d"(%s) %s {%s} : (%s) -> (%s) return }`, strings.Join(arguments, ", "),
		op, strings.Join(operands, ", "), region, strings.Join(attrs, ", "), strings.Join(types, ", "), a.pick("", someType()))
}

var errorLine = regexp.MustCompile(`<stdin>:(\d+):\d+: error`)

func TestVerdictsAreThoseOfMLIR(t *testing.T) {
	tool, file := irtest.Tool(t, "mlir-opt-22"), filepath.Join(t.TempDir(), "dialect.mlir")
	accepted, total := 0, 0
	for round := range *rounds {
		a := &author{Rand: rand.New(rand.NewPCG(uint64(round), 0))}
		definitions, uses := a.dialect(), []string{""}
		for range 400 {
			uses = append(uses, a.use())
		}
		if err := os.WriteFile(file, []byte(definitions), 0o666); err != nil {
			t.Fatal(err)
		}
		oracle := exec.CommandContext(t.Context(), tool, "--irdl-file", file, "--split-input-file", "--allow-unregistered-dialect")
		oracle.Stdin = strings.NewReader(strings.Join(uses, "\n// -----\n"))
		output, _ := oracle.CombinedOutput() // it fails, since some uses do
		refused := map[int]bool{}
		for _, match := range errorLine.FindAllSubmatch(output, -1) {
			line, _ := strconv.Atoi(string(match[1]))
			refused[line/2] = true
		}
		// The uses are in another context than the definitions.
		registry, _, err := knowing(definitions).LoadDialects(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for i, use := range uses {
			_, err := check(t, assay.New(assay.Options{Registry: registry, AllowUnregistered: true}), use)
			if total++; err == nil {
				accepted++
			}
			if (err != nil) != refused[i] {
				t.Fatalf("%s\ngives %v, unlike mlir-opt, which prints\n%.300s\nfor\n%s", use, err, output, definitions)
			}
		}
	}
	if t.Logf("%d of %d uses are valid", accepted, total); accepted < total/20 {
		t.Error("that is too few")
	}
}

func TestMLIRReadsWhatAssayAddsAndPrints(t *testing.T) {
	tool, file := irtest.Tool(t, "mlir-opt-22"), filepath.Join(t.TempDir(), "dialect.mlir")
	definitions := definitionsIn(readCase(t, "bits.mlir"))
	m, err := check(t, knowing(definitions), "func.func @f(%x: i8) {\nbits.rotl %x by 3 : i64 : i8\nreturn\n}")
	var generic strings.Builder
	if err == nil {
		err = errors.Join(m.Format(t.Context(), &generic, assay.FormatOptions{Generic: true}), os.WriteFile(file, []byte(definitions), 0o666))
	}
	if err != nil {
		t.Fatal(err)
	}
	oracle := exec.CommandContext(t.Context(), tool, "--irdl-file", file)
	oracle.Stdin = strings.NewReader(generic.String())
	if output, err := oracle.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
