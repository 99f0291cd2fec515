package predicate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"
	"github.com/google/cel-go/interpreter"
	"github.com/google/cel-go/parser"
)

// evaluatorName is a variable that no expression can spell.
const evaluatorName = "#evaluator"

const bytesPerStep = 16

// A toll is what each evaluation of one node costs.
type toll struct {
	flat int
	// ordered marks what a loop runs over, whose keys come in order if it is a map.
	ordered bool
	// bySize multiplies the size of the node's value.
	bySize int
}

// meter makes a program pay for all the work that its length does not bound:
// each trip of a loop, and each string, list or map that a function reads.
// cel-go's own CostLimit takes time that is quadratic in the trips.
func meter(checked *ast.AST) interpreter.PlannerOption {
	tolls := map[int64]toll{}
	walk(checked.Expr(), func(node ast.Expr) {
		if node.Kind() == ast.ComprehensionKind {
			body, size := node.AsComprehension().LoopStep(), 0
			walk(body, func(ast.Expr) { size++ })
			tolls[body.ID()] = toll{flat: size}
			tolls[node.AsComprehension().IterRange().ID()] = toll{ordered: true}
		}
		arguments, rate := readInFull(node, checked)
		for _, argument := range arguments {
			switch checked.GetType(argument.ID()).Kind() {
			case types.StringKind, types.BytesKind, types.ListKind, types.MapKind, types.DynKind:
				if argument.Kind() != ast.LiteralKind || node.AsCall().FunctionName() == overloads.Matches {
					tolls[argument.ID()] = toll{bySize: rate}
				}
			default:
			}
		}
	})
	return interpreter.CustomDecoratorV2(func(node interpreter.InterpretableV2) (interpreter.InterpretableV2, error) {
		price, ok := tolls[node.ID()]
		if !ok {
			return node, nil
		}
		if selection, ok := node.(interpreter.InterpretableAttribute); ok {
			return &meteredSelection{selection, metered{node, price}}, nil
		}
		return &metered{node, price}, nil
	})
}

// readInFull returns the arguments of a call whose size decides its cost.
func readInFull(node ast.Expr, checked *ast.AST) (arguments []ast.Expr, rate int) {
	if node.Kind() != ast.CallKind {
		return nil, 0
	}
	call := node.AsCall()
	if call.IsMemberFunction() {
		arguments = append(arguments, call.Target())
	}
	arguments = append(arguments, call.Args()...)
	isKind := func(i int, kind types.Kind) bool { return checked.GetType(arguments[i].ID()).Kind() == kind }
	switch call.FunctionName() {
	case operators.Conditional, overloads.TypeConvertDyn, overloads.TypeConvertType:
		return nil, 0
	case operators.Index:
		return arguments[1:], 1
	case operators.In:
		if isKind(1, types.MapKind) {
			return arguments[:1], 1
		}
	case overloads.Size:
		if isKind(0, types.ListKind) || isKind(0, types.MapKind) {
			return nil, 0
		}
	case operators.Add:
		if arguments[0].AsIdent() == parser.HiddenAccumulatorName { // grows in place
			return nil, 0
		}
	case overloads.Matches:
		return arguments[:1], len(must(patternOf(call)).Inst)
	}
	return arguments, 1
}

type metered struct {
	interpreter.InterpretableV2
	toll
}

// meteredSelection is still a selection to the planner, which gives helper nodes the ids of others.
type meteredSelection struct {
	interpreter.InterpretableAttribute
	whole metered
}

func (m *meteredSelection) Eval(variables interpreter.Activation) ref.Val {
	return m.whole.Eval(variables)
}
func (m *meteredSelection) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	return m.whole.Exec(frame)
}

func (m *metered) Eval(variables interpreter.Activation) ref.Val {
	return m.Exec(interpreter.AsFrame(variables))
}

func (m *metered) Exec(frame *interpreter.ExecutionFrame) ref.Val {
	value := m.InterpretableV2.Exec(frame)
	found, _ := frame.ResolveName(evaluatorName)
	if e, ok := found.(*Evaluator); ok { // there is none while constants are folded
		e.spend(m.flat)
		if m.bySize > 0 {
			e.weigh(value, m.bySize)
		}
		if entries, ok := value.(traits.Mapper); ok && m.ordered {
			return e.keysOf(entries)
		}
	}
	return value
}

func (e *Evaluator) weigh(value ref.Val, rate int) {
	e.spend(rate)
	switch value := value.(type) {
	case types.String:
		e.spend(rate * (len(value) / bytesPerStep))
	case types.Bytes:
		e.spend(rate * (len(value) / bytesPerStep))
	case traits.Mapper:
		for keys := value.Iterator(); keys.HasNext() == types.True; {
			e.weigh(value.Get(keys.Next()), rate)
		}
	case traits.Lister:
		for items := value.Iterator(); items.HasNext() == types.True; {
			e.weigh(items.Next(), rate)
		}
	}
}

// keysOf sorts the keys, which cel-go gives in Go's random order.
func (e *Evaluator) keysOf(entries traits.Mapper) ref.Val {
	var keys []ref.Val
	for unsorted := entries.Iterator(); unsorted.HasNext() == types.True; {
		keys = append(keys, unsorted.Next())
		e.weigh(keys[len(keys)-1], 1)
	}
	slices.SortFunc(keys, func(a, b ref.Val) int {
		return cmp.Or(cmp.Compare(a.Type().TypeName(), b.Type().TypeName()), cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	})
	return types.NewRefValList(types.DefaultTypeAdapter, keys)
}
