package runtime

import (
	"slices"

	"github.com/assay/assay/dialect/arith"
	"github.com/assay/assay/dialect/cf"
	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/layout"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A value of a recursive type may be deeper than any stack. So the routines that visit all of one are a
// walk: they pass on a queue and a number of levels, and put off what lies below those. See walk.mlir.

// levelsOnStack is how many objects deep a walk recurses. A balanced tree is never put off.
const levelsOnStack = 48

// purpose is what a walk does.
type purpose uint8

const (
	noWalk purpose = iota
	dropping
	copying
	comparing
	freezing
)

var purposes = map[string]purpose{"drop": dropping, "copy": copying, "fill": copying, "equal": comparing, "freeze": freezing}

// role is the part that an instance plays in a walk.
type role uint8

const (
	alone    role = iota
	starting      // makes the queue, and empties it
	walking       // takes the queue and the levels as two more arguments
	resuming      // takes up a task that was put off
)

func (r role) suffix() string { return [...]string{"", "", ".walk", ".resume"}[r] }

func (r routine) as(role role) routine {
	r.role = role
	return r
}

// walker is the state of a walk, within one of its functions.
type walker struct {
	purpose       purpose
	queue, levels *ir.Value
}

func (w *walker) extend(arguments []*ir.Value) []*ir.Value {
	return append(slices.Clip(arguments), w.queue, w.levels)
}

// roleOf returns that of the instance to call from here.
func (b *body) roleOf(r routine) role {
	switch p := purposes[r.verb()]; {
	case r.name == dropInTurn:
		return walking
	case p == noWalk || !b.types.meets(r.self, p, itself):
		return alone
	case b.walk != nil && b.walk.purpose == p:
		return walking
	}
	return starting
}

// dropInTurn is put off whenever anything else has been, so that destructors keep their order.
const dropInTurn = "value.drop"

func runsDestructors(r routine) bool {
	return purposes[r.verb()] == dropping && own.CapabilitiesOf(r.self).Ending(r.failing) >= own.Destructed
}

// mustWaitItsTurn reports whether a drop would leave the walk, and then run a destructor.
func (b *body) mustWaitItsTurn(r routine) bool {
	return b.walk != nil && runsDestructors(r) && (data.Destructor(r.self, r.failing) != "" || !b.types.meets(r.self, dropping, itself))
}

func (b *body) addWalkArguments(fn *ir.Op) {
	entry := fn.Region(0).Entry()
	entry.AddArg(mem.Ptr(b.c))
	entry.AddArg(ir.I32)
	fn.SetPropertyNamed("function_type", b.c.TypeAttr(b.c.FunctionType(ir.TypesOf(entry.Args()), function.Type(fn).Results())))
}

// ownInputs returns those of a walking function, without the queue and the levels.
func ownInputs(fn *ir.Op) []ir.Type {
	inputs := function.Type(fn).Inputs()
	return slices.Clip(inputs[:len(inputs)-2])
}

// joinWalk prepares to write the body of a walking function, and returns its own arguments.
func (b *body) joinWalk(r routine, fn *ir.Op) []*ir.Value {
	arguments, n := fn.Region(0).Entry().Args(), len(ownInputs(fn))
	if templates()[r.name].guarded {
		b.guard(r, fn)
	}
	if r.name != dropInTurn {
		b.walk = &walker{purposes[r.verb()], arguments[n], arguments[n+1]}
	}
	return arguments[:n]
}

// guard gives a function a new entry, which either counts a level or puts the call off.
func (b *body) guard(r routine, fn *ir.Op) {
	region, n := fn.Region(0), len(ownInputs(fn))
	now, entry, later := region.Entry(), b.NewBlock(region, function.Type(fn).Inputs()...), b.NewBlock(region)
	entry.MoveTo(region, now)
	arguments, queue, levels := entry.Args()[:n], entry.Args()[n], entry.Args()[n+1]

	b.AtEnd(entry)
	room := arith.Cmp(&b.Builder, num.NE, levels, arith.Int(&b.Builder, ir.I32, 0))
	if runsDestructors(r) {
		room = arith.Binary(&b.Builder, arith.AndI, room, b.call("walk.idle", nil, queue)[0])
	}
	below := walker{queue: queue, levels: arith.Binary(&b.Builder, arith.SubI, levels, arith.Int(&b.Builder, ir.I32, 1))}
	if proceed := cf.To(now, below.extend(arguments)...); purposes[r.verb()] == comparing && data.FormOf(r.self) == data.RcForm {
		meeting := b.NewBlock(region)
		cf.Branch(&b.Builder, room, cf.To(meeting), cf.To(later))
		b.meet(meeting, queue, arguments, proceed)
	} else {
		cf.Branch(&b.Builder, room, proceed, cf.To(later))
	}

	b.AtEnd(later)
	resume := b.instance(r.as(resuming))
	name, _ := resume.SymbolName()
	address := b.Build(function.Constant, &ir.Spec{Results: []ir.Type{function.Type(resume)}, Properties: []ir.Attr{b.c.SymbolRefAttr(name)}})
	size, fields := b.task(fn)
	task := b.call("walk.add", nil, queue, b.index(size), address.Result(0))[0]
	for i, field := range fields {
		mem.NewStore(&b.Builder, arguments[i], task, field.Offset)
	}
	if len(function.Type(fn).Results()) > 0 {
		b.leave(b.truth(true)) // equal so far
	} else {
		b.leave()
	}
}

// meet fills a block that proceeds to compare two rcs, unless the walk has met them before. See pairs.mlir.
func (b *body) meet(block *ir.Block, queue *ir.Value, rcs []*ir.Value, proceed cf.Target) {
	again := b.NewBlock(block.Region())
	b.AtEnd(block)
	address := func(rc *ir.Value) *ir.Value { return b.Value(data.Cast, mem.Ptr(b.c), rc) }
	cf.Branch(&b.Builder, b.call("pairs.met", nil, b.pairsOf(queue), address(rcs[0]), address(rcs[1]))[0], cf.To(again), proceed)
	b.AtEnd(again)
	b.leave(b.truth(true))
}

// The state of a walk is its queue, and then that of a comparison has its pairs.
const queueWords, pairsWords = 2, 2

func (b *body) pairsOf(queue *ir.Value) *ir.Value {
	return mem.NewOffset(&b.Builder, queue, queueWords*b.c.Target().PointerSize())
}

// task returns the size of one that calls a walking function, and the places of the arguments in it.
func (l *library) task(fn *ir.Op) (size int64, arguments []layout.Field) {
	record := layout.Record(l.c, append([]ir.Type{mem.Ptr(l.c), mem.Ptr(l.c)}, ownInputs(fn)...))
	return record.Size, record.Fields[2:]
}

// walkEntry describes a starting or a resuming routine.
func (b *body) walkEntry(r routine) builtRoutine {
	if r.role == resuming {
		return builtRoutine{[]ir.Type{mem.Ptr(b.c), mem.Ptr(b.c)}, []ir.Type{ir.I1}, (*body).resume}
	}
	fn := b.instance(r.as(walking))
	return builtRoutine{ownInputs(fn), function.Type(fn).Results(), (*body).start}
}

func (b *body) fromTheTop(r routine, queue *ir.Value, arguments []*ir.Value) []*ir.Value {
	top := walker{queue: queue, levels: arith.Int(&b.Builder, ir.I32, levelsOnStack)}
	return b.callInstance(r.as(walking), top.extend(arguments)...)
}

func (b *body) start(r routine, arguments []*ir.Value) {
	word := b.c.Target().PointerSize()
	queue := mem.NewSlot(&b.Builder, mem.Bytes(b.c, (queueWords+pairsWords)*word, word))
	b.call("walk.start", nil, queue)
	compares := purposes[r.verb()] == comparing
	if compares {
		b.call("pairs.start", nil, b.pairsOf(queue))
	}
	results := b.fromTheTop(r, queue, arguments)
	if rest := b.call("walk.finish", nil, queue)[0]; compares {
		b.call("pairs.finish", nil, b.pairsOf(queue))
		results = one(arith.Binary(&b.Builder, arith.AndI, results[0], rest))
	}
	b.leave(results...)
}

func (b *body) resume(r routine, taskAndQueue []*ir.Value) {
	_, fields := b.task(b.instance(r.as(walking)))
	var arguments []*ir.Value
	for _, field := range fields {
		arguments = append(arguments, mem.NewLoad(&b.Builder, field.Type, taskAndQueue[0], field.Offset))
	}
	results := b.fromTheTop(r, taskAndQueue[1], arguments)
	if len(results) == 0 {
		results = one(b.truth(true))
	}
	b.leave(results...)
}
