// Package runner recognises declarations of the functions with which programs
// written for mlir-runner print: those of its runner_utils libraries.
package runner

import (
	"slices"
	"strings"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// CInterface is the attribute by which a declaration names the C function _mlir_ciface_NAME.
const CInterface = "llvm.emit_c_interface"

// Action is what a function does.
type Action uint8

// The actions.
const (
	PrintText   Action = iota // Function.Text
	PrintNumber               // its argument
	PrintString               // the bytes from an address up to a zero
	PrintFlops                // a rate, to standard error
	PrintMemRef               // a descriptor and the elements
	PrintShape                // a descriptor
	// Compare counts the elements in which two memrefs differ, and lists the first to standard error.
	Compare
)

// Number is how C sees an argument, or the elements of one.
type Number struct {
	// Type is that of each part, if the number is complex.
	num.Type
	Unsigned, Complex bool
}

// Function is one function of the libraries.
type Function struct {
	Action Action
	Number Number
	Text   string
}

var numbers = map[string]Number{
	"I8": integer(8), "I16": integer(16), "I32": integer(32), "I64": integer(64),
	"Ind": {Type: num.Type{Width: 64}, Unsigned: true},
	"F16": float(num.F16), "BF16": float(num.BF16), "F32": float(num.F32), "F64": float(num.F64),
	"C32": {Type: float(num.F32).Type, Complex: true}, "C64": {Type: float(num.F64).Type, Complex: true},
}

func integer(width int) Number { return Number{Type: num.Type{Width: width}} }

func float(format *num.Format) Number {
	return Number{Type: num.Type{Width: format.Width, Format: format}}
}

// Find returns the function that a func.func stands for. It returns nil unless
// that has no body, and has the name and the signature of one.
func Find(fn *ir.Op) *Function {
	name, _ := fn.SymbolName()
	if !fn.Region(0).Empty() || !strings.HasPrefix(name, "print") && !strings.HasPrefix(name, "verify") {
		return nil
	}
	inputs, results := function.Type(fn).Inputs(), function.Type(fn).Results()
	if suffix, ok := strings.CutPrefix(name, "verifyMemRef"); ok {
		if len(inputs) != 2 || inputs[0] != inputs[1] || len(results) != 1 || numberOf(results[0]) != integer(64) {
			return nil
		}
		return onMemRef(Compare, suffix, inputs[0], unranked)
	}
	if len(results) > 0 || len(inputs) > 1 {
		return nil
	}
	if suffix, ok := strings.CutPrefix(name, "printMemref"); ok && len(inputs) == 1 {
		return memRefPrinter(suffix, inputs[0])
	}
	if fn.Attr(CInterface) != nil { // the rest have no such twin
		return nil
	}
	if len(inputs) == 1 {
		return numberPrinter(name, numberOf(inputs[0]))
	}
	if text, ok := punctuation[name]; ok {
		return &Function{Action: PrintText, Text: text}
	}
	return nil
}

var punctuation = map[string]string{"printOpen": "( ", "printClose": " )", "printComma": ", ", "printNewline": "\n"}

var numberPrinters = map[string]struct {
	action        Action
	passed, shown string
}{
	"printI64": {PrintNumber, "I64", "I64"}, "printU64": {PrintNumber, "I64", "Ind"},
	"printF32": {PrintNumber, "F32", "F32"}, "printF64": {PrintNumber, "F64", "F64"},
	"printF16": {PrintNumber, "I16", "F16"}, "printBF16": {PrintNumber, "I16", "BF16"},
	"printString": {PrintString, "I64", "Ind"}, "printFlops": {PrintFlops, "F64", "F64"},
}

func numberPrinter(name string, passed Number) *Function {
	if p, ok := numberPrinters[name]; ok && numbers[p.passed] == passed {
		return &Function{Action: p.action, Number: numbers[p.shown]}
	}
	return nil
}

const unranked = -1

// memRefPrinter reads what follows "printMemref": F32, ShapeF32, 2dF32 or the like.
func memRefPrinter(suffix string, t ir.Type) *Function {
	halves := []string{"I16", "F16", "BF16"} // which only the plain printer has
	if elem, ok := strings.CutPrefix(suffix, "Shape"); ok && !slices.Contains(halves, elem) {
		return onMemRef(PrintShape, elem, t, unranked)
	}
	for rank, prefix := range []string{"0d", "1d", "2d", "3d", "4d"} {
		if elem, ok := strings.CutPrefix(suffix, prefix); ok && (elem == "F32" || rank == 1 && !slices.Contains(halves, elem)) {
			return onMemRef(PrintMemRef, elem, t, rank)
		}
	}
	return onMemRef(PrintMemRef, suffix, t, unranked)
}

func onMemRef(action Action, elem string, t ir.Type, rank int) *Function {
	number, known := numbers[elem]
	memref, ok := t.(ir.ShapedType) // a tensor is passed as the memref that it is lowered to
	if _, isVector := t.(*ir.VectorType); !known || !ok || isVector || memref.Ranked() != (rank != unranked) || memref.Ranked() && memref.Rank() != rank {
		return nil
	}
	if given := numberOf(memref.Elem()); given.Type != number.Type || given.Complex != number.Complex {
		return nil
	}
	return &Function{Action: action, Number: number}
}

// numberOf takes no notice of signedness, which lowering drops. It gives zero for what is no number.
func numberOf(t ir.Type) Number {
	pair, isComplex := t.(*ir.ComplexType)
	if isComplex {
		t = pair.Elem()
	}
	part, _ := ir.NumType(t)
	return Number{Type: part, Complex: isComplex}
}
