package data

import (
	"slices"

	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// members is what a type is made of, unfolded.
type members struct {
	// parts has the fields, all payloads one after another, or the type parameters.
	parts  []ir.Type
	arms   []Arm
	names  []string
	places map[string]int
}

var membersMemo ir.TypeMemo[*members]

// membersOf returns nothing for a type that is not of one of the forms.
func membersOf(t ir.Type, forms ...Form) *members {
	if !slices.Contains(forms, FormOf(t)) {
		return &noMembers
	}
	return membersMemo.Of(t.(*ir.DialectType), findMembers)
}

var noMembers members

func findMembers(c *ir.Context, t *ir.DialectType) *members {
	k, params := kindOf(t), t.Params()
	m := &members{parts: partsIn(params), names: k.arms}
	if t.Def().Named {
		u := unfolding{c, Name(t), t, map[ir.Type]ir.Type{}}
		m.parts, m.names = mapped(m.parts, u.typ), mapped(elems(params[namesParam]), text)
	}
	m.places = make(map[string]int, len(m.names))
	for i, name := range m.names {
		m.places[name] = i
	}
	if k.form == EnumForm {
		rest := m.parts
		for i, size := range payloadSizes(k, params) {
			m.arms, rest = append(m.arms, Arm{m.names[i], rest[:size:size]}), rest[size:]
		}
	}
	return m
}

// partsIn returns the types among params, as they are written.
func partsIn(params []ir.Attr) (parts []ir.Type) {
	for _, param := range params {
		switch param := param.(type) {
		case *ir.TypeAttr:
			parts = append(parts, param.Value())
		case *ir.ArrayAttr:
			parts = append(parts, partsIn(param.Elems())...)
		}
	}
	return slices.Clip(parts)
}

func payloadSizes(k kind, params []ir.Attr) []int {
	if k.arms == nil {
		return mapped(elems(params[membersParam]), func(payload ir.Attr) int { return len(elems(payload)) })
	}
	return append(make([]int, len(k.arms)-len(params)), slices.Repeat([]int{1}, len(params))...)
}

// An unfolding puts a named type in place of each !data.self that stands for it.
type unfolding struct {
	c     *ir.Context
	name  string
	whole ir.Type
	done  map[ir.Type]ir.Type
}

func (u unfolding) typ(t ir.Type) ir.Type {
	unfolded, known := u.done[t]
	if !known {
		unfolded = u.rebuild(t)
		u.done[t] = unfolded
	}
	return unfolded
}

func (u unfolding) rebuild(t ir.Type) ir.Type {
	switch t := t.(type) {
	case *ir.FunctionType:
		return u.c.FunctionType(mapped(t.Inputs(), u.typ), mapped(t.Results(), u.typ))
	case *ir.DialectType:
		if _, open := traitsOf(t).selves[u.name]; open && FormOf(t) == selfForm {
			return u.whole
		} else if open {
			return u.c.DialectType(t.Def(), mapped(t.Params(), u.attr)...)
		}
	}
	return t
}

func (u unfolding) attr(a ir.Attr) ir.Attr {
	switch a := a.(type) {
	case *ir.TypeAttr:
		return u.c.TypeAttr(u.typ(a.Value()))
	case *ir.ArrayAttr:
		return u.c.ArrayAttr(mapped(a.Elems(), u.attr))
	}
	return a
}

// Name returns the name of a struct or a !data.enum, and otherwise "".
func Name(t ir.Type) string {
	if instance, ok := t.(*ir.DialectType); ok && FormOf(t) != NotData && instance.Def().Named {
		return text(instance.Params()[nameParam])
	}
	return ""
}

// Fields returns the types of the fields of a struct or a tuple. No result of an accessor may be changed.
func Fields(t ir.Type) []ir.Type { return membersOf(t, StructForm, TupleForm).parts }

// Arms returns the arms of an enum, an optional or a result.
func Arms(t ir.Type) []Arm { return membersOf(t, EnumForm).arms }

// Names returns those of a struct's fields or an enum's arms.
func Names(t ir.Type) []string { return membersOf(t, StructForm, EnumForm).names }

// Place returns the position of a struct's field or an enum's arm, and whether it has one of that name.
func Place(t ir.Type, name string) (int, bool) {
	place, ok := membersOf(t, StructForm, EnumForm).places[name]
	return place, ok
}

// Pointee returns what a box, an rc, a cell or a variable holds, or the element of a list. It is nil for other types.
func Pointee(t ir.Type) ir.Type {
	if parts := membersOf(t, BoxForm, RcForm, CellForm, VarForm, ListForm).parts; len(parts) > 0 {
		return parts[0]
	}
	return nil
}

// Entry returns the types of a map's keys and values. They are nil for other types.
func Entry(t ir.Type) (key, value ir.Type) {
	if parts := membersOf(t, MapForm).parts; len(parts) > 0 {
		return parts[0], parts[1]
	}
	return nil, nil
}

// Parts returns every type that data of any form holds directly. Following parts may lead round in a circle.
func Parts(t ir.Type) []ir.Type {
	if FormOf(t) == NotData {
		return nil
	}
	return membersOf(t, FormOf(t)).parts
}

// OptionsOf returns what a struct declares. Other types declare nothing.
func OptionsOf(t ir.Type) Options {
	if FormOf(t) != StructForm {
		return Options{}
	}
	return optionsIn(t.(*ir.DialectType).Params())
}

func optionsIn(params []ir.Attr) Options {
	options, _ := params[optionsParam].(*ir.DictionaryAttr)
	symbol := func(option string) string {
		if ref, ok := options.Get(option).(*ir.SymbolRefAttr); ok {
			return ref.Root()
		}
		return ""
	}
	return Options{options.Get(noCopyOption) != nil, options.Get(noDropOption) != nil, symbol(destructorOption), symbol(failingOption)}
}

// Destructor names the function that takes the fields of t itself when that is dropped, or is "".
func Destructor(t ir.Type, failing bool) string {
	options := OptionsOf(t)
	if failing && options.FailingDestructor != "" {
		return options.FailingDestructor
	}
	return options.Destructor
}

var destructorsMemo ir.TypeMemo[map[bool][]*ir.SymbolRefAttr]

// Destructors returns all that dropping a value of type t may call.
func Destructors(t ir.Type, failing bool) []*ir.SymbolRefAttr {
	if own.CapabilitiesOf(t).Ending(failing) < own.Destructed || FormOf(t) == NotData {
		return nil
	}
	return destructorsMemo.Of(t.(*ir.DialectType), func(c *ir.Context, t *ir.DialectType) map[bool][]*ir.SymbolRefAttr {
		return map[bool][]*ir.SymbolRefAttr{false: findDestructors(c, t, false), true: findDestructors(c, t, true)}
	})[failing]
}

func findDestructors(c *ir.Context, root ir.Type, failing bool) (names []*ir.SymbolRefAttr) {
	seen := map[ir.Type]bool{}
	for queue := []ir.Type{root}; len(queue) > 0; queue = queue[1:] {
		switch t := queue[0]; {
		case seen[t]:
		case Destructor(t, failing) != "":
			seen[t], names = true, append(names, c.SymbolRefAttr(Destructor(t, failing)))
		default:
			seen[t], queue = true, append(queue, Parts(t)...)
		}
	}
	return names
}

// eachLike returns the parts of whole, each borrowed as whole is.
func eachLike(c *ir.Context, whole ir.Type, parts []ir.Type) []ir.Type {
	return mapped(parts, func(part ir.Type) ir.Type { return own.Like(c, whole, part) })
}
