package affine

import (
	"slices"

	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

// parseProperty reads the attribute that is op's first property.
func parseProperty(p *syntax.Parser, op *syntax.Draft) ir.Attr {
	pos, attr := p.Pos(), p.Attr()
	if kind := &op.Def().Properties[0].Kind; !kind.Allows(attr) {
		p.Fail(pos, "%s has %v here, but needs %s", op.Def().Name, attr, kind.Doc)
	}
	op.SetProperty(0, attr)
	return attr
}

// parseAttrs reads the dictionary of an op whose properties are all spelled out elsewhere.
func parseAttrs(p *syntax.Parser, op *syntax.Draft) {
	for _, entry := range p.AttrDict(op) {
		if op.Def().PropertyIndex(entry.Name) >= 0 {
			p.Fail(op.Pos(), "%s has %q in its dictionary, but its own syntax already gives that", op.Def().Name, entry.Name)
		}
	}
}

// parseOperands reads (dimensions)[symbols] into an empty slot, and counts the dimensions.
func parseOperands(p *syntax.Parser, op *syntax.Draft, slot int) int {
	op.AddOperands(slot, p.Resolve(p.Context().Index(), p.OperandsIn("()")...)...)
	dims := op.NumOperands(slot)
	if p.At("[") {
		op.AddOperands(slot, p.Resolve(p.Context().Index(), p.OperandsIn("[]")...)...)
	}
	return dims
}

// parseInputs is parseOperands for lists that must fit a map or set.
func parseInputs(p *syntax.Parser, op *syntax.Draft, slot int, of inputs) {
	if dims := parseOperands(p, op, slot); dims != of.NumDims() || op.NumOperands(slot) != numInputs(of) {
		p.Fail(op.Pos(), "%s has %d values in (...) and %d in [...], but %v takes %d and %d",
			op.Def().Name, dims, op.NumOperands(slot)-dims, of, of.NumDims(), of.NumSymbols())
	}
}

func printInputs(w *syntax.Printer, op *ir.Op, span ir.Span, dims int) *syntax.Printer {
	symbols := ir.Span{Start: span.Start + dims, End: span.End}
	if w.Text("(").Operands(op, ir.Span{Start: span.Start, End: symbols.Start}).Text(")"); symbols.Len() > 0 {
		w.Text("[").Operands(op, symbols).Text("]")
	}
	return w
}

// declineUnlessSpelled declines a map that would read back as another from its results alone.
func declineUnlessSpelled(w *syntax.Printer, a Applied) {
	dims := a.Map.NumDims()
	if !usesInOrder(a.Map) || repeats(a.Operands[:dims]) || repeats(a.Operands[dims:]) {
		w.Decline()
	}
}

func parseApply(p *syntax.Parser, op *syntax.Draft) {
	m := parseProperty(p, op).(*ir.AffineMapAttr)
	parseInputs(p, op, 0, m)
	parseAttrs(p, op)
	op.AddResultTypes(0, p.Context().Index())
}

func parseExtreme(p *syntax.Parser, op *syntax.Draft) {
	parseProperty(p, op)
	parseOperands(p, op, 0)
	parseAttrs(p, op)
	op.AddResultTypes(0, p.Context().Index())
}

func printApply(w *syntax.Printer, op *ir.Op) {
	m := mapAt(op, 0)
	printInputs(w.Text(" ").Attr(m), op, op.OperandSpan(0), m.NumDims()).AttrDict(op, theMap.Name)
}

func parseIf(p *syntax.Parser, op *syntax.Draft) {
	parseInputs(p, op, 0, parseProperty(p, op).(*ir.IntegerSetAttr))
	op.AddResultTypes(0, p.ArrowTypes()...)
	if p.Region(op); p.Accept("else") {
		p.Region(op)
	}
	parseAttrs(p, op)
}

func printIf(w *syntax.Printer, op *ir.Op) {
	set := ConditionOf(op)
	printInputs(w.Text(" ").Attr(set), op, op.OperandSpan(0), set.NumDims()).ArrowTypes(ir.TypesOf(op.Results())).Text(" ").Region(op.Region(0))
	if otherwise := op.Region(1); !otherwise.Empty() {
		w.Text(" else ").Region(otherwise)
	}
	w.AttrDict(op, "condition")
}

// parseBound reads a number, a value, or a map with its operands. keyword says which of several results counts.
func parseBound(p *syntax.Parser, op *syntax.Draft, bound int, keyword string) {
	c, chooses := p.Context(), p.Accept(keyword)
	if p.AtOperand() {
		op.AddOperands(bound, p.Resolve(p.Context().Index(), p.Operand())...)
		op.SetProperty(bound, c.AffineMapAttr(0, 1, []*ir.AffineExpr{c.AffineSymbol(0)}))
		return
	}
	pos := p.Pos()
	switch attr := p.AttrOfType(p.Context().Index()).(type) {
	case *ir.IntegerAttr:
		op.SetProperty(bound, c.AffineMapAttr(0, 0, []*ir.AffineExpr{c.AffineConstant(attr.Int64())}))
	case *ir.AffineMapAttr:
		if parseInputs(p, op, bound, attr); len(attr.Results()) > 1 && !chooses {
			p.Fail(pos, "this bound has several results, so it needs '%s' ahead of it", keyword)
		}
		op.SetProperty(bound, attr)
	default:
		p.Fail(op.Pos(), "a bound of affine.for is %v, but must be an integer, a value or an affine map", attr)
	}
}

func printBound(w *syntax.Printer, op *ir.Op, bound int, keyword string) {
	m, span := mapAt(op, bound), op.OperandSpan(bound)
	switch first := m.Results()[0]; {
	case span.Len() != numInputs(m):
		w.Decline()
	case len(m.Results()) > 1:
		printInputs(w.Text(keyword).Attr(m), op, span, m.NumDims())
	case span.Len() == 0 && first.Kind() == ir.AffineConstant:
		w.Int(first.Value())
	case span.Len() == 1 && first.Kind() == ir.AffineSymbol:
		w.Operands(op, span)
	default:
		printInputs(w.Attr(m), op, span, m.NumDims())
	}
}

func parseFor(p *syntax.Parser, op *syntax.Draft) {
	args := append(make([]syntax.Argument, 0, 4), p.Argument())
	args[0].Type = p.Context().Index()
	p.Expect("=")
	parseBound(p, op, forLower, "max")
	p.Expect("to")
	parseBound(p, op, forUpper, "min")
	if p.Accept("step") {
		pos, step := p.Pos(), p.AttrOfType(p.Context().Index())
		if n, ok := step.(*ir.IntegerAttr); !ok || n.Int64() < 0 {
			p.Fail(pos, "the step of affine.for is %v, but must be a positive integer", step)
		}
		op.SetProperty(forStep, step)
	} else {
		op.SetProperty(forStep, p.Context().IntAttr(p.Context().Index(), 1))
	}
	if p.Accept("iter_args") {
		args = append(args, parseCarried(p, op)...)
	}
	p.Region(op, args...)
	parseAttrs(p, op)
}

// parseCarried reads (%arg = %init, ...) -> (types), and returns the arguments.
func parseCarried(p *syntax.Parser, op *syntax.Draft) []syntax.Argument {
	args, inits := p.Assignments()
	if !p.At("->") {
		p.Want("'->' and the types of the carried values")
	}
	types := p.ArrowTypes()
	if len(types) != len(inits) {
		p.Fail(op.Pos(), "affine.for needs a type for each initial value, but has values: %d, types: %d", len(inits), len(types))
	}
	op.AddOperands(forInits, inits...)
	op.AddOperandTypes(forInits, types...)
	op.AddResultTypes(0, types...)
	for i := range args {
		args[i].Type = types[i]
		p.Resolve(types[i], inits[i])
	}
	return args
}

func printFor(w *syntax.Printer, op *ir.Op) {
	args := op.Region(0).Entry().Args()
	printBound(w.Text(" ").Value(args[0]).Text(" = "), op, forLower, "max ")
	printBound(w.Text(" to "), op, forUpper, "min ")
	if step := stepOf(op); step < 0 {
		w.Decline()
	} else if step != 1 {
		w.Text(" step ").Int(step)
	}
	if len(args) > 1 {
		w.Text(" iter_args").Assignments(args[1:], op, op.OperandSpan(forInits)).ArrowResults(op)
	}
	w.Text(" ").Body(op.Region(0)).AttrDict(op, "lowerBoundMap", "upperBoundMap", "step")
}

// parseGroups reads the lower or upper bounds of a grid, such as (%i, min(%j + 8, symbol(%n))).
func parseGroups(p *syntax.Parser, op *syntax.Draft, bound int, keyword string) {
	values := p.AffineValues()
	var sizes []num.Value
	p.List("()", func() {
		size := 1
		if p.Accept(keyword) {
			size = values.List("()")
		} else {
			values.Expr()
		}
		sizes = append(sizes, num.Word(uint64(size)))
	})
	m, operands := values.Map()
	op.AddOperands(0, p.Resolve(p.Context().Index(), operands...)...)
	op.SetProperty(bound, m)
	op.SetProperty(bound+1, p.Context().DenseElementsOf(groupsType(p.Context(), len(sizes)), sizes...))
}

func groupsType(c *ir.Context, rank int) ir.ShapedType {
	return c.TensorType([]int64{int64(rank)}, ir.I32, nil)
}

func printGroups(w *syntax.Printer, op *ir.Op, bound int, a Applied, keyword string) {
	groups := groupsOf(op, bound)
	if declineUnlessSpelled(w, a); groupSizesOf(op, bound).Shaped() != groupsType(w.Context(), len(groups)) {
		w.Decline()
	}
	printEach(w, groups, func(group []*ir.AffineExpr) {
		if len(group) == 1 {
			w.AffineList(group, a.Map.NumDims(), a.Operands)
		} else {
			w.Text(keyword).Text("(").AffineList(group, a.Map.NumDims(), a.Operands).Text(")")
		}
	})
}

// printEach writes items in parentheses, with commas between them.
func printEach[T any](w *syntax.Printer, items []T, write func(T)) {
	w.Text("(")
	for i, item := range items {
		if i > 0 {
			w.Text(", ")
		}
		write(item)
	}
	w.Text(")")
}

func parseSteps(p *syntax.Parser, op *syntax.Draft, rank int) (steps []int64) {
	if !p.Accept("step") {
		return slices.Repeat([]int64{1}, rank)
	}
	values := p.AffineValues()
	values.List("()")
	m, _ := values.Map()
	for i, step := range m.Results() {
		if step.Kind() != ir.AffineConstant {
			p.Fail(op.Pos(), "step %d of affine.parallel depends on a value, but must be an integer", i)
		}
		steps = append(steps, step.Value())
	}
	return steps
}

func parseReductions(p *syntax.Parser) (kinds []int64) {
	if !p.Accept("reduce") {
		return nil
	}
	p.Expect("(")
	for more := true; more; more = p.Accept(",") {
		pos, name := p.Pos(), p.Quoted()
		kind, ok := memref.AtomicKinds.Value(name)
		if !ok {
			p.Fail(pos, "%q is no kind of reduction, as \"addf\" and \"muli\" are", name)
		}
		kinds = append(kinds, int64(kind))
	}
	p.Expect(")")
	return kinds
}

func parseParallel(p *syntax.Parser, op *syntax.Draft) {
	args := p.Arguments()
	for i := range args {
		args[i].Type = p.Context().Index()
	}
	p.Expect("=")
	parseGroups(p, op, parallelLower, "max")
	p.Expect("to")
	parseGroups(p, op, parallelUpper, "min")
	op.SetProperty(parallelSteps, integerArray(p.Context(), parseSteps(p, op, len(args))))
	op.SetProperty(parallelReductions, integerArray(p.Context(), parseReductions(p)))
	op.AddResultTypes(0, p.ArrowTypes()...)
	p.Region(op, args...)
	parseAttrs(p, op)
}

func printParallel(w *syntax.Printer, op *ir.Op) {
	lower, upper, ok := parallelBounds(op)
	steps := integers(op, parallelSteps)
	if !ok || slices.Contains(steps, ir.Dynamic) { // which is too large for a literal
		w.Decline()
		return
	}
	printGroups(w.Text(" (").Values(op.Region(0).Entry().Args()).Text(") = "), op, parallelLower, lower, "max")
	printGroups(w.Text(" to "), op, parallelUpper, upper, "min")
	if slices.ContainsFunc(steps, func(step int64) bool { return step != 1 }) {
		printEach(w.Text(" step "), steps, func(step int64) { w.Int(step) })
	}
	if op.NumResults() > 0 {
		printEach(w.Text(" reduce "), integers(op, parallelReductions), func(kind int64) {
			name, _ := memref.AtomicKinds.Name(uint64(kind))
			w.Quoted(name)
		})
	}
	w.ArrowResults(op).Text(" ").Body(op.Region(0)).
		AttrDict(op, "reductions", "lowerBoundsMap", "lowerBoundsGroups", "upperBoundsMap", "upperBoundsGroups", "steps")
}
