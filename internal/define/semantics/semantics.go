// Package semantics compiles a CEL expression over an op's operands and attributes to arith
// and math ops. The op then runs, folds, is analysed and is emitted by what serves those.
//
// The grammar is CEL's, but the types are MLIR's, and are known only at each use of the op.
package semantics

import (
	"errors"
	"regexp"
	"slices"
	"sync"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
)

// A Formula gives one result of an op.
type Formula struct {
	*predicate.Expression
	root *node
	// locals counts the names that cel.bind gives.
	locals int
}

type nodeKind uint8

const (
	literal nodeKind = iota
	part             // an operand or an attribute, or a result whose type is meant
	local
	binding // args are the value and the body
	call
)

// A node is a piece of an expression with its names resolved.
type node struct {
	kind     nodeKind
	id       int64
	constant ref.Val
	part     ir.Part
	local    int
	name     string
	function *function
	args     []*node
	// faults is set if computing the node may fault, and used on a binding once its name is met.
	faults, used bool
}

// errNotNumeric says that an op has a part that is not a number, and so has no semantics here.
var errNotNumeric = errors.New("semantics apply to signless integers, indices and floats")

// IsNumber reports whether semantics can compute with a type.
func IsNumber(t ir.Type) bool {
	if integer, ok := t.(*ir.IntegerType); ok {
		return integer.Signedness() == ir.Signless && integer.Width() > 0
	}
	return ir.IsNumber(t)
}

// CEL's parser drops a pair of '!' before any type is known.
var stringOrDoubleNot = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`'(\\.|[^'\\])*'|"(\\.|[^"\\])*"|!\s*!`)
})

// Compile checks all that does not depend on the types of a use. Any error is a [*predicate.Error].
func Compile(def *ir.OpDef, text string) (*Formula, error) {
	expression, err := predicate.Parse(text)
	if err != nil {
		return nil, err
	}
	for _, match := range stringOrDoubleNot().FindAllStringIndex(text, -1) {
		if text[match[0]] == '!' {
			return nil, &predicate.Error{Offset: match[0], Message: "'!!' does nothing in CEL; to test an integer, write x != 0"}
		}
	}
	r := resolver{Formula: &Formula{Expression: expression}, def: def}
	r.root = r.resolve(expression.Root(), false)
	return r.Formula, r.err
}

type resolver struct {
	*Formula
	def   *ir.OpDef
	scope []*node
	err   error
}

func (r *resolver) fail(n *node, format string, args ...any) {
	if r.err == nil {
		r.err = r.Errorf(n.id, format, args...)
	}
}

// resolve takes typeOnly for a place where no value is needed, so that a result may be named.
func (r *resolver) resolve(e ast.Expr, typeOnly bool) *node {
	n := &node{id: e.ID()}
	switch e.Kind() {
	case ast.LiteralKind:
		switch n.constant = e.AsLiteral(); n.constant.(type) {
		case types.Int, types.Uint, types.Double, types.Bool:
		default:
			r.fail(n, "a literal here must be a number or a bool")
		}
	case ast.IdentKind:
		r.identifier(n, e.AsIdent(), typeOnly)
	case ast.CallKind:
		r.call(n, e.AsCall())
	default:
		r.fail(n, "semantics have only numbers, operators and functions; no lists, maps, fields or loops")
	}
	return n
}

func (r *resolver) identifier(n *node, name string, typeOnly bool) {
	n.name = name
	for _, bound := range slices.Backward(r.scope) {
		if bound.name == name {
			n.kind, n.local, n.faults, bound.used = local, bound.local, bound.args[0].faults, true
			return
		}
	}
	switch n.kind, n.part = part, r.def.Part(name); {
	case n.part.Kind == ir.OperandPart && r.def.Operands[n.part.Index].Count.Varies():
		r.fail(n, "'%s' is not a single operand; use assay.function for such an op", name)
	case n.part.Kind == ir.ResultPart && !typeOnly:
		r.fail(n, "'%s' is a result, of which only the type is known, as in width(%[1]s) or sext(x, %[1]s)", name)
	case n.part.Kind != ir.OperandPart && n.part.Kind != ir.ResultPart && n.part.Kind != ir.PropertyPart:
		r.fail(n, "%s has no operand or attribute '%s'", r.def.Name, name)
	}
}

func (r *resolver) call(n *node, e ast.CallExpr) {
	args := e.Args()
	if e.IsMemberFunction() {
		if e.Target().AsIdent() != "cel" || e.FunctionName() != "bind" || len(args) != 3 || args[0].Kind() != ast.IdentKind {
			r.fail(n, "the only method in semantics is cel.bind(name, value, result)")
			return
		}
		n.kind, n.name, n.local = binding, args[0].AsIdent(), r.locals
		r.locals++
		n.args = []*node{r.resolve(args[1], false)}
		r.scope = append(r.scope, n)
		n.args = append(n.args, r.resolve(args[2], false))
		r.scope, n.faults = r.scope[:len(r.scope)-1], n.args[1].faults
		if !n.used {
			r.fail(&node{id: args[0].ID()}, "'%s' is never used, and so would never be computed; use it or remove it", n.name)
		}
		return
	}
	n.kind, n.name, n.function = call, e.FunctionName(), functions()[e.FunctionName()]
	switch f := n.function; {
	case f == nil:
		r.fail(n, "semantics have no function '%s'; they have %s", n.name, functionNames())
		return
	case len(args) != f.arity && (f.form != conversion || len(args) != 1):
		r.fail(n, "the number of arguments of '%s' is %d, but must be %d", n.name, len(args), f.arity)
		return
	}
	for i, arg := range args {
		if n.function.form == requirement && i == 1 {
			message, ok := arg.AsLiteral().(types.String)
			if n.constant = message; !ok {
				r.fail(&node{id: arg.ID()}, "the second argument of require is its message, a string")
			}
			continue
		}
		n.args = append(n.args, r.resolve(arg, n.function.form == measure || n.function.form == conversion && i == 1))
	}
	n.faults = n.function.faults || slices.ContainsFunc(n.args, func(arg *node) bool { return arg.faults })
}

// Check reports why the formula cannot give a result of a valid op: errNotNumeric or a [*predicate.Error].
// It also counts the nodes that the formula has there.
func (f *Formula) Check(c *ir.Context, op *ir.Op, result int) (nodes int, err error) {
	g := generator{Formula: f, c: c, op: op}
	g.run(result)
	return g.visits, g.err
}

// Build makes the ops that compute a result of op, which has passed Check.
func (f *Formula) Build(x *ir.Expansion, op *ir.Op, result int) *ir.Value {
	g := generator{Formula: f, c: x.Context(), op: op, x: x}
	return g.run(result)
}
