package effects

import (
	"math/bits"
	"slices"

	"github.com/assay/assay/dialect/data"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/runner"
	"github.com/assay/assay/ir"
)

// summary is all that a caller needs to know of a function.
type summary struct {
	// outside is what it does other than through its arguments.
	outside usage
	args    []usage
	// results has an entry for each result bit.
	results []source
}

// source is the memory that a value may refer to, apart from that of other values.
type source struct {
	fresh   Set // the allocation
	outside bool
	table   *ir.Op // a comptime.eval
}

func (s source) join(other source) source {
	s.fresh, s.outside = s.fresh|other.fresh, s.outside || other.outside
	if s.table == nil {
		s.table = other.table
	}
	return s
}

func (s *summary) reset(args, results int) {
	s.outside = 0
	s.args = append(s.args[:0], make([]usage, args)...)
	s.results = append(s.results[:0], make([]source, min(results, lastResult+1))...)
}

// absorb adds what other has, and reports whether any of that was new.
func (s *summary) absorb(other *summary) bool {
	grew := other.outside&^s.outside != 0
	s.outside |= other.outside
	for i, arg := range other.args {
		grew = grew || arg&^s.args[i] != 0
		s.args[i] |= arg
	}
	for i, result := range other.results {
		joined := s.results[i].join(result)
		grew, s.results[i] = grew || joined != s.results[i], joined
	}
	return grew
}

func (s *summary) equal(other *summary) bool {
	return s.outside == other.outside && slices.Equal(s.args, other.args) && slices.Equal(s.results, other.results)
}

func (s *summary) effects() Set {
	all := s.outside.effects()
	for _, arg := range s.args {
		all |= arg.effects()
	}
	for _, result := range s.results {
		all |= result.fresh
	}
	return all
}

// limit drops the effects that a declaration rules out.
func (s *summary) limit(declared Set) {
	broken := (declarable | Unknown) &^ declared
	s.outside &^= usage(broken)
	for i := range s.args {
		s.args[i] &^= usage(broken)
	}
	for i := range s.results {
		s.results[i].fresh &^= broken
	}
}

// assume summarises a function without a body. What it declares may fall on any
// memory, that of its arguments included, and it may give any of that back.
func (s *summary) assume(fn *ir.Op) {
	declared, ok := Declared(fn)
	if printer := runner.Find(fn); printer != nil && !ok {
		s.assumePrinter(printer, function.Type(fn))
		return
	}
	s.outside = usage(declared|when(!ok, Unknown)|MayNotReturn) | external
	var given usage
	for i, t := range function.Type(fn).Results() {
		result := &s.results[min(i, lastResult)]
		if own.KindOf(t) == own.Owner {
			result.fresh |= declared.On(Host) & Alloc
		} else if isReference(t) {
			result.outside = true
		}
		given |= when(isReference(t), resultBit(i))
	}
	for i := range s.args {
		s.args[i] = given
	}
}

// assumePrinter summarises a function of the runner, which always returns and keeps nothing.
func (s *summary) assumePrinter(printer *runner.Function, signature *ir.FunctionType) {
	s.outside = usage(IO) | when(printer.Action == runner.PrintString, usage(Read.On(Host))|external)
	for i, t := range signature.Inputs() {
		if memref, ok := t.(*ir.MemRefType); ok {
			s.args[i] = usage(Read.On(LocationOf(memref)))
		}
	}
}

// droppedOwners returns the arguments that are arrays and are not surely given back.
// Owners are never copied, so n results that can only be the same n arguments are all of them.
func (s *summary) droppedOwners(signature *ir.FunctionType) []int {
	var owners []int
	for i, t := range signature.Inputs() {
		if own.KindOf(t) == own.Owner && own.IsArray(t) {
			owners = append(owners, i)
		}
	}
	var passed, once, twice usage // results that are only arguments; results that some, or several, may be
	for i, t := range signature.Results()[:min(len(s.results), lastResult)] {
		passed |= when(own.KindOf(t) == own.Owner && own.IsArray(t) && s.results[i] == source{}, resultBit(i))
	}
	candidates := 0
	for _, i := range owners {
		if results := s.args[i] & passed; results != 0 {
			once, twice, candidates = once|results, twice|once&results, candidates+1
		}
	}
	if once != passed { // no path is yet known to return
		return nil
	}
	if candidates > bits.OnesCount64(uint64(passed)) {
		passed &^= twice
	}
	return slices.DeleteFunc(owners, func(i int) bool { return s.args[i]&passed != 0 })
}

// isReference reports whether values of a type are followed. A reference that
// is turned into any other value counts as kept.
func isReference(t ir.Type) bool {
	switch t.(type) {
	case *ir.MemRefType:
		return true
	case *ir.DialectType:
		return data.FormOf(t) == data.NotData || own.KindOf(t) != own.None
	}
	return false
}
