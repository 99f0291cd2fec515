package overloads

import (
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// declare reads the declarations of the table and of its libraries, and erases them.
func (t *table) declare() {
	members := slices.Collect(t.op.Children())
	t.addMembers(members)
	var all []*ir.Op
	loaded := map[*ir.OpDef]bool{}
	for _, op := range members {
		if library, ok := dyn.Library.Of(op.Def()); ok {
			if !loaded[op.Def()] {
				loaded[op.Def()], all = true, append(all, t.load(op, library(t.c))...)
			}
			op.Erase()
		}
	}
	byDef := map[*ir.OpDef][]*ir.Op{}
	for _, op := range append(all, members...) {
		byDef[op.Def()] = append(byDef[op.Def()], op)
	}
	each := func(def *ir.OpDef, check func(*ir.Op) *diag.Diagnostic) bool {
		for _, op := range byDef[def] {
			if d := check(op); d != nil && len(t.mistakes) < mostMistakes {
				t.report(d)
			}
		}
		return len(t.mistakes) == 0
	}
	addConversion := func(op *ir.Op) *diag.Diagnostic { return t.addConversion(op, t.members[dyn.Function(op).Root()]) }
	if each(dyn.Type, t.addType) && each(dyn.Type, t.checkDepth) && each(dyn.Conversion, addConversion) {
		each(dyn.Type, t.checkConverts)
	}
	if each(function.Func, checkGeneric) {
		type signed struct {
			set    ir.Attr
			inputs *ir.FunctionType
		}
		signatures := map[signed]*overload{}
		each(dyn.Overload, func(op *ir.Op) *diag.Diagnostic {
			o := newOverload(t.members[dyn.Function(op).Root()])
			key := signed{dyn.Set(op), t.c.FunctionType(function.Type(o.fn).Inputs(), nil)}
			if s := t.setOf(key.set); signatures[key] == nil {
				signatures[key], s.all = o, append(s.all, o)
			}
			return t.override(op, signatures[key], o)
		})
	}
	for _, op := range slices.Concat(byDef[dyn.Type], byDef[dyn.Conversion], byDef[dyn.Overload]) {
		op.Erase()
	}
}

// mostMistakes is more than are ever shown.
const mostMistakes = 1000

func (t *table) checkDepth(op *ir.Op) *diag.Diagnostic {
	if typ, _ := dyn.Declared(op); !t.reaches(typ, t.top) {
		return op.Errorf(diag.InputLimit, "%v has more than %d ancestors", typ, mostAncestors)
	}
	return nil
}

// override lets an overload of the module take the place of a library's that has the same parameters.
func (t *table) override(op *ir.Op, earlier, later *overload) *diag.Diagnostic {
	switch {
	case earlier.fn == later.fn:
	case earlier.fn.Parent() != t.op:
		*earlier = *later
	default:
		return op.Errorf(diag.Redefinition, "the set %v already has an overload that takes (%s)", dyn.Set(op), dyn.Names(function.Type(later.fn).Inputs())).
			Notef(earlier.fn.Pos(), "it is %s", earlier.fn.Describe())
	}
	return nil
}

func (t *table) addMembers(ops []*ir.Op) {
	for _, op := range ops {
		if name, named := op.SymbolName(); named && t.members[name] == nil {
			t.members[name] = op
		}
	}
}

// load returns the members of a library, under names that the table does not have.
// A function without a body is the table's own of that name.
func (t *table) load(op, library *ir.Op) []*ir.Op {
	members, renamed := slices.Collect(library.Children()), map[string]string{}
	taken := filter(members, func(member *ir.Op) bool {
		name, named := member.SymbolName()
		return named && t.members[name] != nil
	})
	t.addMembers(members)
	for _, member := range taken {
		name, _ := member.SymbolName()
		if other := t.members[name]; member.Def() != function.Func || !member.Region(0).Empty() {
			renamed[name] = t.christen(member, name)
		} else if other.Def() != function.Func || function.Type(other) != function.Type(member) {
			t.report(other.Errorf(diag.Redefinition, "%s needs @%s to be a function of type %v; rename this one", op.Name(), name, function.Type(member)))
		}
	}
	if len(renamed) > 0 {
		renamer := mention.NewRenamer(t.c, renamed)
		for _, member := range members {
			within(member, renamer.Op)
		}
	}
	if t.reach == nil {
		t.reach = mention.NewScanner(func(name string) { t.pull(t.members[name]) })
	}
	return members
}

// christen makes a symbol a member, under a free name that starts with stem.
func (t *table) christen(symbol *ir.Op, stem string) string {
	name := stem
	for n := 1; t.members[name] != nil; n *= 2 {
		name = fmt.Sprint(stem, ".", len(t.members)+n)
	}
	symbol.SetPropertyNamed(ir.SymbolNameAttr, t.c.StringAttr(name))
	t.members[name] = symbol
	return name
}

// pull moves a member of a library into the table. It does nothing to any other, or to nil.
func (t *table) pull(member *ir.Op) {
	if member != nil && member.Parent() != t.op && !dyn.IsGeneric(member) {
		member.MoveTo(t.op.Region(0).Entry(), nil)
		t.units = append(t.units, &Unit{Op: member})
	}
}

func checkGeneric(fn *ir.Op) *diag.Diagnostic {
	if !dyn.IsGeneric(fn) {
		return nil
	}
	signature, o := function.Type(fn), newOverload(fn)
	if !isSmall(signature.Inputs(), deepestSignature, new(largestSignature)) {
		return fn.Errorf(diag.InputLimit, "the parameters of %s nest more than %d deep or have more than %d parts", fn.Describe(), deepestSignature, largestSignature)
	}
	if fn.Region(0).Empty() {
		return fn.Errorf(diag.InvalidType, "%s is generic, and so needs a body to make instances of", fn.Describe())
	}
	if slices.ContainsFunc(slices.Concat(o.fixed, signature.Results()), func(t ir.Type) bool { return dyn.Holds(t, dyn.PackForm) }) ||
		o.element != nil && dyn.Holds(o.element, dyn.PackForm) {
		return fn.Errorf(diag.InvalidType, "%s has a !dyn.pack that is not its last parameter", fn.Describe())
	}
	bound := paramsIn(signature.Inputs(), false)
	for _, name := range paramsIn(dyn.Parts(signature), true) {
		if !slices.Contains(bound, name) {
			return fn.Errorf(diag.InvalidType, "no argument of %s says what the type parameter %q is", fn.Describe(), name)
		}
	}
	return nil
}

// paramsIn returns the names of the type parameters in some types, with or without those in joins.
func paramsIn(types []ir.Type, joins bool) (names []string) {
	seen := map[ir.Type]bool{}
	for queue := slices.Clone(types); len(queue) > 0; queue = queue[1:] {
		switch t := queue[0]; {
		case seen[t] || !joins && dyn.FormOf(t) == dyn.JoinForm:
		case dyn.FormOf(t) == dyn.ParamForm:
			seen[t], names = true, append(names, dyn.Name(t))
		default:
			seen[t], queue = true, append(queue, dyn.Parts(t)...)
		}
	}
	return names
}
