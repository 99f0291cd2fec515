package main

import (
	"slices"
	"strconv"
	"strings"
	"text/scanner"

	"github.com/assay/assay"
	"github.com/assay/assay/build"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// entry is the function that holds the print statements. No function of a program can have its name.
const entry = "calc.main"

// compiler builds IR as it reads. Each op has its place in the program's own text,
// so Assay's diagnostics point there: a wrong call, a division by zero, a spent quota.
type compiler struct {
	*build.Builder
	source  *diag.Source
	scanner scanner.Scanner
	token   rune
	mistake *diag.Diagnostic

	functions map[string]*build.Func
	variables map[string]build.Value
}

func compile(context *assay.Context, name, text string) (*assay.Module, error) {
	source, err := context.IR().Sources().Add(name, text)
	if err != nil {
		return nil, err
	}
	c := &compiler{Builder: build.New(context.IR()), source: source, functions: map[string]*build.Func{}}
	c.scanner.Init(strings.NewReader(source.Text))
	c.scanner.Mode = scanner.ScanIdents | scanner.ScanInts | scanner.ScanComments | scanner.SkipComments
	c.scanner.Error = func(_ *scanner.Scanner, message string) { c.fail(c.here(), "%s", message) }
	c.next()
	c.Func(entry, nil, nil, func(build.Values) build.Values {
		for c.token != scanner.EOF {
			c.statement()
		}
		return nil
	})
	if c.mistake != nil {
		return nil, &assay.Error{Diagnostics: diag.List{c.mistake}, Sources: context.IR().Sources()}
	}
	module, err := c.Module()
	return context.Adopt(name, module), err
}

func (c *compiler) here() diag.Pos { return c.source.Pos(c.scanner.Offset) }

func (c *compiler) next() {
	if c.token = c.scanner.Scan(); c.mistake != nil {
		c.token = scanner.EOF
	}
}

// fail keeps the first mistake, and ends the text there. It gives a value to go on with.
func (c *compiler) fail(at diag.Pos, format string, args ...any) build.Value {
	if c.mistake == nil {
		c.mistake = diag.Errorf(at, diag.Syntax, format, args...)
	}
	c.token = scanner.EOF
	return c.I64(0)
}

func (c *compiler) eat(text string) bool {
	found := c.token != scanner.EOF && c.scanner.TokenText() == text
	if found {
		c.next()
	}
	return found
}

func (c *compiler) expect(text string) {
	if !c.eat(text) {
		c.fail(c.here(), "expected %q", text)
	}
}

func (c *compiler) name() string {
	name := c.scanner.TokenText()
	if c.token != scanner.Ident {
		c.fail(c.here(), "expected a name")
	}
	c.next()
	return name
}

// list reads items up to a closing parenthesis.
func list[T any](c *compiler, item func() T) (items []T) {
	for c.token != scanner.EOF && !c.eat(")") {
		if len(items) > 0 {
			c.expect(",")
		}
		items = append(items, item())
	}
	return items
}

func (c *compiler) statement() {
	if c.Pos, c.variables = c.here(), map[string]build.Value{}; c.eat("fn") {
		c.function()
	} else {
		c.expect("print")
		c.Print(c.expression())
	}
	c.expect(";")
}

func (c *compiler) function() {
	name := c.name()
	c.expect("(")
	parameters := list(c, c.name)
	c.expect("=")
	c.functions[name] = c.Declare(name, slices.Repeat(build.Types{ir.I64}, len(parameters)), build.Types{ir.I64})
	c.functions[name].Define(func(args build.Values) build.Values {
		for i, parameter := range parameters {
			c.variables[parameter] = args[i]
		}
		return c.body()
	})
}

func (c *compiler) body() build.Values { return build.Values{c.expression()} }

// with reads an expression in which a name has a value.
func (c *compiler) with(name string, value build.Value) build.Value {
	defer func(outer build.Value) { c.variables[name] = outer }(c.variables[name])
	c.variables[name] = value
	return c.expression()
}

func (c *compiler) expression() build.Value { return c.binary(1) }

type operator struct {
	precedence int
	apply      func(b *build.Builder, x, y build.Value) build.Value
}

var operators = map[rune]operator{
	'=': {1, (*build.Builder).Eq}, '<': {1, (*build.Builder).Lt}, '>': {1, (*build.Builder).Gt},
	'+': {2, (*build.Builder).Add}, '-': {2, (*build.Builder).Sub},
	'*': {3, (*build.Builder).Mul}, '/': {3, (*build.Builder).Div}, '%': {3, (*build.Builder).Rem},
}

func (c *compiler) binary(precedence int) build.Value {
	x := c.operand()
	for operators[c.token].precedence >= precedence {
		op, at := operators[c.token], c.here()
		c.next()
		y := c.binary(op.precedence + 1)
		c.Pos = at
		x = c.Convert(op.apply(c.Builder, x, y), ir.I64)
	}
	return x
}

func (c *compiler) operand() build.Value {
	switch c.Pos = c.here(); {
	case c.eat("if"):
		return c.If(c.Ne(c.expression(), c.I64(0)),
			func() build.Values { c.expect("then"); return c.body() },
			func() build.Values { c.expect("else"); return c.body() })[0]
	case c.eat("let"):
		name, value := c.name(), c.after("=")
		c.expect("in")
		return c.with(name, value)
	case c.eat("sum"):
		name, start, end := c.name(), c.after("from"), c.after("below")
		c.expect("of")
		return c.For(start, end, c.I64(1), build.Values{c.I64(0)}, func(i build.Value, total build.Values) build.Values {
			return build.Values{c.Add(total[0], c.with(name, i))}
		})[0]
	case c.eat("comptime"):
		return c.Comptime(c.body)[0]
	case c.eat("-"):
		return c.Neg(c.operand())
	case c.eat("("):
		defer c.expect(")")
		return c.expression()
	case c.token == scanner.Int:
		return c.number()
	case c.token == scanner.Ident:
		return c.use()
	}
	return c.fail(c.Pos, "expected an expression")
}

func (c *compiler) after(keyword string) build.Value {
	c.expect(keyword)
	return c.expression()
}

func (c *compiler) number() build.Value {
	n, err := strconv.ParseInt(c.scanner.TokenText(), 0, 64)
	if err != nil {
		return c.fail(c.Pos, "this number does not fit 64 bits")
	}
	c.next()
	return c.I64(n)
}

func (c *compiler) use() build.Value {
	at := c.Pos
	switch name, called := c.name(), c.eat("("); {
	case called && c.functions[name] != nil:
		args := list(c, c.expression)
		c.Pos = at
		return c.Call(c.functions[name], args...)[0]
	case !called && c.variables[name] != nil:
		return c.variables[name]
	default:
		return c.fail(at, "%s is not defined", name)
	}
}
