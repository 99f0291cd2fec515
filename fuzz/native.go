package fuzz

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/assay/assay"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/builtin"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/clang"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/internal/shell"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A route compiles programs. Starting clang and the linker costs more than a program does,
// so it puts many in one executable, which runs the one that its count of arguments picks.
type route struct {
	clang, level string
	fold         bool
	timeFor      func(program string) time.Duration
}

func (r route) property() property {
	return property{name: "native" + r.level, foreign: true, check: func(ctx context.Context, s *subject) error {
		verdicts, err := r.checkAll(ctx, []*subject{s})
		if err != nil {
			return err
		}
		return verdicts[0]
	}}
}

// checkAll returns a verdict on each subject, or an error that is not known to be any one's.
func (r route) checkAll(ctx context.Context, subjects []*subject) ([]error, error) {
	llvmIR, outputs, err := r.emit(ctx, subjects)
	if err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "assay-fuzz")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	executable := filepath.Join(folder, "program")
	err = within(ctx, r.timeFor(subjects[0].module.Source())*time.Duration(len(subjects)), func(ctx context.Context) error {
		args := append(clang.For(subjects[0].module.Target()), r.level, "-w", "-fno-crash-diagnostics", "-x", "ir", "-", "-lm", "-o", executable)
		result, err := shell.Run(ctx, llvmIR, r.clang, args...)
		if err == nil && result.Status != 0 {
			return complaint("clang "+r.level, result)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	verdicts := make([]error, len(subjects))
	for i := range subjects {
		verdicts[i] = within(ctx, r.timeFor(subjects[i].module.Source()), func(ctx context.Context) error {
			result, err := shell.Run(ctx, "", executable, slices.Repeat([]string{"next"}, i)...)
			if err != nil {
				return err
			} else if result.Status != 0 {
				// A miscompiled program crashes, exits or prints nonsense by chance, so shrinking must take those for one failure.
				return failf(wrongResult, "%v", complaint("compiled at "+r.level+", the program", result))
			}
			unsigned := strings.NewReplacer("-nan", "nan")
			want := behaviour{output: unsigned.Replace(outputs[i])}
			return want.compare(behaviour{output: unsigned.Replace(result.Stdout)}, "compiled at "+r.level)
		})
	}
	return verdicts, nil
}

// emit returns the LLVM IR of the executable, and what each program must print, its results last.
func (r route) emit(ctx context.Context, subjects []*subject) (llvmIR string, outputs []string, err error) {
	c := assay.New(subjects[0].options)
	b := ir.NewBuilder(c.IR())
	whole := builtin.NewModule(b)
	body := b.Point().Block
	declared := map[string]bool{}
	var starts []string
	for i, s := range subjects {
		m, output, err := r.prepare(ctx, c, s)
		if err != nil {
			return "", nil, err
		}
		prefix := fmt.Sprintf("p%d.", i)
		outputs, starts = append(outputs, output), append(starts, prefix+start)
		moveInto(c.IR(), body, m.Op(), prefix, declared)
	}
	dispatch(b, starts)
	var text strings.Builder
	err = c.Adopt("programs", whole).Emit(ctx, &text, assay.EmitOptions{NoFold: true})
	return text.String(), outputs, blame(err, refused, "emitting")
}

// start names the function that calls @main and prints its results.
const start = "fuzz.start"

func (r route) prepare(ctx context.Context, c *assay.Context, s *subject) (*assay.Module, string, error) {
	m, err := c.Parse(ctx, "program.mlir", s.module.Source())
	if err == nil && r.fold {
		err = m.Fold(ctx)
	}
	var main *ir.Op
	if err == nil {
		main, err = function.Entry(m.Op(), entry)
	}
	if err != nil {
		return nil, "", blame(err, refused, "folding")
	}
	b := ir.NewBuilder(c.IR())
	b.AtEnd(main.Block())
	function.New(b, start, nil, nil)
	for _, result := range call(b, entry, function.Type(main).Results()).Results() {
		b.Op(vector.Print, result)
	}
	b.Op(function.Return)
	want, err := run(ctx, m, start, assay.Limits{})
	if err == nil {
		err = m.Lower(ctx, "")
	}
	return m, want.output, blame(err, refused, "preparing to compile")
}

func call(b *ir.Builder, name string, results []ir.Type) *ir.Op {
	return b.Build(function.Call, &ir.Spec{Results: results, Properties: []ir.Attr{b.Context().SymbolRefAttr(name)}})
}

// moveInto empties a module into body, with a prefix on each symbol. Functions without a body keep their names, and come once.
func moveInto(c *ir.Context, body *ir.Block, module *ir.Op, prefix string, declared map[string]bool) {
	renamed := map[string]string{}
	for op := range module.Children() {
		name, _ := op.SymbolName()
		if op.Def() == function.Func && op.Region(0).Empty() {
			if declared[name] {
				op.Erase()
			}
			declared[name] = true
		} else if i := op.Def().PropertyIndex(ir.SymbolNameAttr); i >= 0 {
			renamed[name] = prefix + name
			op.SetProperty(i, c.StringAttr(prefix+name))
		}
	}
	renamer := mention.NewRenamer(c, renamed)
	for op := range module.Walk() {
		renamer.Op(op)
	}
	for op := range module.Children() {
		op.MoveTo(body, nil)
	}
}

// dispatch builds the C main, which calls the nth function if it is given n arguments.
func dispatch(b *ir.Builder, functions []string) {
	main, args := function.New(b, "main", []ir.Type{ir.I32}, []ir.Type{ir.I32})
	counts, cases := make([]num.Value, len(functions)), make([]cf.Target, len(functions))
	for i, name := range functions {
		counts[i], cases[i] = num.Word(uint64(i+1)), cf.To(b.NewBlock(main.Region(0)))
		b.AtEnd(cases[i].Block)
		call(b, name, nil)
		b.Op(function.Return, arith.Int(b, ir.I32, 0))
	}
	b.AtEnd(main.Region(0).Entry())
	cf.Select(b, args[0], cases[0], counts, cases)
}
