package predicate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/stdlib"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

var (
	opType    = types.NewObjectType("Op")
	valueType = types.NewObjectType("Value")
	typeType  = types.NewObjectType("Type")
)

// A field's get returns nil where the object does not have it.
type field struct {
	typ *types.Type
	get func(*object) ref.Val
}

const effectsField = "effects"

// schema has the fields of each type of object, by their names.
type schema map[string]map[string]field

func newSchema() schema {
	return schema{opType.TypeName(): opFields(), valueType.TypeName(): valueFields(), typeType.TypeName(): typeFields()}
}

func opFields() map[string]field {
	values := types.NewListType(valueType)
	return map[string]field{
		"name":    {types.StringType, func(o *object) ref.Val { return o.e.nameOf(o.op.Def()) }},
		"dialect": {types.StringType, func(o *object) ref.Val { return types.String(o.op.Def().Dialect()) }},
		"operands": {values, func(o *object) ref.Val {
			return o.e.values(o.op, ir.Span{End: o.op.NumOperands()}, (*ir.Op).Operand)
		}},
		"results": {values, func(o *object) ref.Val {
			return o.e.values(o.op, ir.Span{End: o.op.NumResults()}, (*ir.Op).Result)
		}},
		"arguments": {values, func(o *object) ref.Val {
			var all []*ir.Value
			o.e.spend(len(o.op.Regions()))
			for _, region := range o.op.Regions() {
				if !region.Empty() {
					all = append(all, region.Entry().Args()...)
				}
			}
			return o.e.list(len(all), func(i int) ref.Val { return o.e.value(all[i]) })
		}},
		"regions": {types.IntType, func(o *object) ref.Val { return types.Int(len(o.op.Regions())) }},
		"attrs":   {types.NewMapType(types.StringType, types.DynType), func(o *object) ref.Val { return o.e.attrsOf(o.op) }},
		"parent":  {opType, func(o *object) ref.Val { return o.e.operation(o.op.Parent()) }},
		"parents": {types.NewListType(opType), func(o *object) ref.Val {
			parent := o.op
			return o.e.list(depthOf(o.op), func(int) ref.Val {
				parent = parent.Parent()
				return o.e.operation(parent)
			})
		}},
		effectsField: {types.NewListType(types.StringType), func(o *object) ref.Val {
			if o.e.Facts == nil {
				return nil
			}
			return types.NewStringList(types.DefaultTypeAdapter, spellOut(o.e.Facts.Effects(o.op)))
		}},
	}
}

func depthOf(op *ir.Op) (depth int) {
	for parent := op.Parent(); parent != nil; parent = parent.Parent() {
		depth++
	}
	return depth
}

func (e *Evaluator) nameOf(def *ir.OpDef) ref.Val {
	name := e.names[def]
	if name == nil {
		if e.names == nil {
			e.names = map[*ir.OpDef]ref.Val{}
		}
		name = types.String(def.Name)
		e.names[def] = name
	}
	return name
}

// spellOut lists an effect on memory both by its kind and by each location, so that `in` finds either.
func spellOut(effects []string) (all []string) {
	for _, effect := range effects {
		kind, _, located := strings.Cut(effect, ":")
		all = append(all, kind, effect)
		if !located && slices.Contains([]string{"read", "write", "alloc", "free"}, kind) {
			all = append(all, kind+":host", kind+":device", kind+":unified")
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func valueFields() map[string]field {
	bound := func(t *types.Type, pick func(ranges.Range) (ref.Val, bool)) field {
		return field{t, func(o *object) ref.Val {
			if value, ok := pick(o.e.rangeOf(o.value)); ok {
				return value
			}
			return nil
		}}
	}
	return map[string]field{
		"type":     {typeType, func(o *object) ref.Val { return o.e.typ(o.value.Type()) }},
		"op":       {opType, func(o *object) ref.Val { return o.e.operation(o.value.Op()) }},
		"used":     {types.BoolType, func(o *object) ref.Val { return types.Bool(o.value.Used()) }},
		"constant": {types.DynType, func(o *object) ref.Val { return o.e.attr(o.e.constantOf(o.value)) }},
		"min":      bound(types.IntType, func(r ranges.Range) (ref.Val, bool) { n, _, ok := r.Signed(); return types.Int(n), ok }),
		"max":      bound(types.IntType, func(r ranges.Range) (ref.Val, bool) { _, n, ok := r.Signed(); return types.Int(n), ok }),
		"umin":     bound(types.UintType, func(r ranges.Range) (ref.Val, bool) { n, _, ok := r.Unsigned(); return types.Uint(n), ok }),
		"umax":     bound(types.UintType, func(r ranges.Range) (ref.Val, bool) { _, n, ok := r.Unsigned(); return types.Uint(n), ok }),
	}
}

func (e *Evaluator) constantOf(v *ir.Value) ir.Attr {
	if constant := v.Constant(); constant != nil || e.Facts == nil {
		return constant
	}
	return e.Facts.Constant(v)
}

func (e *Evaluator) rangeOf(v *ir.Value) ranges.Range {
	scalar, ok := ir.NumType(v.Type())
	if !ok || scalar.Format != nil || scalar.Width == 0 {
		return ranges.Range{}
	}
	if constant, ok := e.constantOf(v).(*ir.IntegerAttr); ok {
		return ranges.Constant(scalar.Width, constant.Value())
	}
	if e.Facts != nil {
		// A value that is never computed has no members, and so no bounds to show.
		if known := e.Facts.Range(v); known.Width() == scalar.Width && !known.IsEmpty() {
			return known
		}
	}
	return ranges.Full(scalar.Width)
}

// typeFields all have a value for every type, so that a rule needs no guards: a scalar is its own element, of rank 0.
func typeFields() map[string]field {
	shaped := func(t *types.Type, otherwise ref.Val, get func(ir.ShapedType) ref.Val) field {
		return field{t, func(o *object) ref.Val {
			if t, ok := o.typ.(ir.ShapedType); ok {
				return get(t)
			}
			return otherwise
		}}
	}
	return map[string]field{
		"kind":    {types.StringType, func(o *object) ref.Val { return types.String(kindOf(o.typ)) }},
		"text":    {types.StringType, func(o *object) ref.Val { return o.e.text(o.typ.String()) }},
		"element": {typeType, func(o *object) ref.Val { return o.e.typ(elementOf(o.typ)) }},
		"width": {types.IntType, func(o *object) ref.Val {
			scalar, _ := ir.NumType(elementOf(elementOf(o.typ)))
			return types.Int(scalar.Width)
		}},
		"signedness": {types.StringType, func(o *object) ref.Val {
			if t, ok := elementOf(o.typ).(*ir.IntegerType); ok {
				return types.String([]string{ir.Signless: "signless", ir.Signed: "signed", ir.Unsigned: "unsigned"}[t.Signedness()])
			}
			return types.String("")
		}},
		"ranked": shaped(types.BoolType, types.True, func(t ir.ShapedType) ref.Val { return types.Bool(t.Ranked()) }),
		"static": shaped(types.BoolType, types.True, func(t ir.ShapedType) ref.Val { return types.Bool(t.Static()) }),
		"rank": shaped(types.IntType, types.IntZero, func(t ir.ShapedType) ref.Val {
			if !t.Ranked() {
				return types.IntNegOne
			}
			return types.Int(len(t.Shape()))
		}),
		"shape": {types.NewListType(types.IntType), func(o *object) ref.Val {
			var shape []int64
			if t, ok := o.typ.(ir.ShapedType); ok {
				shape = t.Shape()
			}
			return o.e.list(len(shape), func(i int) ref.Val { return types.Int(max(shape[i], -1)) })
		}},
		"memory_space": {types.StringType, func(o *object) ref.Val { return o.e.text(memorySpaceOf(o.typ)) }},
		"params": {types.NewListType(types.DynType), func(o *object) ref.Val {
			var params []ir.Attr
			if t, ok := o.typ.(*ir.DialectType); ok {
				params = t.Params()
			}
			return types.NewDynamicList((*converter)(o.e), params)
		}},
	}
}

func kindOf(t ir.Type) string {
	if _, ok := t.(*ir.FloatType); ok {
		return "float"
	}
	return strings.TrimPrefix(strings.TrimPrefix(ir.TypeName(t), "builtin."), "unranked_")
}

func elementOf(t ir.Type) ir.Type {
	if t, ok := t.(interface{ Elem() ir.Type }); ok {
		return t.Elem()
	}
	return t
}

func memorySpaceOf(t ir.Type) string {
	memref, ok := t.(*ir.MemRefType)
	if !ok {
		return ""
	}
	switch space := memref.MemorySpace().(type) {
	case nil:
		return ""
	case *ir.StringAttr:
		return space.Text()
	case *ir.IntegerAttr:
		return strconv.FormatInt(space.Int64(), 10)
	default:
		return space.String()
	}
}

func (s schema) FindStructType(name string) (*types.Type, bool) {
	if s[name] == nil {
		return nil, false
	}
	return types.NewTypeTypeWithParam(types.NewObjectType(name)), true
}

func (s schema) FindStructFieldNames(name string) ([]string, bool) {
	return slices.Sorted(maps.Keys(s[name])), s[name] != nil
}

func (s schema) FindStructFieldType(owner, name string) (*types.FieldType, bool) {
	f, ok := s[owner][name]
	if !ok {
		return nil, false
	}
	// Through dyn, the checker can be wrong about the type of an object.
	isOwner := func(target any) (*object, bool) {
		o, ok := target.(*object)
		return o, ok && o.Type().TypeName() == owner
	}
	return &types.FieldType{
		Type: f.typ,
		IsSet: func(target any) bool {
			o, ok := isOwner(target)
			return ok && f.get(o) != nil
		},
		GetFrom: func(target any) (any, error) {
			o, ok := isOwner(target)
			if !ok {
				return nil, fmt.Errorf("only %s has the field %s", owner, name)
			}
			if value := f.get(o); value != nil {
				return value, nil
			}
			return nil, o.lacks(name)
		},
	}, true
}

func (s schema) FindIdent(name string) (ref.Val, bool) {
	if s[name] != nil {
		return types.NewObjectType(name), true
	}
	for _, builtin := range stdlib.Types() {
		if builtin.Name() == name {
			return builtin.Type().Parameters()[0], true
		}
	}
	return nil, false
}

func (schema) EnumValue(name string) ref.Val { return types.NewErr("%s is not defined", name) }

func (schema) NewValue(name string, _ map[string]ref.Val) ref.Val {
	return types.NewErr("an expression cannot make a new %s", name)
}
