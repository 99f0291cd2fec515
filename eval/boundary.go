package eval

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/complex"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// evaluate runs an entry function, turning attributes into values and back.
func (m *machine) evaluate(entry *ir.Op, code *code, args []ir.Attr) ([]ir.Attr, error) {
	if err := m.runEntry(entry, code, args); err != nil {
		return nil, err
	}
	return m.resultAttrs(code)
}

func (m *machine) runEntry(entry *ir.Op, code *code, args []ir.Attr) error {
	m.current = &code.steps[0]
	inputs := code.signature.Inputs()
	if err := m.admit(entry, code, 1); err != nil {
		return err
	}
	values := make([]value, 0, len(code.params))
	for i, arg := range args {
		if t, ok := inputs[i].(*ir.ComplexType); ok {
			if arg = complex.AsConstant(m.program.c, arg); complex.IsConstant(arg, t) {
				values = append(values, fieldValues(arg.(*ir.ArrayAttr))...)
				continue
			}
		}
		v, err := m.argument(entry, i, arg, inputs[i])
		if err != nil {
			return err
		}
		values = append(values, v)
	}
	m.enter(code, values)
	return m.run()
}

func (m *machine) resultAttrs(code *code) ([]ir.Attr, error) {
	results := make([]ir.Attr, len(m.results))
	for i, result := range m.results {
		var err error
		if results[i], err = m.result(m.current.op, result, m.current.in[i].typ); err != nil {
			return nil, err
		}
	}
	return joinFields(m.program.c, code.signature.Results(), results), nil
}

func numberValue(attr ir.Attr) value {
	n, _ := ir.NumberOf(attr)
	scalar, _ := ir.NumType(attr.(ir.TypedAttr).Type())
	return scalarValue(n, scalar.Width)
}

func fieldValues(aggregate *ir.ArrayAttr) (values []value) {
	for _, field := range aggregate.Elems() {
		values = append(values, numberValue(field))
	}
	return values
}

// joinFields gathers, in place, the constants of each aggregate's fields into one.
func joinFields(c *ir.Context, types []ir.Type, scalars []ir.Attr) []ir.Attr {
	joined := scalars[:0]
	for _, t := range types {
		attr, n := scalars[0], widthInValues(t)
		if isAggregate(t) {
			attr = c.ArrayAttr(scalars[:n])
		}
		joined, scalars = append(joined, attr), scalars[n:]
	}
	return joined
}

func (m *machine) argument(fn *ir.Op, index int, arg ir.Attr, t ir.Type) (value, error) {
	if _, ok := ir.NumberOf(arg); ok && arg.(ir.TypedAttr).Type() == t {
		return numberValue(arg), nil
	}
	if isForeign(t) && arg != nil {
		return value{object: &foreign{arg}}, nil
	}
	if own.KindOf(t) != own.None {
		return m.handleArgument(fn, index, arg, t)
	}
	if ir.IsShapedValue(t) {
		if v := m.program.shapedArgument(arg, t.(ir.ShapedType)); v != nil {
			return value{object: v}, nil
		}
	}
	elements, dense := arg.(*ir.DenseElementsAttr)
	if want, ok := t.(*ir.MemRefType); ok && dense && elements.Shaped().Elem() == want.Elem() {
		shape := elements.Shaped().Shape()
		if !hasShape(want, shape) {
			return value{}, wrongArgument(fn, index, arg, t)
		}
		v, err := m.allocateDense(fn, want, shape, inArgument)
		if err != nil {
			return value{}, err
		}
		return value{object: v}, m.fill(fn, v, elements)
	}
	return value{}, wrongArgument(fn, index, arg, t)
}

// allocateDense lays the elements out densely where t leaves a choice.
func (m *machine) allocateDense(op *ir.Op, t *ir.MemRefType, shape []int64, where storage) (*view, error) {
	if dense := (view{sizes: shape, strides: rowMajor(shape)}); t.Layout() != nil && dense.fits(t) {
		t = m.program.c.MemRefType(slices.Repeat([]int64{ir.Dynamic}, len(shape)), t.Elem(), nil, t.MemorySpace())
	}
	return m.allocate(op, t, shape, where)
}

func wrongArgument(fn *ir.Op, index int, arg ir.Attr, t ir.Type) error {
	found := "has no type"
	if typed, ok := arg.(ir.TypedAttr); ok {
		if found = "is " + typed.Type().String(); typed.Type().String() == t.String() && typed.Type() != t {
			found += " of another context"
		}
	} else if arg != nil && isAggregate(t) {
		found = "is " + arg.String()
	}
	return fn.Errorf(diag.InvalidEntry, "argument %d %s, but %s takes %v", index+1, found, fn.Describe(), t)
}

const asResult = "leaves the evaluation as a result"

func (m *machine) result(op *ir.Op, result value, t ir.Type) (ir.Attr, error) {
	c := m.program.c
	switch held := result.object.(type) {
	case *taint:
		return nil, held.fault(op, asResult)
	case *routine:
		name, _ := held.op.SymbolName()
		return c.SymbolRefAttr(name), nil
	case *foreign:
		if attr, ok := held.held.(ir.Attr); ok && !m.compileTime {
			return attr, nil
		}
	case *view:
		if held.handle != nil {
			return m.elements(op, held, own.Element(t))
		}
		if held.elem.objects || held.elem.vector {
			break
		}
		if ir.IsShapedValue(t) {
			return m.shapedResult(op, held, t)
		}
		return m.elements(op, held, ir.ElementType(t))
	default:
		if ir.IsNumber(t) {
			return c.NumberAttr(t, result.number()), nil
		}
	}
	return nil, op.Errorf(diag.UnsupportedOp, "cannot give a result of type %v as an attribute", t)
}

// elements copies a memref out of the evaluation.
func (m *machine) elements(op *ir.Op, v *view, elem ir.Type) (ir.Attr, error) {
	if v.buffer.storage == atRunTime {
		return nil, m.refuseAccess(op, v.buffer, false)
	}
	if v.buffer.freed != nil {
		return nil, v.buffer.fault(op, diag.UseAfterFree, "memory that was freed %s", asResult)
	}
	// Strides of zero let a view hold more than its buffer, which is paid for.
	if err := m.reserve(op, v.bytes()-min(v.bytes(), v.buffer.size)); err != nil {
		return nil, err
	}
	packed, err := m.pack(op, v, elem)
	if err != nil {
		return nil, err
	}
	c := m.program.c
	return c.DenseElementsAttr(c.TensorType(v.sizes, elem, nil), packed), nil
}
