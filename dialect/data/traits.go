package data

import (
	"maps"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
)

// MaxScalars is the most numbers, tags and pointers that one value may be made of, not counting the heap.
const MaxScalars = 4096

// traits is what follows from a type as it is written. A !data.self adds nothing to the
// capabilities around it, which gives a recursive type the least that fit all its parts.
type traits struct {
	own.Capabilities
	scalars int
	// selves has the name of each !data.self that no type within binds. It is shared, and never changed.
	selves map[string]position
}

// position says where a !data.self occurs.
type position uint8

const (
	inline    position = 1 << iota // behind no pointer
	collected                      // in what cannot hold a linear type
)

var traitsMemo ir.TypeMemo[traits]

func traitsOf(t ir.Type) traits {
	switch t := t.(type) {
	case *ir.DialectType:
		return traitsMemo.Of(t, findTraits)
	case *ir.FunctionType:
		return traits{scalars: 1, selves: moved(sum(slices.Concat(t.Inputs(), t.Results())).selves, 0, 0)}
	case *ir.MemRefType:
		return traits{scalars: 2 + 2*t.Rank()}
	}
	return traits{scalars: max(1, len(ir.Fields(t)))}
}

func findTraits(_ *ir.Context, t *ir.DialectType) traits {
	k := kindOf(t)
	if k.form == NotData {
		return traits{own.CapabilitiesOf(t), 1, moved(sum(partsIn(t.Params())).selves, 0, 0)}
	}
	found := derive(k, t.Params())
	if _, binds := found.selves[Name(t)]; binds && t.Def().Named {
		found.selves = maps.Clone(found.selves)
		delete(found.selves, Name(t))
	}
	return found
}

// derive returns the traits of a type, with any !data.self that it binds still among them.
func derive(k kind, params []ir.Attr) traits {
	parts := partsIn(params)
	found := sum(parts)
	if k.form.OnHeap() || k.form == IntegerForm {
		found.Capabilities, found.scalars = found.Join(own.OnHeap), 1
	}
	switch k.form {
	case selfForm:
		found.selves = map[string]position{text(params[nameParam]): inline}
	case StructForm:
		found.Capabilities = optionsIn(params).applyTo(found.Capabilities)
	case EnumForm:
		found.scalars = 1
		for _, size := range payloadSizes(k, params) {
			found.scalars, parts = max(found.scalars, 1+sum(parts[:size]).scalars), parts[size:]
		}
	case BoxForm:
		found.selves = moved(found.selves, collected, 0)
	case ListForm, MapForm:
		found.selves = moved(found.selves, 0, collected)
	case StringForm, RcForm, CellForm, IntegerForm:
		found.Copy, found.selves = own.Counted, moved(found.selves, 0, collected)
	case VarForm:
		found.Copy = own.NoCopy
	case NotData, TupleForm:
	}
	return found
}

func sum(parts []ir.Type) (all traits) {
	shared := true
	for _, part := range parts {
		one := traitsOf(part)
		all.Capabilities, all.scalars = all.Join(one.Capabilities), min(all.scalars+one.scalars, MaxScalars+1)
		if len(all.selves) == 0 {
			all.selves = one.selves
			continue
		}
		for name, at := range one.selves {
			if shared {
				all.selves, shared = maps.Clone(all.selves), false
			}
			all.selves[name] |= at
		}
	}
	return all
}

func moved(selves map[string]position, kept, added position) map[string]position {
	selves = maps.Clone(selves)
	for name, at := range selves {
		selves[name] = at&kept | added
	}
	return selves
}

func (o Options) applyTo(fields own.Capabilities) own.Capabilities {
	if o.NoDrop {
		fields = fields.Join(own.Capabilities{Copy: own.Explicit, End: own.Linear, FailingEnd: own.Linear})
	}
	if o.NoCopy || o.Destructor != "" || o.FailingDestructor != "" {
		fields.Copy = own.NoCopy
	}
	if o.Destructor != "" {
		fields.End = own.Destructed
	}
	if o.Destructor != "" || o.FailingDestructor != "" {
		fields.FailingEnd = own.Destructed
	}
	return fields
}

// Unbound returns the name of a !data.self in t that no struct or enum within t binds, if there is one.
// No value can have such a type.
func Unbound(t ir.Type) (name string, found bool) {
	selves := traitsOf(t).selves
	if len(selves) == 0 {
		return "", false
	}
	return slices.Min(slices.Collect(maps.Keys(selves))), true
}

func invalid(format string, args ...any) error {
	return diag.Errorf(diag.NoPos, diag.InvalidType, format, args...)
}

// check is the Check of every type.
func check(name string, k kind, params []ir.Attr) error {
	if k.form == selfForm {
		if _, ok := params[nameParam].(*ir.StringAttr); !ok {
			return invalid("!data.self takes the name of a struct or an enum, in quotes, but has %v", params[nameParam])
		}
	}
	for _, part := range partsIn(params) {
		switch {
		case own.KindOf(part).IsBorrow():
			return invalid("!%s cannot hold the borrow %v; pass that as a value of its own, or hold a !data.rc", name, part)
		case !own.IsValue(part):
			return invalid("!%s cannot hold %v; each part must be %s", name, part, own.AnyValue.Doc)
		case k.form.OnHeap() && k.form != BoxForm && own.CapabilitiesOf(part).IsLinear():
			return invalid("!%s cannot hold %v, which cannot be dropped; give that a destructor", name, part)
		}
	}
	if k.form == MapForm {
		if err := checkKey(typeIn(params[0])); err != nil {
			return err
		}
	}
	found := derive(k, params)
	if found.scalars > MaxScalars {
		return diag.Errorf(diag.NoPos, diag.InputLimit, "this !%s is made of more than %d scalars; put some of it in a !data.box", name, MaxScalars)
	}
	if k.form == StructForm || k.form == EnumForm && k.arms == nil {
		return checkNamed(params, found)
	}
	return nil
}

func checkNamed(params []ir.Attr, found traits) error {
	name := text(params[nameParam])
	switch at := found.selves[name]; {
	case name == "":
		return invalid("the name of a struct or an enum cannot be empty")
	case at&inline != 0:
		return invalid("%q holds itself, and so would have no end; put the !data.self in a !data.box", name)
	case at&collected != 0 && found.IsLinear():
		return invalid("%q cannot be dropped, so it can hold itself only in a !data.box", name)
	}
	seen := map[ir.Attr]bool{}
	for _, member := range elems(params[namesParam]) {
		if seen[member] {
			return invalid("%q has two members named %v", name, member)
		}
		seen[member] = true
	}
	return nil
}
