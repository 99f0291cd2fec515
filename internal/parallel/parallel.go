// Package parallel runs independent units of a module on all cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// PanicError is a panic in one unit of work: a bug in Assay or in a hook.
type PanicError struct {
	// Unit names what was being worked on, such as "@main".
	Unit    string
	Message string
	Stack   []byte
}

func (e *PanicError) Error() string { return fmt.Sprintf("in %s: %s", e.Unit, e.Message) }

// Unit is a piece of work that can name itself in a crash report.
type Unit interface{ Describe() string }

// Each calls a worker for every unit. Each goroutine gets its own worker from
// newWorker, which can so carry scratch storage from one unit to the next.
//
// It returns the error of the earliest unit that failed, whatever the
// scheduling, a *PanicError for a panic, or the context's error.
func Each[U Unit](ctx context.Context, units []U, newWorker func() func(i int, unit U) error) error {
	switch len(units) {
	case 0:
		return nil
	case 1:
		return attempt(ctx, 0, units[0], newWorker())
	}
	var (
		next   atomic.Int64
		mu     sync.Mutex
		failed = len(units)
		first  error
	)
	drain := func() {
		work := newWorker()
		for i := int(next.Add(1)) - 1; i < len(units); i = int(next.Add(1)) - 1 {
			if err := attempt(ctx, i, units[i], work); err != nil {
				// Every earlier unit is already claimed, so stopping loses no earlier error.
				next.Store(int64(len(units)))
				mu.Lock()
				if i < failed {
					failed, first = i, err
				}
				mu.Unlock()
			}
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(units)) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	return first
}

func attempt[U Unit](ctx context.Context, i int, unit U, work func(int, U) error) error {
	return One(ctx, unit, func() error { return work(i, unit) })
}

// One is Each for a single unit.
func One[U Unit](ctx context.Context, unit U, work func() error) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = &PanicError{Unit: unit.Describe(), Message: fmt.Sprint(cause), Stack: debug.Stack()}
		}
	}()
	return work()
}
