package overloads

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/dyn"
	"github.com/assay/assay/dialect/fail"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/dialect/scf"
	"github.com/assay/assay/dialect/ub"
	"github.com/assay/assay/ir"
)

// build replaces the ops of a dispatch by calls of one new function, which traces and tracebacks leave out.
// Where no function could pass on all that may happen, each op gets a region of its own instead.
func (t *table) build(d *dispatch) {
	inputs, results := d.signature.Inputs(), d.signature.Results()
	t.AtEnd(t.op.Region(0).Entry())
	t.Pos, t.Loc, t.Synthetic = diag.NoPos, nil, true
	fn, args := function.New(&t.Builder, "", inputs, results)
	t.graph(d, args, function.Return)
	t.Synthetic = false

	carried := t.failuresIn(fn)
	isLinear := func(typ ir.Type) bool { return own.CapabilitiesOf(typ).IsLinear() }
	isNoValue := func(typ ir.Type) bool { return !own.IsValue(typ) }
	if len(carried) > 1 || len(carried) == 1 && (slices.ContainsFunc(results, isNoValue) || slices.ContainsFunc(inputs, isLinear)) {
		fn.Erase()
		for _, op := range d.ops {
			t.buildInPlace(d, op)
		}
		return
	}
	fn.SetPropertyNamed(ir.SymbolVisibilityAttr, t.c.StringAttr(ir.Private))
	if t.christen(fn, d.name()); len(carried) == 1 {
		how := fail.Convention{Kind: fail.Panics, Error: carried[0]}
		fn.SetAttrs(t.c.DictionaryAttr([]ir.NamedAttr{{Name: fail.Attribute, Value: how.Attr(t.c)}}))
	}
	for _, op := range d.ops {
		t.Before(op)
		call := t.call(fn, op.Operands()...)
		call.SetAttrs(op.Attrs())
		t.replace(op, call.Results())
	}
}

func (d *dispatch) name() string {
	name, types := "cast", dyn.Parts(d.signature)
	switch callee := d.callee.(type) {
	case *ir.StringAttr:
		name, types = callee.Text(), d.signature.Inputs()
	case *ir.SymbolRefAttr:
		name, types = callee.Root(), d.signature.Inputs()
	}
	return "dyn." + name + "<" + dyn.Names(types) + ">"
}

func (t *table) buildInPlace(d *dispatch, op *ir.Op) {
	t.Before(op)
	region := t.NewRegion(scf.ExecuteRegion)
	entry := t.NewBlock(region)
	scope := t.Build(scf.ExecuteRegion, &ir.Spec{Results: d.signature.Results(), Regions: []*ir.Region{region}})
	t.AtEnd(entry)
	t.graph(d, op.Operands(), scf.Yield)
	t.replace(op, scope.Results())
}

// failuresIn returns the types that the ops of a dispatch may fail with.
func (t *table) failuresIn(fn *ir.Op) (carried []ir.Type) {
	for op := range fn.Children() {
		var how fail.Convention
		switch op.Def() {
		case fail.Panic:
			how.Kind = fail.Panics
		case function.Call:
			how = fail.Declared(t.members[function.Callee(op).Root()])
		}
		if typ := how.ErrorType(t.c); how.CanFail() && !slices.Contains(carried, typ) {
			carried = append(carried, typ)
		}
	}
	return carried
}

// graph builds the blocks of a dispatch, from the end of the builder's. Each way out ends in an exit.
func (t *table) graph(d *dispatch, args []*ir.Value, exit *ir.OpDef) {
	if d.callee == nil {
		t.Op(exit, t.cast(args[0], t.possible(args[0].Type()), d.signature.Results()[0]))
		return
	}
	g := grapher{table: t, dispatch: d, args: args, exit: exit, region: t.Point().Block.Region(), leaves: map[leaf]*ir.Block{}}
	g.fill(d.root, t.Point().Block)
}

type grapher struct {
	*table
	dispatch *dispatch
	args     []*ir.Value
	exit     *ir.OpDef
	region   *ir.Region
	leaves   map[leaf]*ir.Block
}

type leaf struct {
	target    *target
	ambiguous bool
}

// blockOf shares one block among the leaves that do the same.
func (g *grapher) blockOf(n *node) *ir.Block {
	key := leaf{n.target, n.ambiguous}
	if block := g.leaves[key]; block != nil && n.branches == nil {
		return block
	}
	block, point := g.NewBlock(g.region), g.Point()
	if n.branches == nil {
		g.leaves[key] = block
	}
	g.fill(n, block)
	g.At(point)
	return block
}

func (g *grapher) fill(n *node, block *ir.Block) {
	switch g.AtEnd(block); {
	case n.branches != nil:
		g.test(n)
	case n.target != nil:
		g.enter(n.target)
	case n.ambiguous:
		g.raise(g.message(ambiguous(g.dispatch.callee)+"(", g.args, ")"))
	default:
		g.raise(g.message(missing(g.dispatch.callee)+"(", g.args, ")"))
	}
}

// test leaves the branch with the most types to the end, where it needs no test.
func (g *grapher) test(n *node) {
	branches := slices.Clone(n.branches)
	slices.SortStableFunc(branches, func(a, b branch) int { return len(a.types) - len(b.types) })
	for i, b := range branches[:len(branches)-1] {
		holds, then := g.holdsOneOf(g.args[n.position], b.types), g.blockOf(b.next)
		if i == len(branches)-2 {
			cf.Branch(&g.Builder, holds, cf.To(then), cf.To(g.blockOf(branches[i+1].next)))
			return
		}
		otherwise := g.NewBlock(g.region)
		cf.Branch(&g.Builder, holds, cf.To(then), cf.To(otherwise))
		g.AtEnd(otherwise)
	}
}

func (g *grapher) enter(to *target) {
	wanted := g.dispatch.signature.Results()
	if why := g.wrongResults(to.fn, wanted); why != "" {
		g.raise(data.BuildString(&g.Builder, why))
		return
	}
	args := make([]*ir.Value, len(g.args))
	for i, v := range g.args {
		args[i] = g.cast(v, to.among[i], to.inputs[i])
	}
	results := g.call(to.fn, args...).Results()
	for i, v := range results {
		results[i] = g.cast(v, g.possible(v.Type()), wanted[i])
	}
	g.Op(g.exit, results...)
}

// cast builds that of a value whose type at run time is among some, and may leave the builder in a new block.
func (t *table) cast(v *ir.Value, among []ir.Type, to ir.Type) *ir.Value {
	if widened := t.widen(v, to); widened != nil {
		return widened
	}
	region := t.Point().Block.Region()
	fitting := t.fitting(among, to)
	certain := len(fitting) == len(among)
	switch {
	case certain && dyn.IsBox(to):
		return v
	case (len(among) == 0 || dyn.IsBox(among[0])) && dyn.Unboxable(to) == nil: // no run gets here
		return t.Value(dyn.Unbox, to, v)
	case len(fitting) == 0:
		return t.Build(fail.Panic, &ir.Spec{Operands: []*ir.Value{t.castMessage(v, to)}, Results: []ir.Type{to}}).Result(0)
	case certain && len(among) == 1:
		return t.widen(t.Value(dyn.Unbox, among[0], v), to)
	}
	cases := slices.Collect(slices.Chunk(fitting, 1))
	if dyn.IsBox(to) {
		cases = [][]ir.Type{fitting}
	}
	done := t.NewBlock(region, to)
	for i, types := range cases {
		var otherwise *ir.Block
		if !certain || i < len(cases)-1 {
			then := t.NewBlock(region)
			otherwise = t.NewBlock(region)
			cf.Branch(&t.Builder, t.holdsOneOf(v, types), cf.To(then), cf.To(otherwise))
			t.AtEnd(then)
		}
		result := v
		if !dyn.IsBox(to) {
			result = t.widen(t.Value(dyn.Unbox, types[0], v), to)
		}
		cf.Jump(&t.Builder, cf.To(done, result))
		t.AtEnd(otherwise)
	}
	if !certain {
		t.raise(t.castMessage(v, to))
	}
	done.MoveTo(region, nil)
	t.AtEnd(done)
	return done.Args()[0]
}

func (t *table) holdsOneOf(box *ir.Value, types []ir.Type) *ir.Value {
	if len(types) == 0 {
		return arith.Const(&t.Builder, ir.False)
	}
	holds := dyn.BuildIs(&t.Builder, box, types[0])
	for _, typ := range types[1:] {
		holds = arith.Binary(&t.Builder, arith.OrI, holds, dyn.BuildIs(&t.Builder, box, typ))
	}
	return holds
}

// raise ends the builder's block in a failure.
func (t *table) raise(message *ir.Value) {
	t.Op(fail.Panic, message)
	t.Op(ub.Unreachable)
}

func (t *table) castMessage(box *ir.Value, to ir.Type) *ir.Value {
	return t.message("cannot cast ", []*ir.Value{box}, " to "+dyn.Shown(to))
}

// message builds one that names the types which some values have at run time.
func (t *table) message(before string, values []*ir.Value, after string) (message *ir.Value) {
	add := func(part *ir.Value) {
		if message != nil {
			part = t.Value(data.StringConcat, part.Type(), message, part)
		}
		message = part
	}
	for i, v := range values {
		if i > 0 {
			before += ", "
		}
		if !dyn.IsBox(v.Type()) {
			before += dyn.Shown(v.Type())
			continue
		}
		add(data.BuildString(&t.Builder, before))
		add(t.Value(dyn.TypeName, data.String(t.c), v))
		before = ""
	}
	add(data.BuildString(&t.Builder, before+after))
	return message
}
