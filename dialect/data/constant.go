package data

import (
	"cmp"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// Constant is data.constant. Its type says how to read its attribute:
//
//	a number            that number, with its type
//	complex             [re, im]
//	a function          @function
//	a memref            @global
//	!mem.ptr            unit, for null
//	!own.array<T>       dense<...> : tensor<NxT>
//	a struct, a tuple   [field, ...]
//	an enum             ["Arm", payload, ...]
//	!data.integer       "-123"
//	a string            "text"
//	a box, rc or cell   [value]
//	a list              [element, ...]
//	a map               [[key, value], ...]
//
// Any of the last four may instead be @node, which names a [Node] of the same type. See also [Holder].
var Constant = ir.Define(&ir.OpDef{
	Name:       "data.constant",
	Doc:        "Borrows static data, which is published and lives for ever.",
	Results:    []ir.Slot{{Name: "result", Type: ir.TypeOf("an !own.ref", func(t *ir.DialectType) bool { return t.Def() == own.RefType })}},
	Properties: []ir.Property{{Name: "value"}},
	Effects:    ir.Pure,
	Trace:      ir.Gives(ir.ConstantMemory),
	Interfaces: own.Reading(),
	Format:     "`(` $value `)` attr-dict `:` type($result)",
	VerifySymbols: func(c *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
		return newConstantCheck(c, op, symbols).value(own.OwnerOf(op.Result(0).Type()), op.Property(0))
	},
	Simplify: simplifyConstant,
})

const nodeName = "data.node"

// Node is data.node.
var Node = ir.Define(&ir.OpDef{
	Name: nodeName,
	Doc:  "Names an object of static data, so that constants can share it or lead back to it.",
	Properties: []ir.Property{
		{Name: "sym_name", Kind: ir.AnySymbolName},
		{Name: "sym_visibility", Kind: ir.AnyString, Optional: true},
		{Name: "type", Kind: ir.TypeAttrOf(ir.TypeConstraint{Doc: "data on the heap", Test: func(t ir.Type) bool { return FormOf(t).OnHeap() }})},
		{Name: "value"},
	},
	Traits:  []*ir.Trait{ir.Symbol},
	Effects: ir.Pure,
	Format:  "($sym_visibility^)? $sym_name `(` $value `)` attr-dict `:` $type",
	VerifySymbols: func(c *ir.Context, op *ir.Op, symbols *ir.Symbols) error {
		return newConstantCheck(c, op, symbols).contents(NodeType(op), NodeValue(op))
	},
})

// NodeType returns the type of a data.node. It is nil if that is not valid.
func NodeType(node *ir.Op) ir.Type { return typeProperty(node, "type") }

// NodeValue returns the attribute of a data.node, which is never a symbol.
func NodeValue(node *ir.Op) ir.Attr { return node.Property(3) }

// BuildNode builds a private data.node.
func BuildNode(b *ir.Builder, name string, t ir.Type, value ir.Attr) *ir.Op {
	c := b.Context()
	return b.Build(Node, &ir.Spec{Properties: []ir.Attr{c.StringAttr(name), c.StringAttr("private"), c.TypeAttr(t), value}})
}

func typeProperty(op *ir.Op, name string) ir.Type {
	if t, ok := op.Property(op.Def().PropertyIndex(name)).(*ir.TypeAttr); ok {
		return t.Value()
	}
	return nil
}

// A constantCheck holds an attribute to a type.
type constantCheck struct {
	c       *ir.Context
	op      *ir.Op
	symbols *ir.Symbols
	seen    map[typedValue]bool // aliases let a short text make a vast tree
	keys    *keyNumbers
}

type typedValue struct {
	t     ir.Type
	value ir.Attr
}

func newConstantCheck(c *ir.Context, op *ir.Op, symbols *ir.Symbols) constantCheck {
	return constantCheck{c, op, symbols, map[typedValue]bool{}, newKeyNumbers(func(name *ir.SymbolRefAttr) *ir.Op { return symbols.Resolve(op, name) })}
}

func (k constantCheck) value(t ir.Type, value ir.Attr) error {
	ref, isSymbol := value.(*ir.SymbolRefAttr)
	switch t.(type) {
	case *ir.FunctionType:
		return k.symbol(t, value, function.Func.Name, "function_type")
	case *ir.MemRefType:
		return k.symbol(t, value, memref.Global.Name, "type")
	}
	if instance, ok := t.(*ir.DialectType); ok {
		if holding, ok := Holder.OfType(instance.Def()); ok {
			return k.holder(t, value, holding)
		}
	}
	if isSymbol && FormOf(t).OnHeap() {
		return k.symbol(t, ref, nodeName, "type")
	}
	return k.contents(t, value)
}

func (k constantCheck) symbol(t ir.Type, value ir.Attr, kind, property string) error {
	ref, ok := value.(*ir.SymbolRefAttr)
	if !ok || !ref.Flat() {
		return k.want(t, value, "the name of a "+kind)
	}
	target := k.symbols.Resolve(k.op, ref)
	if target == nil || target.Name() != kind {
		return k.op.Errorf(diag.UndefinedName, "%s names %v, which is no %s", k.op.Name(), ref, kind)
	}
	found := typeProperty(target, property)
	if _, ok := found.(*ir.FunctionType); ok && target.Def() == function.Func {
		found = function.ValueType(k.c, target)
	}
	if found != t {
		return k.op.Errorf(diag.TypeMismatch, "%s has %v for %v, but that is %v", k.op.Name(), ref, t, found)
	}
	return nil
}

func (k constantCheck) want(t ir.Type, value ir.Attr, what string) error {
	return k.op.Errorf(diag.TypeMismatch, "%s has %.200v for %v, but needs %s", k.op.Name(), value, t, what)
}

func (k constantCheck) need(fits bool, t ir.Type, value ir.Attr, what string) error {
	if fits {
		return nil
	}
	return k.want(t, value, what)
}

func (k constantCheck) contents(t ir.Type, value ir.Attr) error {
	form := FormOf(t)
	switch {
	case form == StringForm:
		_, ok := value.(*ir.StringAttr)
		return k.need(ok, t, value, "a string")
	case form == IntegerForm:
		return verifyDigits(k.op, value)
	case own.IsPointer(t):
		return k.need(value == ir.Present, t, value, "unit, which stands for null")
	case own.IsArray(t):
		dense, ok := value.(*ir.DenseElementsAttr)
		return k.need(ok && dense.Shaped().Rank() == 1 && dense.Shaped().Elem() == own.Element(t), t, value, "dense elements of rank 1 and of its element type")
	case form == NotData && ir.Fields(t) == nil:
		_, isNumber := ir.NumType(t)
		if _, ofDialect := t.(*ir.DialectType); ofDialect && !isNumber {
			return k.op.Errorf(diag.TypeMismatch, "%s has a part of type %v, which no constant can have", k.op.Name(), t)
		}
		number, ok := value.(ir.TypedAttr)
		_, isString := value.(*ir.StringAttr)
		return k.need(isNumber && ok && !isString && number.Type() == t, t, value, "a number of that type")
	}
	array, ok := value.(*ir.ArrayAttr)
	if !ok {
		return k.want(t, value, "its parts in square brackets")
	}
	if k.seen[typedValue{t, value}] {
		return nil
	}
	k.seen[typedValue{t, value}] = true
	return k.parts(t, array)
}

func (k constantCheck) parts(t ir.Type, array *ir.ArrayAttr) error {
	values := array.Elems()
	switch FormOf(t) {
	case NotData:
		return k.each(t, array, ir.Fields(t), values)
	case EnumForm:
		if len(values) > 0 {
			if name, ok := values[0].(*ir.StringAttr); ok {
				if arm, ok := Place(t, name.Text()); ok {
					return k.each(t, array, Arms(t)[arm].Payload, values[1:])
				}
			}
		}
		return k.want(t, array, "the name of an arm first")
	case ListForm, MapForm:
		return k.collection(t, values)
	default:
		return k.each(t, array, Parts(t), values)
	}
}

func (k constantCheck) collection(t ir.Type, values []ir.Attr) (err error) {
	keys := map[int]bool{}
	for i := 0; i < len(values) && err == nil; i++ {
		switch entry, ok := values[i].(*ir.ArrayAttr); {
		case FormOf(t) == ListForm:
			err = k.value(Pointee(t), values[i])
		case !ok || len(entry.Elems()) != 2:
			err = k.want(t, values[i], "[key, value]")
		default:
			key := k.keys.of(entry.Elems()[0])
			err = cmp.Or(k.need(!keys[key], t, entry, "each key only once"), k.each(t, entry, Parts(t), entry.Elems()))
			keys[key] = true
		}
	}
	return err
}

func (k constantCheck) each(t ir.Type, whole ir.Attr, types []ir.Type, values []ir.Attr) error {
	if len(types) != len(values) {
		return k.want(t, whole, "one attribute for each part")
	}
	for i, part := range types {
		if err := k.value(part, values[i]); err != nil {
			return err
		}
	}
	return nil
}

// ConstantArm takes apart the attribute that spells an enum of type t in a valid data.constant.
func ConstantArm(t ir.Type, value ir.Attr) (arm int, payload []ir.Attr) {
	parts := elems(value)
	arm, _ = Place(t, text(parts[0]))
	return arm, parts[1:]
}
