package comptime

import (
	"slices"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/comptime"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/effects"
	"github.com/assay/assay/internal/elaborate/substitute"
	"github.com/assay/assay/ir"
)

// knowledge decides which values compile-time code may use: those computed only from
// constants and regions' results, by ops that read and change no outside state.
type knowledge struct {
	analysis *effects.Analysis
	facts    map[*ir.Op]*fact
}

// fact is what is known of the op that defines a value.
type fact struct {
	// sources has the ops whose results it uses, if it is known.
	sources []*ir.Op
	// obstacle is the value that keeps it from being known, or nil.
	obstacle *ir.Value
}

func newKnowledge(analysis *effects.Analysis) *knowledge {
	return &knowledge{analysis: analysis, facts: map[*ir.Op]*fact{}}
}

// outerUses lists the uses, by op and within it, of values from outside it.
// It stays out of nested compile-time regions, which answer for themselves.
func outerUses(op *ir.Op) []*ir.Use {
	var uses []*ir.Use
	var inner map[*ir.Region]bool
	var visit func(*ir.Op)
	visit = func(user *ir.Op) {
		for i := range user.NumOperands() {
			if !inner[user.Operand(i).Block().Region()] {
				uses = append(uses, user.Use(i))
			}
		}
		if user.Def() == comptime.Eval && user != op {
			return
		}
		for _, region := range user.Regions() {
			if inner == nil {
				inner = map[*ir.Region]bool{}
			}
			inner[region] = true
			for block := range region.Blocks() {
				for nested := range block.Ops() {
					visit(nested)
				}
			}
		}
	}
	visit(op)
	return uses
}

// obstacle returns the value that keeps v from being known, or nil if it is known.
func (k *knowledge) obstacle(v *ir.Value) *ir.Value {
	op := v.Op()
	switch {
	case op == nil || isChanged(v):
		return v
	case op.Def() == comptime.Eval:
		return nil
	case k.facts[op] != nil:
		return k.facts[op].obstacle
	}
	// In a graph region a value may depend on itself, and then finds this answer.
	f := &fact{obstacle: v}
	k.facts[op] = f
	if !k.analysis.SelfContained(op) || endsOwner(op) {
		return v
	}
	for _, use := range outerUses(op) {
		if obstacle := k.obstacle(use.Value()); obstacle != nil {
			f.obstacle = obstacle
			return obstacle
		}
		f.sources = append(f.sources, use.Value().Op())
	}
	f.obstacle = nil
	return nil
}

// isChanged reports whether v is an owner that may not keep the value that it starts with.
func isChanged(v *ir.Value) bool {
	return own.KindOf(v.Type()) == own.Owner && (own.IsMutated(v) || own.IsVariable(v.Type()))
}

// endsOwner reports whether op makes an owner whose end could be seen, or uses one up. A region that did
// either again would run a destructor of the running program's, or take what another of its inputs reads.
func endsOwner(op *ir.Op) bool {
	return slices.ContainsFunc(op.Results(), func(v *ir.Value) bool { return own.CapabilitiesOf(v.Type()).End >= own.Destructed }) ||
		slices.ContainsFunc(outerUses(op), func(use *ir.Use) bool {
			v, user := use.Value(), use.User()
			return own.KindOf(v.Type()) == own.Owner && !own.IsCounted(v.Type()) && own.Consumes(user, slices.Index(user.Operands(), v))
		})
}

// check reports the first use of each unknown value by a region or an assertion.
func (k *knowledge) check(op *ir.Op) (found diag.List) {
	blamed := map[*ir.Value]bool{}
	for _, use := range outerUses(op) {
		if obstacle := k.obstacle(use.Value()); obstacle != nil && !blamed[obstacle] {
			blamed[obstacle] = true
			found = append(found, unknownValue(use, obstacle))
		}
	}
	if found == nil && op.Def() == comptime.Eval && ir.NearestSymbolTable(op) == nil && givesTable(op) {
		return diag.List{op.Errorf(diag.UnsupportedOp, "a table has nowhere to go inside an unregistered op; move the region out of it")}
	}
	return found
}

func givesTable(op *ir.Op) bool {
	for _, result := range op.Results() {
		if _, ok := result.Type().(*ir.MemRefType); ok || substitute.IsConstant(result.Type()) {
			return true
		}
	}
	return false
}

func unknownValue(use *ir.Use, obstacle *ir.Value) *diag.Diagnostic {
	user := use.User()
	d := user.Errorf(diag.NeedsRuntimeValue, "%s runs at compile time here, but uses a value that only the running program has", user.Name())
	relation := "it depends on"
	if obstacle == use.Value() {
		relation = "it is"
	}
	block := obstacle.Block()
	switch owner := block.Region().Owner(); {
	case obstacle.Op() != nil && isChanged(obstacle):
		return d.Notef(obstacle.Op().Pos(), "%s the result of this %s, which the running program may change", relation, obstacle.Op().Name())
	case obstacle.Op() != nil && endsOwner(obstacle.Op()):
		return d.Notef(obstacle.Op().Pos(), "%s the result of this %s, which uses an owner up or gives one that cannot simply be dropped", relation, obstacle.Op().Name())
	case obstacle.Op() != nil:
		return d.Notef(obstacle.Op().Pos(), "%s the result of this %s, which uses outside state or allocates memory", relation, obstacle.Op().Name())
	case block == block.Region().Entry():
		return d.Notef(obstacle.Pos(), "%s this argument of %s", relation, owner.Describe())
	default:
		return d.Notef(obstacle.Pos(), "%s this block argument", relation)
	}
}

// inputs lists the ops that compute what checked ops use from outside, each after its own sources.
// It leaves out the sources of those that are given, if that is not nil, and only reads the knowledge.
func (k *knowledge) inputs(given func(*ir.Op) bool, ops ...*ir.Op) []*ir.Op {
	var ordered []*ir.Op
	listed := map[*ir.Op]bool{}
	var list func(*ir.Op)
	list = func(input *ir.Op) {
		if listed[input] {
			return
		}
		listed[input] = true
		if f := k.facts[input]; f != nil && (given == nil || !given(input)) {
			for _, source := range f.sources {
				list(source)
			}
		}
		ordered = append(ordered, input)
	}
	for _, op := range ops {
		for _, use := range outerUses(op) {
			list(use.Value().Op())
		}
	}
	return ordered
}
