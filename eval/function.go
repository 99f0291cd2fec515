package eval

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
)

// A Function is compiled code that takes and gives Go's values, and so adds nothing
// to its context however often it is called. It is safe for many goroutines.
type Function struct {
	program *Program
	code    *code
	idle    sync.Pool // of machines
}

// Function compiles the function named entry, for calls through a Go function of the given
// type. That takes a context.Context before the arguments, and gives an error after the results.
func (p *Program) Function(entry string, goType reflect.Type) (*Function, error) {
	fn, err := function.Entry(p.module, entry)
	if err != nil {
		return nil, err
	}
	signature, err := matchSignature(p.c, function.Type(fn), goType)
	if err == nil && (!signature.takesContext || !signature.givesError) {
		err = errors.New("it must take a context.Context first, and give an error last")
	}
	if err != nil {
		return nil, fmt.Errorf("%s has the type %v, and cannot be called as a Go %v: %w", fn.Describe(), function.Type(fn), goType, err)
	}
	e, err := p.prepare(context.Background(), fn, nil)
	if err != nil {
		return nil, err
	}
	if e.program != p && e.code().signature != function.Type(fn) {
		return nil, fmt.Errorf("%s may panic, and so cannot be called from Go; call it from a function that catches the panic", fn.Describe())
	}
	return &Function{program: e.program, code: e.code()}, nil
}

// Call evaluates the function with fresh globals, and sets each of results.
// What it writes to a memref or an !own.mut argument reaches the caller's slice, if the call succeeds.
func (f *Function) Call(ctx context.Context, args, results []reflect.Value, opts Options) (Result, error) {
	m, ok := f.idle.Get().(*machine)
	if !ok {
		m = new(machine)
	}
	result, err := m.reset(ctx, f.program, opts).conduct(opts, func(m *machine) ([]ir.Attr, error) { return nil, m.callFromGo(f.code, args, results) })
	if !Hook.InUse(f.program.c) { // a hook might have kept its Evaluation
		*m = machine{words: m.words}
		f.idle.Put(m)
	}
	return result, err
}

func (m *machine) callFromGo(code *code, args, results []reflect.Value) (err error) {
	m.current = &code.steps[0]
	if err := m.admit(code.op, code, 1); err != nil {
		return err
	}
	var lent []lentMemory
	parts := make([]value, 0, 8)
	for i, t := range code.signature.Inputs() {
		var numbers []num.Value
		if parts, numbers, err = m.fromGo(parts, code.op, t, args[i], inArgument); err != nil {
			return err
		}
		if isWritable(t) {
			lent = append(lent, lentMemory{govalue.DataType(m.program.c, t), parts[len(parts)-1].object.(*view), args[i], numbers})
		}
	}
	m.enter(code, parts)
	if err := m.run(); err != nil {
		return err
	}
	parts = m.results
	for i, t := range code.signature.Results() {
		n := widthInValues(t)
		if err := m.toGo(m.current.op, Value{typ: t, parts: parts[:n]}, results[i]); err != nil {
			return err
		}
		parts = parts[n:]
	}
	return m.giveBack(lent)
}

// giveBack changes no slice unless it can change all, and only the elements that differ:
// another argument, or another goroutine, may be using the rest.
func (m *machine) giveBack(lent []lentMemory) (err error) {
	lent = slices.DeleteFunc(lent, func(l lentMemory) bool { return l.view.buffer.freed != nil })
	final := make([]govalue.Data, len(lent))
	for i, l := range lent {
		if final[i], err = m.contents(m.current.op, l.view, false); err != nil {
			return err
		}
	}
	for i, l := range lent {
		if err := govalue.Update(l.typ, final[i], l.numbers, l.slice); err != nil {
			return unconverted(m.current.op, err)
		}
	}
	return nil
}
