package service

import (
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/sync/semaphore"
)

var errFull = errors.New("the service holds too many large requests and answers")

// A budget is the bytes that all requests together may hold.
type budget struct {
	size int64
	free *semaphore.Weighted
}

// newBudget has room for a few of the largest, and for very many small ones.
func newBudget(largest uint64) budget {
	size := int64(max(4*largest, 256<<20))
	return budget{size, semaphore.NewWeighted(size)}
}

// An account is one request's part of a budget.
type account struct {
	budget
	held int64
}

func (b budget) open() account { return account{budget: b} }

func (a *account) close() {
	a.free.Release(a.held)
	a.held = 0
}

// await takes some bytes, waiting a while for them.
func (a *account) await(ctx context.Context, bytes int, patience time.Duration) error {
	want := min(int64(bytes), a.size)
	if !a.free.TryAcquire(want) {
		ctx, cancel := context.WithTimeoutCause(ctx, patience, errFull)
		defer cancel()
		if a.free.Acquire(ctx, want) != nil {
			return context.Cause(ctx)
		}
	}
	a.held += want
	return nil
}

// charging takes bytes as they arrive, so that to promise a large body reserves nothing.
func (a *account) charging(r io.Reader) io.Reader { return chargingReader{r, a} }

type chargingReader struct {
	io.Reader
	*account
}

func (r chargingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if !r.free.TryAcquire(int64(n)) {
		return 0, errFull
	}
	r.held += int64(n)
	return n, err
}
