package fail

import (
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// fail.panic %error traceback(%frames) : i32 -> (f32)
func parsePanic(p *syntax.Parser, op *syntax.Draft) {
	op.AddOperands(0, p.Operand())
	if p.Accept("traceback") {
		p.Expect("(")
		op.AddOperands(1, p.Operand())
		op.AddOperandTypes(1, Traceback(p.Context()))
		p.Expect(")")
	}
	p.AttrDict(op)
	p.Expect(":")
	op.AddOperandTypes(0, p.Type())
	op.AddResultTypes(0, p.ArrowTypes()...)
}

func printPanic(w *syntax.Printer, op *ir.Op) {
	if w.Text(" ").Value(op.Operand(0)); op.NumOperands() > 1 {
		w.Text(" traceback(").Value(op.Operand(1)).Text(")")
	}
	w.AttrDict(op).Text(" : ").Type(op.Operand(0).Type()).ArrowResults(op)
}

// fail.try -> (f32) { ... } catch (%error: i32) traceback(%frames) { ... } catch { ... }
func parseTry(p *syntax.Parser, op *syntax.Draft) {
	op.AddResultTypes(0, p.ArrowTypes()...)
	p.Region(op)
	for p.Expect("catch"); ; {
		var args []syntax.Argument
		if p.Accept("(") {
			args = append(args, p.TypedArgument())
			p.Expect(")")
		}
		if p.Accept("traceback") {
			p.Expect("(")
			frames := p.Argument()
			frames.Type = Traceback(p.Context())
			args = append(args, frames)
			p.Expect(")")
		}
		if p.Region(op, args...); !p.Accept("catch") {
			break
		}
	}
	p.AttrDict(op)
}

func printTry(w *syntax.Printer, op *ir.Op) {
	w.ArrowResults(op).Text(" ").Region(op.Region(0))
	for _, handler := range op.Regions()[1:] {
		caught, traceback := HandlerArgs(handler)
		if w.Text(" catch "); caught != nil {
			w.Text("(").Argument(caught).Text(") ")
		}
		if traceback != nil {
			w.Text("traceback(").Value(traceback).Text(") ")
		}
		w.Body(handler)
	}
	w.AttrDict(op)
}
