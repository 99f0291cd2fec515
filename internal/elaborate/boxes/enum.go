package boxes

import (
	"fmt"
	"slices"

	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// Enum is what !dyn.any has become in one module. It never changes.
type Enum struct {
	Type ir.Type

	c *ir.Context
	// held has the type in each arm, as it was written.
	held []ir.Type
	arms map[ir.Type]int
}

func newEnum(c *ir.Context, types []ir.Type) *Enum {
	e := &Enum{c: c, arms: map[ir.Type]int{}}
	add := func(t ir.Type) {
		if _, known := e.arms[t]; !known {
			e.arms[t], e.held = len(e.held), append(e.held, t)
		}
	}
	for _, t := range types {
		add(t)
	}
	// The ops around a box were checked for a counted type.
	if !slices.ContainsFunc(e.held, func(t ir.Type) bool { return dyn.IsShared(t) || own.IsCounted(t) }) {
		add(data.String(c))
	}
	name := e.unusedName()
	within, arms, taken := e.replacer(dyn.Any(c), data.Self(c, name)), make([]data.Arm, len(e.held)), map[string]bool{}
	for i, t := range e.held {
		arms[i] = data.Arm{Name: dyn.Shown(t), Payload: []ir.Type{within.Type(t)}}
		for taken[arms[i].Name] {
			arms[i].Name += fmt.Sprint(".", i)
		}
		if taken[arms[i].Name] = true; dyn.IsShared(t) {
			arms[i].Payload[0] = data.RcOf(c, arms[i].Payload[0])
		}
	}
	e.Type = data.EnumOf(c, name, arms...)
	return e
}

// unusedName returns one that no type within the enum would capture.
func (e *Enum) unusedName() string {
	taken, scanner := map[string]bool{}, mention.NewRenamer(e.c, nil)
	scanner.ReplaceType = func(_, t ir.Type) ir.Type {
		taken[data.Name(t)] = true
		return t
	}
	scanner.Type(e.c.FunctionType(e.held, nil))
	name := "any"
	for taken[name] {
		name += "_"
	}
	return name
}

func (e *Enum) replacer(old, replacement ir.Type) *mention.Renamer {
	r := mention.NewRenamer(e.c, nil)
	r.ReplaceType = func(written, t ir.Type) ir.Type {
		if written == old {
			return replacement
		}
		return t
	}
	return r
}

// Lowering returns a renamer that puts the enum in the place of !dyn.any.
func (e *Enum) Lowering() *mention.Renamer { return e.replacer(dyn.Any(e.c), e.Type) }

// Raising returns a renamer that undoes that.
func (e *Enum) Raising() *mention.Renamer { return e.replacer(e.Type, dyn.Any(e.c)) }

// Constants returns a renamer that spells the boxes in a valid constant as arms. nodes gives types as they were written.
func (e *Enum) Constants(nodes func(name string) ir.Type) *mention.Renamer {
	r := mention.NewRenamer(e.c, nil)
	r.Replace = func(attr ir.Attr) ir.Attr {
		t, value := data.Held(attr)
		arm, known := e.arms[t]
		if !known {
			return attr
		}
		if ref, named := value.(*ir.SymbolRefAttr); dyn.IsShared(t) && (!named || nodes(ref.Root()) != data.RcOf(e.c, t)) {
			value = e.c.ArrayAttr([]ir.Attr{value})
		}
		return e.c.ArrayAttr([]ir.Attr{e.c.StringAttr(data.Names(e.Type)[arm]), value})
	}
	return r
}

// Spell returns the constant of the box that an arm of the enum is, given that of its payload.
func (e *Enum) Spell(arm int, payload ir.Attr) ir.Attr {
	if rc, ok := payload.(*ir.ArrayAttr); ok && dyn.IsShared(e.held[arm]) {
		payload = rc.Elems()[0]
	}
	return e.c.ArrayAttr([]ir.Attr{e.c.TypeAttr(e.held[arm]), payload})
}

// buildNames ends the builder's function with the name of the type in an arm.
func (e *Enum) buildNames(b *ir.Builder, arm *ir.Value) {
	entry := b.Point().Block
	values, cases := make([]num.Value, len(e.held)), make([]cf.Target, len(e.held))
	for i, t := range e.held {
		values[i], cases[i] = num.FromInt64(int64(i), 32), cf.To(b.NewBlock(entry.Region()))
		b.AtEnd(cases[i].Block)
		b.Op(function.Return, data.BuildString(b, dyn.Shown(t)))
	}
	b.AtEnd(entry)
	cf.Select(b, arm, cases[0], values[1:], cases[1:])
}
