package llvm

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/types"

	"github.com/assay/assay/num"
)

// Global is a global variable. Its symbol gives the name and the address space.
type Global = ir.Global

// AppendGlobal appends the line that defines or declares g as symbol, with an alignment unless that is 0.
func AppendGlobal(dst []byte, symbol *Literal, g *Global, align int64) []byte {
	g.AddrSpace, g.Align = types.AddrSpace(symbol.of.(Pointer)), ir.Align(align)
	line := strings.TrimPrefix(g.LLString(), g.Ident())
	dst = slices.Grow(dst, len(symbol.text)+len(line)+len("\n\n"))
	return append(append(append(dst, symbol.text...), line...), '\n')
}

// usualLine is a little above the mean length of an instruction.
const usualLine = 44

// AppendText appends the function, all of whose blocks must be ended. Call it once.
func (b *Builder) AppendText(dst []byte) []byte {
	fn, w := b.Func, &writer{dst}
	if len(b.slots) > 0 {
		fn.Blocks[0].Insts = slices.Concat(b.slots, fn.Blocks[0].Insts)
	}
	if err := fn.AssignIDs(); err != nil {
		panic(err)
	}
	if len(fn.Blocks) == 0 {
		return w.text("declare").header(fn, b.symbol).text("\n").buf
	}
	lines := 1
	for _, block := range fn.Blocks {
		lines += len(block.Insts) + 1
	}
	w.buf = slices.Grow(w.buf, lines*usualLine)
	if w.text("define").header(fn, b.symbol); b.subprogram != NoNode {
		w.text(" !dbg !").int(int64(b.subprogram))
	}
	w.text(" {\n")
	places, first := cursor{marks: b.marks}, -len(b.slots)
	for _, block := range fn.Blocks {
		w.int(block.LocalID).text(":\n")
		for i, inst := range block.Insts {
			w.text("\t").instruction(inst).endLine(places.at(block, first+i))
		}
		w.text("\t").terminator(block.Term).endLine(places.at(block, first+len(block.Insts)))
		first = 0
	}
	return w.text("}\n").buf
}

// writer prints the common instructions exactly as llir does, but without
// allocating, and leaves the others to llir.
type writer struct{ buf []byte }

func (w *writer) text(s string) *writer {
	w.buf = append(w.buf, s...)
	return w
}

func (w *writer) endLine(place Node) {
	if place != NoNode {
		w.text(", !dbg !").int(int64(place))
	}
	w.text("\n")
}

func (w *writer) int(n int64) *writer {
	w.buf = strconv.AppendInt(w.buf, n, 10)
	return w
}

func (w *writer) typ(t Type) *writer {
	switch t := t.(type) {
	case *types.IntType:
		return w.text("i").int(int64(t.BitSize))
	case *types.FloatType:
		return w.text(t.Kind.String())
	default:
		return w.text(t.String())
	}
}

func (w *writer) ident(v Value) *writer {
	switch v := v.(type) {
	case *Number:
		w.buf = v.appendIdent(w.buf)
		return w
	case interface{ ID() int64 }:
		return w.text("%").int(v.ID())
	default:
		return w.text(v.Ident())
	}
}

func (w *writer) value(v Value) *writer {
	if arg, ok := v.(*ir.Arg); ok {
		return words(w.typ(v.Type()), arg.Attrs).text(" ").ident(arg.Value)
	}
	return w.typ(v.Type()).text(" ").ident(v)
}

func (w *writer) values(list []Value) *writer {
	for i, v := range list {
		w.comma(i).value(v)
	}
	return w
}

func (w *writer) comma(place int) *writer {
	if place > 0 {
		w.text(", ")
	}
	return w
}

// words writes each of list after a space.
func words[S fmt.Stringer](w *writer, list []S) *writer {
	for _, word := range list {
		w.text(" ").text(word.String())
	}
	return w
}

func (w *writer) header(fn *ir.Func, symbol Value) *writer {
	if fn.Linkage != 0 {
		w.text(" ").text(fn.Linkage.String())
	}
	words(w, fn.ReturnAttrs).text(" ").typ(fn.Sig.RetType).text(" ").ident(symbol).text("(")
	for i, param := range fn.Params {
		if words(w.comma(i).typ(param.Typ), param.Attrs); len(fn.Blocks) > 0 {
			w.text(" ").ident(param)
		}
	}
	if fn.Sig.Variadic {
		w.comma(len(fn.Params)).text("...")
	}
	return words(w.text(")"), fn.FuncAttrs)
}

func (w *writer) define(id int64, opcode string) *writer {
	return w.text("%").int(id).text(" = ").text(opcode)
}

func (w *writer) pair(x, y Value) *writer { return w.text(" ").value(x).text(", ").ident(y) }

func (w *writer) exact(exact bool) *writer {
	if exact {
		w.text(" exact")
	}
	return w
}

func (w *writer) instruction(inst ir.Instruction) *writer {
	switch i := inst.(type) {
	case *ir.InstAdd:
		return words(w.define(i.LocalID, "add"), i.OverflowFlags).pair(i.X, i.Y)
	case *ir.InstSub:
		return words(w.define(i.LocalID, "sub"), i.OverflowFlags).pair(i.X, i.Y)
	case *ir.InstMul:
		return words(w.define(i.LocalID, "mul"), i.OverflowFlags).pair(i.X, i.Y)
	case *ir.InstShl:
		return words(w.define(i.LocalID, "shl"), i.OverflowFlags).pair(i.X, i.Y)
	case *ir.InstSDiv:
		return w.define(i.LocalID, "sdiv").exact(i.Exact).pair(i.X, i.Y)
	case *ir.InstUDiv:
		return w.define(i.LocalID, "udiv").exact(i.Exact).pair(i.X, i.Y)
	case *ir.InstAShr:
		return w.define(i.LocalID, "ashr").exact(i.Exact).pair(i.X, i.Y)
	case *ir.InstLShr:
		return w.define(i.LocalID, "lshr").exact(i.Exact).pair(i.X, i.Y)
	case *ir.InstSRem:
		return w.define(i.LocalID, "srem").pair(i.X, i.Y)
	case *ir.InstURem:
		return w.define(i.LocalID, "urem").pair(i.X, i.Y)
	case *ir.InstAnd:
		return w.define(i.LocalID, "and").pair(i.X, i.Y)
	case *ir.InstOr:
		return w.define(i.LocalID, "or").pair(i.X, i.Y)
	case *ir.InstXor:
		return w.define(i.LocalID, "xor").pair(i.X, i.Y)
	case *ir.InstFAdd:
		return words(w.define(i.LocalID, "fadd"), i.FastMathFlags).pair(i.X, i.Y)
	case *ir.InstFSub:
		return words(w.define(i.LocalID, "fsub"), i.FastMathFlags).pair(i.X, i.Y)
	case *ir.InstFMul:
		return words(w.define(i.LocalID, "fmul"), i.FastMathFlags).pair(i.X, i.Y)
	case *ir.InstFDiv:
		return words(w.define(i.LocalID, "fdiv"), i.FastMathFlags).pair(i.X, i.Y)
	case *ir.InstICmp:
		return w.define(i.LocalID, "icmp ").text(i.Pred.String()).pair(i.X, i.Y)
	case *ir.InstFCmp:
		return words(w.define(i.LocalID, "fcmp"), i.FastMathFlags).text(" ").text(i.Pred.String()).pair(i.X, i.Y)
	case *ir.InstSelect:
		return w.define(i.LocalID, "select ").value(i.Cond).text(", ").value(i.ValueTrue).text(", ").value(i.ValueFalse)
	case *ir.InstPhi:
		return w.phi(i)
	case *ir.InstCall:
		return w.call(i)
	case *ir.InstGetElementPtr:
		if i.InBounds {
			return w.define(i.LocalID, "getelementptr inbounds ").typ(i.ElemType).text(", ").value(i.Src).text(", ").values(i.Indices)
		}
	case *ir.InstLoad:
		if !i.Atomic {
			return w.define(i.LocalID, "load ").typ(i.ElemType).text(", ").value(i.Src).text(", align ").int(int64(i.Align))
		}
	case *ir.InstStore:
		return w.text("store ").value(i.Src).text(", ").value(i.Dst).text(", align ").int(int64(i.Align))
	case *flaggedCast:
		return w.conversion(i.local, i.flags)
	}
	return w.conversion(inst, 0)
}

// conversion writes a cast, or else any instruction that has no faster way.
func (w *writer) conversion(inst ir.Instruction, flags num.Flags) *writer {
	switch i := inst.(type) {
	case *ir.InstSExt:
		return w.define(i.LocalID, "sext").cast(i.From, i.To)
	case *ir.InstZExt:
		return w.define(i.LocalID, "zext").cast(i.From, i.To)
	case *ir.InstTrunc:
		return words(w.define(i.LocalID, "trunc"), overflowFlags(flags)).cast(i.From, i.To)
	case *ir.InstFPExt:
		return words(w.define(i.LocalID, "fpext"), fastMathFlags(flags)).cast(i.From, i.To)
	case *ir.InstFPTrunc:
		return words(w.define(i.LocalID, "fptrunc"), fastMathFlags(flags)).cast(i.From, i.To)
	case *ir.InstSIToFP:
		return w.define(i.LocalID, "sitofp").cast(i.From, i.To)
	case *ir.InstFPToSI:
		return w.define(i.LocalID, "fptosi").cast(i.From, i.To)
	case *ir.InstBitCast:
		return w.define(i.LocalID, "bitcast").cast(i.From, i.To)
	default:
		return w.text(inst.LLString())
	}
}

func (w *writer) cast(x Value, to Type) *writer { return w.text(" ").value(x).text(" to ").typ(to) }

func (w *writer) phi(phi *Phi) *writer {
	w.define(phi.LocalID, "phi ").typ(phi.Typ).text(" ")
	for i, incoming := range phi.Incs {
		w.comma(i).text("[ ").ident(incoming.X).text(", ").ident(incoming.Pred).text(" ]")
	}
	return w
}

func (w *writer) call(call *ir.InstCall) *writer {
	if !types.IsVoid(call.Typ) {
		w.define(call.LocalID, "")
	}
	shown := call.Typ
	if signature := call.Sig(); signature.Variadic {
		shown = signature
	}
	words(words(w.text("call"), call.FastMathFlags), call.ReturnAttrs)
	return w.text(" ").typ(shown).text(" ").ident(call.Callee).text("(").values(call.Args).text(")")
}

func (w *writer) terminator(term ir.Terminator) *writer {
	switch t := term.(type) {
	case *ir.TermBr:
		return w.text("br label ").ident(t.Target)
	case *ir.TermCondBr:
		return w.text("br ").value(t.Cond).text(", label ").ident(t.TargetTrue).text(", label ").ident(t.TargetFalse)
	default:
		return w.text(term.LLString())
	}
}
