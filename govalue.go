package assay

import (
	"context"
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/eval"
	"github.com/assay/assay/internal/datavalue"
	"github.com/assay/assay/internal/govalue"
	"github.com/assay/assay/ir"
)

// Attr returns a Go value as a constant of type t, in the form that [EvalOptions] takes.
// A value that t cannot hold exactly is an error.
//
// An integer type takes Go's integers and *big.Int, and i1 a bool too. A float type takes Go's floats,
// and a complex type its complex numbers. A num.Value gives any number's bits. A shaped type or a handle takes slices
// or arrays, nested as deep as its rank. Data takes strings, structs, pointers, slices and maps, and
// gives the attribute of a data.constant.
func (c *Context) Attr(t ir.Type, x any) (ir.Attr, error) {
	return datavalue.Attr(c.ir, t, reflect.ValueOf(x))
}

// As is the reverse of [Context.Attr]. A value that T cannot hold exactly is an error.
// A signless integer is read as signed, unless T is unsigned.
func As[T any](constant ir.Attr) (T, error) {
	var x, zero T
	if err := govalue.FromAttr(constant, reflect.ValueOf(&x).Elem()); err != nil {
		return zero, err
	}
	return x, nil
}

// AsData is [As] for data, whose attribute does not say what type it has.
// An object that the constant shares becomes one Go value, so pointers keep its sharing and its cycles.
func AsData[T any](t ir.Type, constant ir.Attr) (T, error) {
	var x, zero T
	if err := datavalue.Decode(t, constant, reflect.ValueOf(&x).Elem()); err != nil {
		return zero, err
	}
	return x, nil
}

// Compile returns the function named entry as a Go function of type F, such as
// func(context.Context, int32, []float64) (bool, error). Values convert as for [Context.Attr],
// and each Go type must be able to hold every value of the type that it stands for.
//
// Any number of goroutines may call the function, and later changes to the module do not reach it.
// Each call is an evaluation of its own, under options, which must have no Args; calls take turns at its writers.
// The elements that it changes in a memref argument are copied back, and the warnings and rewrites of hooks are dropped.
func Compile[F any](ctx context.Context, m *Module, entry string, options EvalOptions) (f F, err error) {
	if len(options.Args) > 0 {
		return f, errors.New("a compiled function takes its arguments from each call, not from EvalOptions.Args")
	}
	if err := m.verifyOnce(ctx); err != nil {
		return f, err
	}
	frozen, goType, name := m.frozen(), reflect.TypeFor[F](), "@"+strings.TrimPrefix(entry, "@")
	var fn *eval.Function
	err = frozen.phaseOn(ctx, "compile", name, func() (err error) {
		fn, err = frozen.compiled().Function(entry, goType)
		return err
	})
	if err != nil {
		return f, err
	}
	var printing sync.Mutex
	options.Output, options.ErrorOutput = takingTurns(&printing, options.Output), takingTurns(&printing, options.ErrorOutput)
	outs := slices.Collect(goType.Outs())
	last := len(outs) - 1
	f, _ = reflect.TypeAssert[F](reflect.MakeFunc(goType, func(args []reflect.Value) []reflect.Value {
		ctx, _ := reflect.TypeAssert[context.Context](args[0])
		results := make([]reflect.Value, len(outs))
		for i, t := range outs[:last] {
			results[i] = reflect.New(t).Elem()
		}
		_, err := frozen.run(ctx, name, &options, func(with eval.Options) (Result, error) { return fn.Call(ctx, args[1:], results, with) })
		if results[last] = reflect.Zero(outs[last]); err != nil {
			for i, t := range outs[:last] {
				results[i] = reflect.Zero(t)
			}
			results[last] = reflect.ValueOf(err)
		}
		return results
	}))
	return f, nil
}

// A sharedWriter serves the calls of many goroutines.
type sharedWriter struct {
	mu *sync.Mutex
	w  io.Writer
}

func takingTurns(mu *sync.Mutex, w io.Writer) io.Writer {
	if w == nil {
		return nil
	}
	return sharedWriter{mu, w}
}

func (s sharedWriter) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.w.Write(p)
}

// frozen returns a clone that nothing will change, which the functions compiled from this module share.
func (m *Module) frozen() *Module {
	m.mu.Lock()
	if m.verdict.frozen == nil {
		m.verdict.frozen = sync.OnceValue(m.Clone)
	}
	frozen := m.verdict.frozen
	m.mu.Unlock()
	return frozen()
}
