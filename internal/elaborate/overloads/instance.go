package overloads

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/internal/mention"
	"github.com/assay/assay/ir"
)

// The limits on instances. Each stops a generic function that asks for ever larger ones of itself.
const (
	mostInstances = 1 << 15
	mostCopiedOps = 1 << 21
	// longestChain counts instances that each need the next.
	longestChain = 128
	// largestSignature counts the arguments of an instance, and the parts of the function types among them.
	largestSignature = 1 << 12
	deepestSignature = 64
)

// A Unit is code that the stage goes through: a table, an instance, or a function of a library.
type Unit struct {
	Op *ir.Op
	// fit is nil unless it is an instance, and origin is then the first call that needed it.
	fit    *fit
	origin site
	depth  int
	// foreign is set for an instance of a function of a library.
	foreign bool

	// pack is the parameter that the arguments in elements stand for, until nothing uses it.
	pack     *ir.Value
	elements []*ir.Value
	// needs has the instances that it calls without a dispatch.
	needs []need
	// misses are mistakes if the unit is certain to be needed, and otherwise fail when they run.
	misses diag.List
}

// site is the place of an op in a unit.
type site struct {
	unit *Unit
	pos  diag.Pos
}

type need struct {
	instance *Unit
	from     site
}

type instanceKey struct {
	generic *ir.Op
	inputs  *ir.FunctionType
}

// mostNoted is how many instances a diagnostic names at each end of a chain.
const mostNoted = 4

// Explain adds to a diagnostic about the unit how that came to be needed. One about a library's code moves to the call of that.
func (u *Unit) Explain(d *diag.Diagnostic) *diag.Diagnostic {
	if u.foreign {
		within := d.Pos
		for u.origin.unit.foreign {
			u = u.origin.unit
		}
		d.Pos = u.origin.pos
		d.Notes = slices.Insert(d.Notes, 0, diag.Note{Pos: within, Message: fmt.Sprintf("that is needed here, by %s for (%s)", u.fit.fn.Describe(), dyn.Names(u.fit.inputs))})
		u = u.origin.unit
	}
	var chain []*Unit
	for ; u.fit != nil; u = u.origin.unit {
		chain = append(chain, u)
	}
	for i, link := range chain {
		if i < mostNoted || i >= len(chain)-mostNoted {
			d.Notef(link.origin.pos, "in %s for (%s), which is needed here", link.fit.fn.Describe(), dyn.Names(link.fit.inputs))
		}
	}
	return d
}

// reportCertain reports the misses of the code as written, and of the instances that it needs without a dispatch.
func (t *table) reportCertain() {
	certain := filter(t.units, func(u *Unit) bool { return u.fit == nil })
	met := map[*Unit]bool{}
	for i := 0; i < len(certain); i++ {
		for _, d := range certain[i].misses {
			t.report(certain[i].Explain(d))
		}
		for _, n := range certain[i].needs {
			if !met[n.instance] {
				met[n.instance], n.instance.origin, certain = true, n.from, append(certain, n.instance)
			}
		}
	}
}

// target returns the function to call for a fit, or nil once a limit is passed.
func (t *table) target(f *fit, from site, certain bool) *ir.Op {
	if !f.generic {
		t.pull(f.fn)
		return f.fn
	}
	key := instanceKey{f.fn, t.c.FunctionType(f.inputs, nil)}
	u := t.instances[key]
	if u == nil {
		if u = t.instantiate(f, from); u == nil {
			return nil
		}
		t.instances[key], t.units = u, append(t.units, u)
	}
	if certain {
		from.unit.needs = append(from.unit.needs, need{u, from})
	}
	return u.Op
}

// instantiate copies a generic function, and gives the copy its signature. Its body waits for a visit.
func (t *table) instantiate(f *fit, from site) *Unit {
	u, room := &Unit{fit: f, origin: from, depth: from.unit.depth + 1, foreign: f.fn.Parent() != t.op}, largestSignature
	switch {
	case len(t.instances) == mostInstances:
		t.refuse(from, "the module needs more than %d instances of generic functions", mostInstances)
	case u.depth > longestChain:
		t.refuse(from, "%s is the last of more than %d instances that each need the next", f.fn.Describe(), longestChain)
	case !isSmall(f.inputs, deepestSignature, &room):
		t.refuse(from, "%s would be instantiated for types that nest more than %d deep or have more than %d parts; let it take a !dyn.any",
			f.fn.Describe(), deepestSignature, largestSignature)
	}
	if t.AtEnd(t.op.Region(0).Entry()); f.fn.Parent() == t.op {
		t.Before(f.fn)
	}
	if u.Op = t.duplicate(f.fn, from); u.Op == nil {
		return nil
	}
	name, _ := f.fn.SymbolName()
	t.christen(u.Op, name+"<"+dyn.Names(f.inputs)+">")
	u.Op.SetPropertyNamed(ir.SymbolVisibilityAttr, t.c.StringAttr(ir.Private))

	s := t.newSubstitution(f, -1)
	results := s.Type(t.c.FunctionType(nil, function.Type(f.fn).Results())).(*ir.FunctionType).Results()
	if function.SetType(t.c, u.Op, t.c.FunctionType(f.inputs, results)); s.err != nil {
		t.exhaust(u.Explain(u.Op.Errorf(diag.InvalidType, "%v", s.err)))
		return nil
	}
	if entry := u.Op.Region(0).Entry(); f.element != nil {
		t.AddArgs(entry, f.inputs[len(f.fixed):]...)
		u.pack, u.elements = entry.Args()[len(f.fixed)], slices.Clone(entry.Args()[len(f.fixed)+1:])
		u.pack.SetType(t.c.Index()) // any other pack is a mistake
		u.Op.SetPropertyNamed("arg_attrs", nil)
	}
	return u
}

func (t *table) refuse(at site, format string, args ...any) {
	t.exhaust(at.unit.Explain(diag.Errorf(at.pos, diag.InputLimit, format, args...)))
}

// duplicate clones op at the builder's point. It returns nil once a limit is passed.
func (t *table) duplicate(op *ir.Op, from site) *ir.Op {
	if t.copied > mostCopiedOps {
		t.refuse(from, "the instances of generic functions have more than %d ops", mostCopiedOps)
	}
	if t.exhausted {
		return nil
	}
	return t.CloneWith(op, ir.CloneOptions{Copied: func(_, _ *ir.Op) { t.copied++ }})
}

// isSmall counts only the parts that no memo stands for: those of function types and of patterns.
func isSmall(types []ir.Type, depth int, room *int) bool {
	*room -= len(types)
	return *room >= 0 && !slices.ContainsFunc(types, func(t ir.Type) bool {
		if _, isFunction := t.(*ir.FunctionType); isFunction || dyn.IsOpen(t) {
			return depth == 0 || !isSmall(dyn.Parts(t), depth-1, room)
		}
		return depthOf(t) > depth
	})
}

var depths ir.TypeMemo[int]

func depthOf(t ir.Type) int {
	measure := func(*ir.Context, *ir.DialectType) (depth int) {
		for _, part := range dyn.Parts(t) {
			depth = max(depth, 1+depthOf(part))
		}
		return depth
	}
	if instance, ok := t.(*ir.DialectType); ok {
		return depths.Of(instance, measure)
	}
	return measure(nil, nil)
}

// substitution puts types in the place of parameters and joins. It keeps the first mistake.
type substitution struct {
	*mention.Renamer
	err error
}

// newSubstitution uses the bindings that hold at a position of f, which may be nil.
func (t *table) newSubstitution(f *fit, position int) *substitution {
	s := &substitution{Renamer: mention.NewRenamer(t.c, nil)}
	s.ReplaceType = func(written, typ ir.Type) ir.Type {
		var err error
		switch form := dyn.FormOf(typ); {
		case form == dyn.ParamForm && f != nil && f.bound[f.variable(typ, position)] != nil:
			return f.bound[f.variable(typ, position)]
		case form == dyn.ParamForm:
			err = fmt.Errorf("no argument says what the type parameter %q is here", dyn.Name(typ))
		case form == dyn.PackForm:
			err = fmt.Errorf("%v can only be the type of the last parameter of a function", written)
		case form == dyn.JoinForm:
			return t.join(dyn.Parts(typ)[0], dyn.Parts(typ)[1])
		case written != typ:
			err = check(typ)
		}
		s.err = cmp.Or(s.err, err)
		return typ
	}
	return s
}

// check applies the rules of a type that was built and not parsed.
func check(t ir.Type) error {
	instance, ok := t.(*ir.DialectType)
	if !ok || instance.Def().Check == nil {
		return nil
	}
	err := instance.Def().Check(instance.Params())
	if d, located := err.(*diag.Diagnostic); located { //nolint:errorlint // a Check wraps nothing
		return fmt.Errorf("%s", d.Message)
	}
	return err
}

// specialize gives op and the ops in it their final types, and unrolls what goes through the pack.
func (t *table) specialize(u *Unit, op *ir.Op, s *substitution) {
	if op.Has(ir.SymbolTable) {
		return
	}
	onPack := u.pack != nil && op.NumOperands() > 0 && op.Operand(0) == u.pack
	if onPack && op.Def() == dyn.Each {
		t.unroll(u, op, s)
		return
	}
	if s.Op(op); s.err != nil {
		t.report(u.Explain(op.Errorf(diag.InvalidType, "%v", s.err)))
		s.err = nil
	}
	switch {
	case onPack && op.Def() == dyn.Count:
		t.Before(op)
		t.Replace(op, arith.Int(&t.Builder, t.c.Index(), int64(len(u.elements))))
	case u.pack != nil && (op.Def() == dyn.Call || op.Def() == function.Call) && slices.Contains(op.Operands(), u.pack):
		var spread []*ir.Value
		for _, v := range op.Operands() {
			if v == u.pack {
				spread = append(spread, u.elements...)
			} else {
				spread = append(spread, v)
			}
		}
		t.SetOperands(op, spread)
	default:
		for _, nested := range slices.Collect(op.Children()) {
			t.specialize(u, nested, s)
		}
	}
}

// unroll gives each turn of a dyn.each a region of its own, so that what it owns ends with it.
func (t *table) unroll(u *Unit, each *ir.Op, s *substitution) {
	carried, types := each.Operands()[1:], ir.TypesOf(each.Results())
	for i := range types {
		types[i] = s.Type(types[i])
	}
	if s.err != nil {
		t.exhaust(u.Explain(each.Errorf(diag.InvalidType, "%v", s.err)))
	}
	handOn := func() {
		for i, v := range carried {
			carried[i] = t.Value(dyn.Cast, types[i], v)
		}
	}
	for i, element := range u.elements {
		t.Before(each)
		turn := t.duplicate(each, site{u, each.Pos()})
		if turn == nil {
			return
		}
		body, region := turn.Region(0).Entry(), t.NewRegion(scf.ExecuteRegion)
		ops, block := slices.Collect(body.Ops()), t.NewBlock(region)
		scope := t.Build(scf.ExecuteRegion, &ir.Spec{Results: types, Regions: []*ir.Region{region}})
		t.AtEnd(block)
		if handOn(); own.IsCounted(element.Type()) { // the next walk must not see what this one changes
			element = t.Value(dyn.Cast, element.Type(), element)
		}
		t.InlineBlock(body, append([]*ir.Value{arith.Int(&t.Builder, t.c.Index(), int64(i)), element}, carried...)...)
		yield := block.Last()
		t.Op(scf.Yield, yield.Operands()...)
		yield.Erase()
		turn.Erase()
		inner := s
		if len(u.fit.separate) > 0 {
			inner = t.newSubstitution(u.fit, len(u.fit.fixed)+i)
		}
		for _, op := range ops[:len(ops)-1] {
			t.specialize(u, op, inner)
		}
		carried = scope.Results()
	}
	t.Before(each)
	handOn()
	t.Replace(each, carried...)
}
