package predicate

import (
	"fmt"
	"strings"
	"sync"

	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/parser"
)

// The limits on the text of an expression.
const (
	MaxLength  = 8192
	maxNesting = 64
)

// An Error is a mistake in an expression, or a part of it that could not be evaluated.
type Error struct {
	// Offset counts the bytes of the expression that come before the place.
	Offset  int
	Message string
}

func (e *Error) Error() string { return e.Message }

// An Expression is CEL that has been parsed, but has no types yet.
type Expression struct {
	text   string
	source common.Source
	tree   *ast.AST
}

var sharedParser = sync.OnceValue(func() *parser.Parser {
	return must(parser.NewParser(
		parser.Macros(parser.AllMacros...),
		parser.MaxRecursionDepth(maxNesting),
		parser.ErrorRecoveryLimit(4),
		parser.EnableIdentEscapeSyntax(true),
	))
})

// must is for the parts of the environment, which are fixed, so that no input can make them fail.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Parse reads an expression. Any error is an [*Error].
func Parse(text string) (*Expression, error) {
	if len(text) > MaxLength {
		return nil, &Error{0, fmt.Sprintf("the expression has %d bytes, but the limit is %d", len(text), MaxLength)}
	}
	x := &Expression{text: text, source: common.NewTextSource(text)}
	tree, mistakes := sharedParser().Parse(x.source)
	if err := x.first(mistakes); err != nil {
		return nil, err
	}
	x.tree = tree
	return x, nil
}

// Root returns the syntax tree, which must not be changed.
func (x *Expression) Root() ast.Expr { return x.tree.Expr() }

// String returns the text.
func (x *Expression) String() string { return x.text }

// Errorf returns an [*Error] at the node of the tree that has the given id.
func (x *Expression) Errorf(id int64, format string, args ...any) error {
	place, _ := x.tree.SourceInfo().GetOffsetRange(id)
	return &Error{x.byteOffset(place.Start), fmt.Sprintf(format, args...)}
}

func (x *Expression) first(mistakes *common.Errors) error {
	list := mistakes.GetErrors()
	if len(list) == 0 {
		return nil
	}
	characters, _ := x.source.LocationOffset(list[0].Location)
	return &Error{x.byteOffset(characters), strings.TrimSuffix(list[0].Message, " (in container '')")}
}

func (x *Expression) byteOffset(characters int32) int {
	for offset := range x.text {
		if characters <= 0 {
			return offset
		}
		characters--
	}
	return len(x.text)
}
