package affine

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/vector"
	"github.com/assay/assay/internal/extent"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

var (
	ranked   = ir.TypeOf("a ranked memref", (*ir.MemRefType).Ranked)
	withRank = ir.TypeOf("a vector whose rank is not 0", func(t *ir.VectorType) bool { return t.Rank() > 0 })

	read    = ir.Slot{Name: "memref", Type: ranked, Effects: ir.Reads}
	written = ir.Slot{Name: "memref", Type: ranked, Effects: ir.Writes}

	accessSyntax = []ir.Implementation{syntax.Custom(parseAccess, printAccess)}
)

// access completes the definition of an op whose last operands index a memref.
func access(def *ir.OpDef) *ir.OpDef {
	def.Operands, def.Properties = append(def.Operands, extent.Indices("indices")), append(def.Properties, theMap)
	def.Sources, def.Simplify = dimsAndSymbols, simplifyAccess
	return ir.Define(def)
}

// Load is affine.load.
var Load = access(&ir.OpDef{
	Name:       "affine.load",
	Doc:        "Reads the element that a map indexes.",
	Operands:   []ir.Slot{read},
	Results:    []ir.Slot{{Name: "result"}},
	Effects:    ir.Reads,
	Trace:      ir.Gives(ir.StoredMemory),
	Verify:     verifyAccess,
	Expand:     expandAccess(memref.Load),
	Interfaces: accessSyntax,
})

// Store is affine.store.
var Store = access(&ir.OpDef{
	Name:       "affine.store",
	Doc:        "Writes the element that a map indexes.",
	Operands:   []ir.Slot{{Name: "value"}, written},
	Effects:    ir.Writes,
	Verify:     verifyAccess,
	Expand:     expandAccess(memref.Store),
	Interfaces: accessSyntax,
})

// VectorLoad is affine.vector_load.
var VectorLoad = access(&ir.OpDef{
	Name:       "affine.vector_load",
	Doc:        "Reads a vector that starts at the element that a map indexes.",
	Operands:   []ir.Slot{read},
	Results:    []ir.Slot{{Name: "result", Type: withRank}},
	Effects:    ir.Reads,
	Verify:     verifyAccess,
	Expand:     expandAccess(vector.Load),
	Interfaces: accessSyntax,
})

// VectorStore is affine.vector_store.
var VectorStore = access(&ir.OpDef{
	Name:       "affine.vector_store",
	Doc:        "Writes a vector that starts at the element that a map indexes.",
	Operands:   []ir.Slot{{Name: "value", Type: withRank}, written},
	Effects:    ir.Writes,
	Verify:     verifyAccess,
	Expand:     expandAccess(vector.Store),
	Interfaces: accessSyntax,
})

// Prefetch is affine.prefetch.
var Prefetch = access(&ir.OpDef{
	Name:       prefetchName,
	Doc:        "Hints that the element that a map indexes will soon be read or written.",
	Operands:   []ir.Slot{read},
	Properties: slices.Clip(memref.Prefetch.Properties),
	Effects:    memref.Prefetch.Effects,
	Verify:     verifyIndices,
	Expand:     memref.Prefetch.Expand,
	Interfaces: []ir.Implementation{syntax.Custom(parsePrefetch, printPrefetch)},
})

// moved returns the slot of what a load gives or a store takes.
func moved(def *ir.OpDef) *ir.Slot {
	if len(def.Results) > 0 {
		return &def.Results[0]
	}
	return &def.Operands[0]
}

// movesVector tells the vector accesses from the others, whose slot allows any type.
func movesVector(def *ir.OpDef) bool { return moved(def).Type.Test != nil }

func movedType(op *ir.Op) ir.Type {
	if op.NumResults() > 0 {
		return op.Result(0).Type()
	}
	return op.Operand(0).Type()
}

func memRefType(access *ir.Op) *ir.MemRefType {
	return access.Operand(indexSpan(access).Start - 1).Type().(*ir.MemRefType)
}

func verifyIndices(_ *ir.Context, op *ir.Op) error {
	m := accessMap(op)
	if t := memRefType(op); len(m.Results()) != t.Rank() {
		return op.Errorf(diag.InvalidOp, "the number of indices of %s is %d, but %v needs %d", op.Name(), len(m.Results()), t, t.Rank())
	}
	return verifyInputs(op, m, indexSpan(op).Len())
}

func verifyAccess(c *ir.Context, op *ir.Op) error {
	t, elem := memRefType(op), movedType(op)
	if movesVector(op.Def()) {
		elem = ir.ElementType(elem)
	}
	if elem != t.Elem() {
		return op.Errorf(diag.TypeMismatch, "%s moves %v, but the elements of %v are %v", op.Name(), movedType(op), t, t.Elem())
	}
	return verifyIndices(c, op)
}

// parseElement reads %m[%i + 1, symbol(%n)].
func parseElement(p *syntax.Parser) (memref syntax.Operand, m *ir.AffineMapAttr, operands []syntax.Operand) {
	memref = p.Operand()
	values := p.AffineValues()
	values.List("[]")
	m, operands = values.Map()
	return memref, m, operands
}

func parseIndexed(p *syntax.Parser, op *syntax.Draft) {
	source, m, operands := parseElement(p)
	last := len(op.Def().Operands) - 1
	op.AddOperands(last-1, source)
	op.AddOperands(last, operands...)
	op.SetProperty(len(op.Def().Properties)-1, m)
}

func printElement(w *syntax.Printer, element Access) *syntax.Printer {
	declineUnlessSpelled(w, element.Indices)
	m := element.Indices.Map
	return w.Text(" ").Value(element.MemRef).Text("[").AffineList(m.Results(), m.NumDims(), element.Indices.Operands).Text("]")
}

func parseType(p *syntax.Parser, op *syntax.Draft, want *ir.TypeConstraint) ir.Type {
	pos, t := p.Pos(), p.Type()
	if !want.Allows(t) {
		p.Fail(pos, "%s has %v here, but needs %s", op.Def().Name, t, want.Doc)
	}
	return t
}

func parseAccess(p *syntax.Parser, op *syntax.Draft) {
	def := op.Def()
	loads := len(def.Results) > 0
	if !loads {
		op.AddOperands(0, p.Operand())
		p.Expect(",")
	}
	parseIndexed(p, op)
	parseAttrs(p, op)
	p.Expect(":")
	t := parseType(p, op, &ranked)
	op.AddOperandTypes(len(def.Operands)-2, t)
	if t = t.(*ir.MemRefType).Elem(); movesVector(def) {
		p.Expect(",")
		t = parseType(p, op, &withRank)
	}
	if loads {
		op.AddResultTypes(0, t)
	} else {
		op.AddOperandTypes(0, t)
	}
}

func printAccess(w *syntax.Printer, op *ir.Op) {
	if op.NumResults() == 0 {
		w.Text(" ").Value(op.Operand(0)).Text(",")
	}
	if printElement(w, AccessOf(op)).AttrDict(op, theMap.Name).Text(" : ").Type(memRefType(op)); movesVector(op.Def()) {
		w.Text(", ").Type(movedType(op))
	}
}

func parsePrefetch(p *syntax.Parser, op *syntax.Draft) {
	parseIndexed(p, op)
	memref.ParsePrefetchHints(p, op)
}

func printPrefetch(w *syntax.Printer, op *ir.Op) {
	memref.PrintPrefetchHints(printElement(w, AccessOf(op)), op, theMap.Name)
}

func expandAccess(plain *ir.OpDef) func(*ir.Expansion, *ir.Op) bool {
	return func(x *ir.Expansion, op *ir.Op) bool {
		if movesVector(op.Def()) && vector.CheckContiguous(op, memRefType(op), movedType(op).(*ir.VectorType)) != nil {
			return false
		}
		operands := append(op.OperandsIn(ir.Span{End: indexSpan(op).Start}), calculator{x}.results(AccessOf(op).Indices)...)
		x.Replace(op, x.Build(plain, &ir.Spec{Operands: operands, Results: ir.TypesOf(op.Results())}).Results()...)
		return true
	}
}

func simplifyAccess(r *ir.Rewriter, op *ir.Op) bool {
	first := indexSpan(op).Start
	tidy, changed := tidied(r.Context(), op, AccessOf(op).Indices)
	if !changed {
		return memref.BypassCast(op.Use(first - 1))
	}
	op.SetProperty(len(op.Def().Properties)-1, tidy.Map)
	r.SetOperands(op, append(op.OperandsIn(ir.Span{End: first}), tidy.Operands...))
	return true
}
