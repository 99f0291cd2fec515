package predicate

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/num/ranges"
)

// Facts is what analyses know. A method is called only when an expression reads the field that needs it.
type Facts interface {
	// Effects returns what running op may do, or calling it if it is a function,
	// spelt as in assay.effects: "io", "write:host", or "write" for all locations.
	Effects(op *ir.Op) []string
	// Constant returns what v is in every run, or nil.
	Constant(v *ir.Value) ir.Attr
	// Range returns the values that an integer may take, or the zero Range.
	Range(v *ir.Value) ranges.Range
}

// DefaultSteps bounds one evaluation, unless [Evaluator.Steps] says otherwise.
const DefaultSteps = 1 << 20

// ErrTooCostly says that an evaluation ran out of steps. That does not depend on the host or its load.
var ErrTooCostly = errors.New("the expression takes too many steps")

// An Evaluator runs predicates on one goroutine. The zero value is ready to use, and must not be copied after that.
type Evaluator struct {
	// Facts may be nil. Then only the results of constant ops are known, and effects cannot be read.
	Facts Facts
	// Steps bounds each evaluation. Zero means DefaultSteps.
	Steps int
	// Written maps the names that linking gave to some symbols to those that expressions see.
	Written map[string]string

	ctx       context.Context
	predicate *Predicate
	op        *ir.Op
	spent     int
	frame     interpreter.ExecutionFrame
	// objects is reused by each evaluation, and names spares boxing a string for each op.
	objects [16]object
	used    int
	names   map[*ir.OpDef]ref.Val
}

// halt unwinds an evaluation. An error value would not do, since || and && can absorb one.
type halt struct{ err error }

// Holds evaluates p on op, whose counts must fit its definition. An error is an [*Error]
// (such as an index out of range), [ErrTooCostly], or that of ctx.
func (e *Evaluator) Holds(ctx context.Context, p *Predicate, op *ir.Op) (holds bool, err error) {
	defer func() {
		e.ctx, e.op = nil, nil
		if cause := recover(); cause != nil {
			stop, ok := cause.(halt)
			if !ok {
				panic(cause)
			}
			err = stop.err
		}
	}()
	e.ctx, e.predicate, e.op, e.spent, e.used = ctx, p, op, 0, 0
	e.frame.Activation = (*variables)(e)
	switch result := p.program.Exec(&e.frame).(type) {
	case types.Bool:
		return bool(result), nil
	case *types.Err:
		return false, p.expression.Errorf(result.NodeID(), "%v", result)
	default:
		return false, &Error{0, "the expression gives " + result.Type().TypeName() + ", but must give bool"}
	}
}

// Spent returns the steps of the latest evaluation.
func (e *Evaluator) Spent() int { return e.spent }

func (e *Evaluator) written(name string) string { return cmp.Or(e.Written[name], name) }

func (e *Evaluator) spend(steps int) {
	const stepsPerPoll = 1 << 10
	before, limit := e.spent, cmp.Or(e.Steps, DefaultSteps)
	if steps > limit-before {
		panic(halt{fmt.Errorf("%w: the limit for one op is %d", ErrTooCostly, limit)})
	}
	if e.spent += steps; e.spent/stepsPerPoll != before/stepsPerPoll && e.ctx.Err() != nil {
		panic(halt{e.ctx.Err()})
	}
}

// variables is an Evaluator as cel-go sees it.
type variables Evaluator

func (v *variables) Parent() interpreter.Activation { return nil }

func (v *variables) ResolveName(name string) (any, bool) {
	e := (*Evaluator)(v)
	switch name {
	case subject:
		return e.operation(e.op), true
	case evaluatorName:
		return e, true
	}
	if get := e.predicate.parts[name]; get != nil {
		return get(e, e.op), true
	}
	return nil, false
}
