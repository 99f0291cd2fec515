package predicate

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/assay/assay/ir"
)

// An object is an op, a value or a type as a CEL value. One of the three is set.
type object struct {
	e     *Evaluator
	op    *ir.Op
	value *ir.Value
	typ   ir.Type
}

func (e *Evaluator) keep(o object) ref.Val {
	var place *object
	if e.used < len(e.objects) {
		place = &e.objects[e.used]
		e.used++
	} else {
		place = new(object)
	}
	*place, place.e = o, e
	return place
}

func (e *Evaluator) operation(op *ir.Op) ref.Val {
	if op == nil {
		return nil
	}
	return e.keep(object{op: op})
}

func (e *Evaluator) value(v *ir.Value) ref.Val { return e.keep(object{value: v}) }
func (e *Evaluator) typ(t ir.Type) ref.Val     { return e.keep(object{typ: t}) }

func (e *Evaluator) list(length int, at func(int) ref.Val) ref.Val {
	e.spend(length)
	items := make([]ref.Val, length)
	for i := range items {
		items[i] = at(i)
	}
	return types.NewRefValList(types.DefaultTypeAdapter, items)
}

func (e *Evaluator) values(op *ir.Op, span ir.Span, at func(*ir.Op, int) *ir.Value) ref.Val {
	return e.list(span.Len(), func(i int) ref.Val { return e.value(at(op, span.Start+i)) })
}

func (e *Evaluator) text(s string) ref.Val {
	e.spend(len(s) / bytesPerStep)
	return types.String(s)
}

func (o *object) Type() ref.Type {
	switch {
	case o.op != nil:
		return opType
	case o.value != nil:
		return valueType
	}
	return typeType
}

func (o *object) Value() any { return o }

func (o *object) Equal(other ref.Val) ref.Val {
	that, ok := other.(*object)
	return types.Bool(ok && *o == *that)
}

func (o *object) ConvertToNative(reflect.Type) (any, error) {
	return nil, errors.New("IR has no other form")
}

func (o *object) ConvertToType(to ref.Type) ref.Val {
	if kind, ok := o.Type().(ref.Val); ok && to == types.TypeType {
		return kind
	}
	return types.NewErr("%s cannot be converted to %s", o.Type().TypeName(), to.TypeName())
}

// Get reads a field of an object whose type the checker did not know.
func (o *object) Get(name ref.Val) ref.Val {
	if value := o.find(name); value != nil {
		return value
	}
	return types.WrapErr(o.lacks(fmt.Sprint(name)))
}

// IsSet is has() for such an object.
func (o *object) IsSet(name ref.Val) ref.Val { return types.Bool(o.find(name) != nil) }

func (o *object) find(name ref.Val) ref.Val {
	text, _ := name.(types.String)
	if f, ok := sharedEnvironment().schema[o.Type().TypeName()][string(text)]; ok {
		return f.get(o)
	}
	return nil
}

func (o *object) lacks(field string) error {
	return fmt.Errorf("this %s has no %s; test for it with has()", o.Type().TypeName(), field)
}
