// Package fail defines failures: how an op or a function declares that it fails, and
// the ops that raise and catch them. Front ends write no checks; lowering inserts them.
package fail

import (
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the fail dialect.
var Dialect = &ir.Dialect{
	Name:       "fail",
	Ops:        []*ir.OpDef{Panic, Unwrap, Try, Outcome, Yield, Abort},
	Attrs:      conventionAttrs[:],
	Traits:     []*ir.Trait{Fallible},
	Interfaces: []ir.NamedInterface{Fails},
}

var (
	anyResults   = []ir.Slot{{Name: "results", Count: ir.Variadic}}
	anyTraceback = ir.TypeConstraint{Doc: "a traceback", Test: isTraceback}
	anyError     = ir.TypeConstraint{Doc: "a value that can be dropped and is no traceback", Test: isError}
	body         = ir.RegionSlot{Name: "body", Body: ir.OneBlock, NoArguments: true, Terminator: "fail.yield", ImplicitTerminator: true}
)

// Panic is fail.panic. It is no terminator, so that it can stand in any region.
var Panic = ir.Define(&ir.OpDef{
	Name:     "fail.panic",
	Doc:      "Fails with a value, and continues a traceback if it is given one. What follows never runs, and its results stand for any values.",
	Operands: []ir.Slot{{Name: "error", Type: anyError}, {Name: "traceback", Type: anyTraceback, Count: ir.Optional}},
	Results:  anyResults,
	Traits:   []*ir.Trait{Fallible, own.LikeCall},
	Effects:  ir.Traps,
	Interfaces: []ir.Implementation{
		syntax.Custom(parsePanic, printPanic),
		Fails.With(func(op *ir.Op) Convention { return Convention{Kind: Panics, Error: op.Operand(0).Type()} }),
	},
})

// Unwrap is fail.unwrap.
var Unwrap = ir.Define(&ir.OpDef{
	Name:       "fail.unwrap",
	Doc:        "Gives what an Ok or a Some holds. Fails with what an Err holds, or with a message for None.",
	Operands:   []ir.Slot{{Name: "source", Type: ir.TypeConstraint{Doc: "a !data.result or a !data.optional", Test: isUnwrappable}}},
	Results:    []ir.Slot{{Name: "result"}},
	Properties: []ir.Property{{Name: "message", Kind: ir.AnyString, Optional: true}},
	TypeRules:  []ir.TypeRule{{From: "source", To: "result", Derive: successOf, Doc: "the type that Ok or Some holds"}},
	Traits:     []*ir.Trait{Fallible, own.LikeCall},
	Effects:    ir.Traps,
	Format:     "$source (`,` $message^)? attr-dict `:` qualified(type($source))",
	Verify:     verifyUnwrap,
	Interfaces: []ir.Implementation{
		Fails.With(func(op *ir.Op) Convention { return Convention{Kind: Panics, Error: ErrorOf(op.Operand(0).Type())} }),
	},
})

// Try is fail.try.
var Try = ir.Define(&ir.OpDef{
	Name:    "fail.try",
	Doc:     "Runs a region. If that fails, runs the first handler that takes the failure's type, or takes no value.",
	Results: anyResults,
	Regions: []ir.RegionSlot{
		body,
		{Name: "handlers", Count: ir.AtLeast(1), Body: ir.OneBlock, Terminator: "fail.yield", ImplicitTerminator: true},
	},
	Effects:    ir.Nested,
	Trace:      ir.Yielded,
	Verify:     verifyTry,
	Interfaces: []ir.Implementation{syntax.Custom(parseTry, printTry)},
})

// Outcome is fail.outcome.
var Outcome = ir.Define(&ir.OpDef{
	Name:    "fail.outcome",
	Doc:     "Runs a region, and gives Ok of what that yields or Err of what it fails with, for a match.",
	Results: []ir.Slot{{Name: "result", Type: ir.TypeConstraint{Doc: "a !data.result", Test: func(t ir.Type) bool { return ErrorOf(t) != nil }}}},
	Regions: []ir.RegionSlot{body},
	Effects: ir.Nested,
	Format:  "`->` qualified(type($result)) $body attr-dict",
	Verify:  verifyOutcome,
})

// Yield is fail.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     "fail.yield",
	Doc:      "Ends a region of a fail.try or a fail.outcome.",
	Operands: anyResults,
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent("fail.try", "fail.outcome")},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
	Verify:   verifyYield,
})

// Abort is fail.abort, which is what a failure that nothing catches is lowered to.
var Abort = ir.Define(&ir.OpDef{
	Name:     "fail.abort",
	Doc:      "Ends the program with a message. No handler sees that, and nothing is cleaned up.",
	Operands: []ir.Slot{{Name: "message", Type: ir.TypeConstraint{Doc: "!data.string", Test: isString}}},
	Traits:   []*ir.Trait{own.LikeCall},
	Effects:  ir.Traps,
	Format:   "$message attr-dict `:` qualified(type($message))",
})
