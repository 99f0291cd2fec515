package emit

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/internal/emit/llvm"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// target is where the jumps to a block arrive.
type target struct {
	block llvm.Block
	// merges is set if the arguments are phis, and not just what the only jump passes.
	merges bool
	// from is the block that the latest jump left.
	from *llvm.Block
}

func (f *body) prepareTargets() {
	f.targets = make([]target, len(f.flow.Order))
	for rank, block := range f.flow.Order {
		to := &f.targets[rank]
		to.merges = len(f.flow.Predecessors(block)) > 1
		for _, arg := range block.Args() {
			if to.merges {
				f.setEach(arg, func(_ int, p *part) llvm.Value { return llvm.NewPhi(&to.block, p.typ) })
			}
		}
	}
}

// jump passes an edge's operands, and returns the block for the terminator to name.
// An edge that is never taken gets a bridge that nothing leads to.
func (f *body) jump(op *ir.Op, edge ir.Edge, taken bool) *llvm.Block {
	to, args := &f.targets[f.flow.Rank(edge.To)], edge.To.Args()
	from, named := f.Current(), &to.block
	// A phi tells edges apart only by the block that they leave.
	if !taken || to.from == from && len(args) > 0 {
		from = f.Bridge(named)
		named = from
	}
	to.from = f.Current()
	phis := to.block.Insts // they come first, in the order of the arguments
	for i, arg := range args {
		passed := f.operand(op, edge.Operands.Start+i)
		if !to.merges {
			f.set(arg, passed...)
			continue
		}
		for j := range f.parts(arg) {
			if f.layoutOf(arg.Type()).parts[j].fixed == nil {
				llvm.Feed(phis[0].(*llvm.Phi), passed[j], from)
				phis = phis[1:]
			}
		}
	}
	return named
}

func (f *body) branch(op *ir.Op) {
	if op.Def() == cf.Switch {
		f.switchOn(op)
		return
	}
	var to [2]*llvm.Block
	for i, edge := range op.Edges() {
		to[i] = f.jump(op, edge, true)
	}
	if op.Def() == cf.Br {
		f.Br(to[0])
	} else {
		f.CondBr(f.scalar(op, 0), to[0], to[1])
	}
}

func (f *body) switchOn(op *ir.Op) {
	flag, values := f.number(op, 0), cf.CaseValues(op)
	var otherwise *llvm.Block
	var cases []*llvm.Case
	seen := map[string]bool{} // MLIR allows a value twice, and the first wins
	for i, edge := range op.Edges() {
		if i == 0 {
			otherwise = f.jump(op, edge, true)
			continue
		}
		value := &llvm.Number{Of: flag.Type(), Bits: values[i-1]}
		key := value.Ident()
		if to := f.jump(op, edge, !seen[key]); !seen[key] {
			cases, seen[key] = append(cases, &llvm.Case{X: value, Target: to}), true
		}
	}
	f.Switch(flag, otherwise, cases)
}

func (f *body) assert(op *ir.Op) {
	line := cf.Message(op) + "\n"
	f.If(f.Is(f.scalar(op, 0), num.EQ, 0), func() {
		f.Call(f.failure(), f.cString(line), f.index(int64(len(line))))
		f.Unreachable()
	})
}

// failure returns the helper that ends the program with a message, given by its address and length.
func (w *worker) failure() *llvm.Callee {
	return w.helper("fail", types.NewFunc(types.Void, llvm.Ptr, w.indexType), func(f *body, _ *llvm.Callee, args []llvm.Value) {
		f.Func.FuncAttrs = append(f.Func.FuncAttrs, enum.FuncAttrCold, enum.FuncAttrNoReturn)
		f.complain(args[0], args[1])
		f.invoke("abort", types.Void)
		f.Unreachable()
	})
}

// complain writes to standard error, after all that has been printed.
func (f *body) complain(text, length llvm.Value) {
	const standardError = 2
	f.invoke("fflush", types.I32, llvm.Zero(llvm.Ptr))
	f.invoke("write", f.indexType, llvm.Int(types.I32, standardError), text, length)
}
