package runtime

import (
	"fmt"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/ir"
)

// A routine identifies one function of the runtime.
type routine struct {
	// name is a group and a verb, such as "list.push".
	name string
	// self is nil in the groups that are the same for every type.
	self ir.Type
	// failing is set for a drop that runs the destructors of failing paths.
	failing bool
	role    role
}

func (r routine) group() string { return r.name[:strings.IndexByte(r.name, '.')] }
func (r routine) verb() string  { return r.name[strings.IndexByte(r.name, '.')+1:] }

// library has the routines that a module has needed so far.
type library struct {
	c *ir.Context
	// table is the symbol table in which code is being written. Each has instances of its own.
	table   *ir.Op
	symbols ir.Symbols
	// serials counts the symbols that have each name.
	serials map[string]int

	instances map[placed]*ir.Op
	inlined   map[routine]*ir.Op
	roots     map[*ir.Op]string
	// unwritten has the work that will give each new instance its body.
	unwritten []func()
	types     survey
}

type placed struct {
	routine
	table *ir.Op
}

func newLibrary(c *ir.Context) *library {
	return &library{
		c: c, serials: map[string]int{}, instances: map[placed]*ir.Op{}, inlined: map[routine]*ir.Op{},
		roots: map[*ir.Op]string{}, types: survey{c: c, marks: map[stop]*mark{}},
	}
}

func (b *body) call(name string, self ir.Type, arguments ...*ir.Value) []*ir.Value {
	return b.invoke(routine{name: name, self: self}, arguments...)
}

// invoke runs a routine, by a call or in line.
func (b *body) invoke(r routine, arguments ...*ir.Value) []*ir.Value {
	if templates()[r.name].inline {
		return b.inline(r, arguments)
	}
	if r.role = b.roleOf(r); r.role == walking {
		arguments = b.walk.extend(arguments)
	}
	return b.callInstance(r, arguments...)
}

func (b *body) callInstance(r routine, arguments ...*ir.Value) []*ir.Value {
	fn := b.instance(r)
	name, _ := fn.SymbolName()
	return b.callSymbol(name, function.Type(fn).Results(), arguments...)
}

// instance returns the function for a routine. Its body waits for completeInstances, as it may call itself.
func (b *body) instance(r routine) *ir.Op {
	key := placed{r, b.table}
	if b.instances[key] != nil {
		return b.instances[key]
	}
	point := b.Point()
	fn, write := b.draft(r)
	b.At(point)
	b.instances[key] = fn
	b.install(fn, r.name+r.role.suffix())
	b.unwritten = append(b.unwritten, func() {
		b.Pos, b.Loc, b.walk = diag.NoPos, nil, nil
		entry := fn.Region(0).Entry()
		arguments := entry.Args()
		if r.role == walking {
			arguments = b.joinWalk(r, fn)
		}
		b.AtEnd(entry)
		write(arguments)
	})
	if r.role == walking {
		b.addWalkArguments(fn)
	}
	return fn
}

// draft returns a function with the signature of a routine, and the way to finish its body.
func (b *body) draft(r routine) (fn *ir.Op, write func(arguments []*ir.Value)) {
	var built builtRoutine
	switch {
	case r.role == starting || r.role == resuming:
		built = b.walkEntry(r)
	case r.group() == aggregates:
		built = b.aggregate(r)
	default:
		fn = b.parse(r)
		ops := appendOps(nil, fn, isPlaceholder)
		return fn, func([]*ir.Value) { b.fill(r, ops) }
	}
	outside := ir.NewBuilder(b.c)
	outside.Synthetic = true
	fn, _ = function.New(outside, r.name, built.inputs, built.results)
	return fn, func(arguments []*ir.Value) { built.write(b, r, arguments) }
}

func (b *body) completeInstances() {
	for ; len(b.unwritten) > 0; b.unwritten = b.unwritten[1:] { // each may add more
		b.unwritten[0]()
	}
}

// install makes op a private member of the table, with a new name that starts with the given one.
func (l *library) install(op *ir.Op, stem string) string {
	var name string
	for name == "" || l.symbols.In(l.table, name) != nil {
		if name = "assay." + stem; l.serials[stem] > 0 {
			name = fmt.Sprint(name, ".", l.serials[stem])
		}
		l.serials[stem]++
	}
	op.SetPropertyNamed(ir.SymbolNameAttr, l.c.StringAttr(name))
	op.SetPropertyNamed(ir.SymbolVisibilityAttr, l.c.StringAttr(ir.Private))
	op.MoveTo(l.table.Region(0).Entry(), nil)
	return name
}

// rootsGlobal names the global that keeps all that one thread has published.
func (l *library) rootsGlobal() string {
	if l.roots[l.table] == "" {
		outside := ir.NewBuilder(l.c)
		outside.Synthetic = true
		global := mem.NewGlobal(outside, "roots", mem.GlobalInfo{Contents: []ir.Attr{mem.SentinelPiece(l.c, 0)}, ThreadLocal: true})
		l.roots[l.table] = l.install(global, "roots")
	}
	return l.roots[l.table]
}
