// Package predicate is the CEL environment in which op constraints and rules are written.
//
// A [Predicate] is compiled once, and is safe for many goroutines. Each of them
// runs it with an [Evaluator] of its own.
package predicate

import (
	"errors"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/checker"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/containers"
	"github.com/google/cel-go/common/decls"
	"github.com/google/cel-go/common/overloads"
	"github.com/google/cel-go/common/stdlib"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/interpreter"

	"github.com/assay/assay/ir"
)

// A Predicate is a CEL expression of type bool about one op.
type Predicate struct {
	expression *Expression
	program    interpreter.InterpretableV2
	// parts has the variables that the op's definition adds.
	parts        map[string]func(*Evaluator, *ir.Op) any
	needsEffects bool
}

// environment is built from cel-go's lower packages, which start in a fraction of the time that package cel takes.
type environment struct {
	schema       schema
	declarations *checker.Env
	interpreter  interpreter.Interpreter
}

var sharedEnvironment = sync.OnceValue(func() *environment {
	env := &environment{schema: newSchema()}
	env.declarations = must(checker.NewEnv(containers.DefaultContainer, env.schema, checker.CrossTypeNumericComparisons(true)))
	dispatcher := interpreter.NewDispatcher()
	for _, function := range stdlib.Functions() {
		// Time zones differ from host to host, and IR has no dates.
		name := function.Name()
		if strings.HasPrefix(name, "get") || name == overloads.TypeConvertTimestamp || name == overloads.TypeConvertDuration {
			continue
		}
		must(0, env.declarations.AddFunctions(function))
		must(0, dispatcher.Add(must(function.Bindings())...))
	}
	must(0, env.declarations.AddIdents(decls.NewVariable(subject, opType)))
	adapter := types.DefaultTypeAdapter
	selectors := interpreter.NewAttributeFactory(containers.DefaultContainer, adapter, env.schema)
	env.interpreter = interpreter.NewInterpreter(dispatcher, containers.DefaultContainer, env.schema, adapter, selectors)
	return env
})

const subject = "op"

// Compile checks an expression about any op. Any error is an [*Error].
func Compile(text string) (*Predicate, error) { return CompileFor(&ir.OpDef{}, text) }

// CompileFor checks an expression about the ops of one definition. It also sees
// the operands, results and properties by their names.
func CompileFor(def *ir.OpDef, text string) (*Predicate, error) {
	x, err := Parse(text)
	if err != nil {
		return nil, err
	}
	if err := screen(x); err != nil {
		return nil, err
	}
	env, p := sharedEnvironment(), &Predicate{expression: x}
	scope := must(checker.NewEnv(containers.DefaultContainer, env.schema,
		checker.CrossTypeNumericComparisons(true), checker.ValidatedDeclarations(env.declarations)))
	if err := scope.AddIdents(p.declareParts(def)...); err != nil {
		return nil, &Error{0, err.Error()}
	}
	checked, mistakes := checker.Check(x.tree, x.source, scope)
	if err := x.first(mistakes); err != nil {
		return nil, err
	}
	if t := checked.GetType(checked.Expr().ID()); t.Kind() != types.BoolKind && t.Kind() != types.DynKind {
		return nil, &Error{0, "the expression gives " + t.String() + ", but must give bool"}
	}
	p.noteNeeds(checked)
	p.program, err = env.interpreter.NewInterpretable(checked, interpreter.Optimize(),
		interpreter.CompileRegexConstants(interpreter.MatchesRegexOptimization), meter(checked))
	if err != nil {
		return nil, &Error{0, err.Error()}
	}
	return p, nil
}

// String returns the expression.
func (p *Predicate) String() string { return p.expression.text }

// NeedsEffects reports whether the predicate may call [Facts.Effects].
func (p *Predicate) NeedsEffects() bool { return p.needsEffects }

func walk(root ast.Expr, visit func(ast.Expr)) { ast.PostOrderVisit(root, ast.NewExprVisitor(visit)) }

// screen refuses the few forms whose cost has no bound: a computed key can double
// the size of a type at each use, and a computed pattern is compiled at each use.
func screen(x *Expression) (err error) {
	walk(x.Root(), func(node ast.Expr) {
		if err != nil {
			return
		}
		for _, entry := range node.AsMap().Entries() {
			if key := entry.AsMapEntry().Key(); key.Kind() != ast.LiteralKind {
				err = x.Errorf(key.ID(), "the key of a map must be a literal")
			}
		}
		if call := node.AsCall(); call.FunctionName() == overloads.Matches && len(call.Args()) > 0 {
			if _, mistake := patternOf(call); mistake != nil {
				err = x.Errorf(call.Args()[len(call.Args())-1].ID(), "%v", mistake)
			}
		}
	})
	return err
}

func patternOf(call ast.CallExpr) (*syntax.Prog, error) {
	text, ok := call.Args()[len(call.Args())-1].AsLiteral().(types.String)
	if !ok {
		return nil, errors.New("the pattern of matches must be a string literal")
	}
	pattern, err := syntax.Parse(string(text), syntax.Perl)
	if err != nil {
		return nil, err
	}
	return syntax.Compile(pattern.Simplify())
}

func (p *Predicate) noteNeeds(checked *ast.AST) {
	walk(checked.Expr(), func(node ast.Expr) {
		// An op or a value that has become dyn may have any field read, even by a computed name.
		hides := func(part ast.Expr) bool {
			return mentionsFacts(checked.GetType(part.ID())) && mentionsDyn(checked.GetType(node.ID()))
		}
		var parts []ast.Expr
		switch node.Kind() {
		case ast.SelectKind:
			owner := checked.GetType(node.AsSelect().Operand().ID()).TypeName()
			p.needsEffects = p.needsEffects || owner == opType.TypeName() && node.AsSelect().FieldName() == effectsField
		case ast.CallKind:
			parts = node.AsCall().Args()
		case ast.ListKind:
			parts = node.AsList().Elements()
		case ast.MapKind:
			for _, entry := range node.AsMap().Entries() {
				parts = append(parts, entry.AsMapEntry().Value())
			}
		default:
		}
		if slices.ContainsFunc(parts, hides) {
			p.needsEffects = true
		}
	})
}

func mentionsFacts(t *types.Type) bool {
	return t.IsExactType(opType) || t.IsExactType(valueType) || slices.ContainsFunc(t.Parameters(), mentionsFacts)
}

func mentionsDyn(t *types.Type) bool {
	return t.Kind() == types.DynKind || slices.ContainsFunc(t.Parameters(), mentionsDyn)
}

func (p *Predicate) declareParts(def *ir.OpDef) (variables []*decls.VariableDecl) {
	p.parts = map[string]func(*Evaluator, *ir.Op) any{}
	declare := func(name string, t *types.Type, get func(*Evaluator, *ir.Op) any) {
		if name != subject && p.parts[name] == nil {
			p.parts[name] = get
			variables = append(variables, decls.NewVariable(name, t))
		}
	}
	slots := func(list []ir.Slot, span func(*ir.Op, int) ir.Span, at func(*ir.Op, int) *ir.Value) {
		for i, slot := range list {
			if slot.Count == ir.One {
				declare(slot.Name, valueType, func(e *Evaluator, op *ir.Op) any { return e.value(at(op, span(op, i).Start)) })
			} else {
				declare(slot.Name, types.NewListType(valueType), func(e *Evaluator, op *ir.Op) any { return e.values(op, span(op, i), at) })
			}
		}
	}
	slots(def.Operands, (*ir.Op).OperandSpan, (*ir.Op).Operand)
	slots(def.Results, (*ir.Op).ResultSpan, (*ir.Op).Result)
	for i, property := range def.Properties {
		declare(property.Name, types.DynType, func(e *Evaluator, op *ir.Op) any { return (*converter)(e).NativeToValue(propertyOf(op, i)) })
	}
	return variables
}
