package gen

import (
	"slices"
	"strconv"

	"github.com/assay/assay/ir"
)

// A program is one module in the writing.
type program struct {
	*Generator
	dice
	c      *ir.Context
	temper temper
	topic  *topic // or nil
	stock
	unread []gene

	symbols []byte // the globals and functions that are finished
	body    []byte // the function in the writing
	scope   *scope
	names   int

	written int // ops so far
	owed    int // about how many more the checksum will take
	work    int // about how many ops will run

	functions []*function
	total     *view       // where regions without results leave their checksums
	plot      *plot       // the mistake that is still to be planted
	builder   *ir.Builder // for trials
}

// A mode limits what code may do. Each allows less than the one before.
type mode uint8

const (
	anyEffect   mode = iota
	inAnyOrder       // changes nothing outside, as in the body of a parallel loop
	compileTime      // and reads nothing that can change
)

// A scope is a block, or a run of blocks of which the first dominates the rest.
type scope struct {
	parent *scope // nil for a function's
	mode   mode
	// fence is the mode that begins here, if any. It hides the memory of the
	// scopes around, and compileTime also their values that are not static.
	fence mode
	depth int
	// times is how often the scope may run, at most.
	times int
	// branches is set if the region may have many blocks, and flat if it must hold no region.
	branches, flat bool
	// sealed is set within a region that the ownership checker does not follow, where no handle may be.
	sealed bool
	// once is set if the scope runs at most once each time that the one around it does.
	once bool
	// catches has the types of the failures that may leave the scope.
	catches typeList
	// refrain, if not nil, writes what each region within begins with.
	refrain func()

	values  []*value
	settled int // how many of the values the checksum has dealt with
	views   []*view
	owners  []*owner
	data    []*datum
	sum     *value
	factor  *value // the checksum's multiplier
	closing []func()
}

const (
	maxDepth = 4
	maxTimes = 96
	// overshoot is about how many ops it takes to finish what is begun.
	overshoot = 16
)

// A temper sets a program apart. A bug that takes several ops of one kind
// shows far sooner in programs that dwell on a few kinds than in even mixtures.
type temper struct {
	// arithmetic is how many statements in 8 are sure to be ordinary ops.
	arithmetic int
	// The favourites are drawn half the time.
	families, topical []family
	ops               []*ir.OpDef
}

func (g *Generator) newProgram(from genome) *program {
	c := ir.NewContextFor(g.Target, g.Registry)
	p := &program{Generator: g, dice: from.temper, c: c, builder: ir.NewBuilder(c), unread: from.genes, scope: &scope{times: 1, branches: true}}
	p.temper = temper{arithmetic: oneOf(p, 0, 0, 2, 5, 8), families: g.families.sample(&p.dice, p.below(4)), ops: g.ordinary.sample(&p.dice, p.below(5))}
	if p.topic = p.drawTopic(); p.topic != nil {
		p.temper.arithmetic, p.temper.topical = 0, p.topic.drawn.sample(&p.dice, p.below(6))
	}
	p.stock = stock{helpers: map[ir.Type]string{}, nodes: map[ir.Type]string{}, freezes: p.oneIn(2)}
	return p
}

// write returns the whole module.
func (p *program) write() string {
	p.written++ // the module
	p.emit("func.func @main() -> i64 {")
	for p.statement() {
	}
	if p.plot != nil {
		p.plant()
	}
	p.dice = 0
	if p.total != nil {
		p.observe(p.load(p.global(p.total)))
	}
	p.emit("func.return %v : i64", p.close())
	p.line("}")
	return p.withAliases(string(append(p.symbols, p.body...)))
}

// statement writes that of the next gene. It returns false if the region should end.
func (p *program) statement() bool {
	if len(p.unread) == 0 || p.names > 0 && p.written+p.owed+overshoot >= p.Ops {
		return false
	}
	next, outer := p.unread[0], p.dice
	p.unread, p.dice = p.unread[1:], dice(next)
	p.scope.unpin()
	p.considerPlanting()
	done := p.below(8) < p.temper.arithmetic && p.writeOrdinary()
	for tries := 0; !done && tries < 8; tries++ {
		f := p.drawFamily()
		done = (!f.nests || p.scope.depth < maxDepth && !p.scope.flat) && f.write(p)
	}
	p.settle(window)
	p.dice = outer
	return p.scope.depth == 0 || !next.endsRegion()
}

// statements writes the body of a region, which is now and then empty.
func (p *program) statements() {
	if refrain := p.scope.refrain; refrain != nil {
		if refrain(); !p.oneIn(3) { // other statements would mostly get in its way
			return
		}
	}
	for more := !p.oneIn(8); more; {
		more = p.statement()
	}
}

// enter opens a scope that runs up to times as often as the present one. Its
// arguments are available in it.
func (p *program) enter(times int, args ...*value) *scope {
	s := p.scope
	p.scope = &scope{parent: s, mode: s.mode, depth: s.depth + 1, times: s.times * max(times, 1), flat: s.flat, sealed: s.sealed, refrain: s.refrain}
	p.keep(args...)
	return p.scope
}

// raiseFence makes the mode of the scope at least m.
func (s *scope) raiseFence(m mode) { s.fence, s.mode, s.refrain = m, max(s.mode, m), nil }

// atClose has finish run as the present scope ends, ahead of what was asked for earlier.
func (p *program) atClose(cost int, finish func()) {
	p.owed += cost
	p.scope.closing = append(p.scope.closing, func() {
		p.owed -= cost
		finish()
	})
}

// close finishes the present scope, but stays in it. It returns the checksum.
func (p *program) close() *value {
	p.settleData()
	for _, finish := range slices.Backward(p.scope.closing) {
		finish()
	}
	p.scope.closing = nil
	p.settle(0)
	return p.checksum()
}

func (p *program) leave() { p.scope = p.scope.parent }

// outputs closes the present scope. It returns its checksum, and a sound value of each further type.
func (p *program) outputs(types typeList) values {
	out := make(values, len(types))
	for i := 1; i < len(types); i++ {
		out[i] = p.force(p.sound(types[i]))
	}
	out[0] = p.close()
	return out
}

// yield ends the present scope with its outputs, or spills its checksum if there are no types.
func (p *program) yield(terminator string, types typeList) (out values) {
	if len(types) == 0 {
		p.spill(p.close())
		p.emit("%s", terminator)
	} else {
		out = p.outputs(types)
		p.emit("%s %v : %v", terminator, out, types)
	}
	p.leave()
	return out
}

// outputTypes chooses what a region gives: its checksum, and perhaps more.
func (p *program) outputTypes() typeList {
	types := typeList{ir.I64}
	for p.oneIn(2) && len(types) < 4 {
		if p.hasData() && !p.oneIn(3) {
			types = append(types, p.dataType(isDroppable))
		} else {
			types = append(types, p.someType(anyType))
		}
	}
	return types
}

// emit writes an op, after the constants and inputs among args that are not yet written.
func (p *program) emit(format string, args ...any) { p.define(nil, format, args...) }

// define writes an op that has results, and leaves it to the caller to keep them.
func (p *program) define(types typeList, format string, args ...any) values {
	for _, arg := range args {
		switch arg := arg.(type) {
		case *value:
			p.force(arg)
		case values:
			p.forceAll(arg)
		}
	}
	results := p.arguments(types...)
	if len(results) > 0 {
		p.body = append(results.appendTo(p.body), " = "...)
	}
	p.written++
	p.work += p.scope.times
	p.line(format, args...)
	return results
}

// def is define for one result.
func (p *program) def(t ir.Type, format string, args ...any) *value {
	return p.define(typeList{t}, format, args...)[0]
}

// line writes text that is not an op.
func (p *program) line(format string, args ...any) {
	p.body = appendLine(p.body, format, args)
}

// declare writes an op at the top of the module.
func (p *program) declare(format string, args ...any) {
	p.written++
	p.symbols = appendLine(p.symbols, format, args)
}

// name returns a new name with the given prefix.
func (p *program) name(prefix string) string {
	p.names++
	return prefix + strconv.Itoa(p.names)
}

// arguments names a value of each type, about which nothing is known.
func (p *program) arguments(types ...ir.Type) values {
	args := make(values, len(types))
	for i, t := range types {
		args[i] = &value{name: p.name("%"), typ: t}
	}
	return args
}

func (p *program) argument(t ir.Type) *value { return p.arguments(t)[0] }
