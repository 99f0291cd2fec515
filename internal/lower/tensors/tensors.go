// Package tensors turns the tensors of an expanded module into memrefs.
//
// A tensor is a buffer on the heap in row-major order. The last use of a value passes its
// buffer on, writes into it, or frees it. A buffer that two values may hold at once has a
// count of its holders beside it, and is copied before a write unless that count is 1.
// A count of 0 marks what the program does not own: a constant, or an argument from outside.
package tensors

import (
	"context"
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Lower converts a valid module whose functions have only primitive ops, and leaves them so.
// If it meets a tensor that it cannot convert, it reports that and changes nothing.
func Lower(ctx context.Context, c *ir.Context, module *ir.Op) error {
	if !c.HasTensors() {
		return nil
	}
	m := &converter{Rewriter: ir.NewRewriter(c, nil), tables: map[*ir.Op]*table{}}
	all := function.All(module)
	var affected []*ir.Op
	for _, fn := range all {
		if m.survey(fn) {
			affected = append(affected, fn)
		}
	}
	if len(m.refused) > 0 {
		// The ops that one op expanded to are one mistake.
		m.refused.Sort()
		return slices.CompactFunc(m.refused, func(a, b *diag.Diagnostic) bool { return a.Pos == b.Pos })
	}
	if err := ctx.Err(); err != nil || len(affected) == 0 {
		return err
	}
	for _, fn := range all {
		effects.Undeclare(c, fn)
	}
	for _, fn := range affected {
		m.prepare(fn)
	}
	// Signatures change, so the module is invalid while only some functions are converted.
	return parallel.Each(context.WithoutCancel(ctx), affected, func() func(int, *ir.Op) error {
		f := newBody(c)
		return func(_ int, fn *ir.Op) error {
			f.convert(fn, m.tables[fn.Parent()])
			return nil
		}
	})
}

// converter does what touches more than one function.
type converter struct {
	*ir.Rewriter
	symbols ir.Symbols
	refused diag.List
	tables  map[*ir.Op]*table
}

// table has what was added to one symbol table.
type table struct {
	op *ir.Op
	// unowned names the count that is always 0.
	unowned   *ir.SymbolRefAttr
	constants map[ir.Attr]*ir.SymbolRefAttr
	// twins gives, for a function that takes or gives tensors, the one that passes counts with them.
	twins map[string]*ir.SymbolRefAttr
}

func isTensor(t ir.Type) bool {
	_, ok := t.(*ir.TensorType)
	return ok
}

// storage returns what stands for a type once tensors are memrefs. That is the type itself if no memref could hold its elements.
func storage(c *ir.Context, t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.FunctionType:
		return c.FunctionType(storages(c, t.Inputs()), storages(c, t.Results()))
	case *ir.TensorType:
		switch t.Elem().(type) {
		case *ir.IntegerType, *ir.IndexType, *ir.FloatType, *ir.ComplexType, *ir.VectorType:
			if t.Ranked() {
				return c.MemRefType(t.Shape(), t.Elem(), nil, nil)
			}
			return c.UnrankedMemRefType(t.Elem(), nil)
		}
	}
	return t
}

func storages(c *ir.Context, types []ir.Type) []ir.Type {
	converted := make([]ir.Type, len(types))
	for i, t := range types {
		converted[i] = storage(c, t)
	}
	return converted
}

func countType(c *ir.Context) *ir.MemRefType { return c.MemRefType(nil, c.Index(), nil, nil) }

// withCounts returns the storage of each type, and after them all a count for each tensor.
func withCounts(c *ir.Context, types []ir.Type) []ir.Type {
	converted := storages(c, types)
	for _, t := range types {
		if isTensor(t) {
			converted = append(converted, countType(c))
		}
	}
	return converted
}

// survey reports whether converting would change a function, and notes what cannot be converted.
func (m *converter) survey(fn *ir.Op) (affected bool) {
	c := m.Context()
	affected = storage(c, function.Type(fn)) != ir.Type(function.Type(fn))
	for op := range fn.Walk() {
		meets := false
		look := func(v *ir.Value) {
			converts := storage(c, v.Type()) != v.Type()
			if affected, meets = affected || converts, meets || isTensor(v.Type()); isTensor(v.Type()) && !converts {
				m.refuse(op, "the elements of %v are not numbers or vectors", v.Type())
			}
		}
		for i := range op.NumResults() {
			look(op.Result(i))
		}
		for i := range op.NumOperands() {
			meets = meets || isTensor(op.Operand(i).Type())
		}
		switch {
		case !meets:
		case len(op.Regions()) > 0 || op.Parent() == fn && ruleFor(op) == nil:
			m.refuse(op, "it has no translation to LLVM IR for these tensors")
		case op.Parent() != fn:
			m.refuse(op, "tensors cannot be used in the region of %s", op.Parent().Name())
			return affected
		}
		for _, region := range op.Regions() {
			for block := range region.Blocks() {
				for _, arg := range block.Args() {
					look(arg)
				}
			}
		}
	}
	return affected
}

func (m *converter) refuse(op *ir.Op, format string, args ...any) {
	m.refused = append(m.refused, op.Errorf(diag.UnsupportedOp, "cannot emit %s: %s", op.Describe(), fmt.Sprintf(format, args...)))
}

// prepare adds the symbols that the body of a function will need.
func (m *converter) prepare(fn *ir.Op) {
	c, signature := m.Context(), function.Type(fn)
	if fn.Region(0).Empty() {
		function.SetType(c, fn, storage(c, signature).(*ir.FunctionType))
		return
	}
	m.Before(fn)
	t := m.tables[fn.Parent()]
	if t == nil {
		t = &table{op: fn.Parent(), constants: map[ir.Attr]*ir.SymbolRefAttr{}, twins: map[string]*ir.SymbolRefAttr{}}
		t.unowned = m.global(t, "unowned", c.DenseElementsOf(c.TensorType(nil, c.Index(), nil), num.Value{}))
		m.tables[t.op] = t
	}
	for op := range fn.Children() {
		if op.Def() != arith.Constant || !isTensor(op.Result(0).Type()) || isFilled(op) || t.constants[op.Property(0)] != nil {
			continue
		}
		t.constants[op.Property(0)] = m.global(t, fmt.Sprintf("constant.%d", len(t.constants)), op.Property(0).(ir.TypedAttr))
	}
	if slices.ContainsFunc(signature.Inputs(), isTensor) || slices.ContainsFunc(signature.Results(), isTensor) {
		m.split(t, fn)
	} else {
		function.SetType(c, fn, storage(c, signature).(*ir.FunctionType))
	}
}

// name gives a symbol the name stem, or one like it that is free, and makes it private.
func (m *converter) name(t *table, symbol *ir.Op, stem string) *ir.SymbolRefAttr {
	c, name := m.Context(), m.symbols.Unused(t.op, stem)
	symbol.SetPropertyNamed(ir.SymbolNameAttr, c.StringAttr(name))
	symbol.SetPropertyNamed(ir.SymbolVisibilityAttr, c.StringAttr(ir.Private))
	m.symbols.Add(t.op, symbol)
	return c.SymbolRefAttr(name)
}

func (m *converter) global(t *table, stem string, value ir.TypedAttr) *ir.SymbolRefAttr {
	global := m.Build(memref.Global, new(ir.Spec))
	global.SetPropertyNamed("type", m.Context().TypeAttr(storage(m.Context(), value.Type())))
	global.SetPropertyNamed("initial_value", value)
	global.SetPropertyNamed("constant", ir.Present)
	return m.name(t, global, stem)
}

// split makes fn the twin that the module's own calls reach. Its name and attributes go to a new
// function for all other callers, which only reads its arguments, and gives results that are theirs to free.
func (m *converter) split(t *table, fn *ir.Op) {
	c, signature := m.Context(), function.Type(fn)
	name, _ := fn.SymbolName()
	inputs, results := signature.Inputs(), signature.Results()
	outer, args := function.New(&m.Builder, name, storages(c, inputs), storages(c, results))
	outer.SetAttrs(fn.Attrs())
	fn.SetAttrs(nil)
	for _, property := range []string{ir.SymbolVisibilityAttr, "arg_attrs", "res_attrs"} {
		outer.SetPropertyNamed(property, fn.Attr(property))
		fn.SetPropertyNamed(property, nil)
	}
	t.twins[name] = m.name(t, fn, name+".counted")
	function.SetType(c, fn, c.FunctionType(withCounts(c, inputs), withCounts(c, results)))

	b := newBuffers(m.Rewriter, t)
	args = slices.Clip(args)
	for range len(function.Type(fn).Inputs()) - len(inputs) {
		args = append(args, b.unowned())
	}
	given := b.callTwin(t.twins[name], args, results)
	returned := make([]*ir.Value, len(results))
	for i, result := range given {
		if returned[i] = result.data; result.count != nil {
			alone := b.unshare(result)
			b.X.Op(memref.Dealloc, alone.count)
			returned[i] = alone.data
		}
	}
	m.Op(function.Return, returned...)
	expand(c, outer.Region(0))
}
