package worker

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/assay/assay/service/internal/job"
)

// ErrBusy says that too many requests are waiting, or that this one has waited too long.
var ErrBusy = errors.New("every worker is busy")

// A Pool lends workers to requests in their order of arrival. It starts them as they are needed.
type Pool struct {
	command    func() *exec.Cmd
	limits     Limits
	maxWaiting int64

	turns   chan struct{} // one element for each request that has a worker
	waiting atomic.Int64
	started atomic.Int64

	mu sync.Mutex
	// idle is a stack, so that a light load stays on few workers and keeps their caches warm.
	idle   []*process
	closed bool
}

// NewPool returns a pool of at most size workers. command must give one that calls [Serve].
func NewPool(command func() *exec.Cmd, limits Limits, size, maxWaiting int) *Pool {
	return &Pool{command: command, limits: limits, maxWaiting: int64(maxWaiting), turns: make(chan struct{}, size)}
}

// Running returns the number of requests that have a worker.
func (p *Pool) Running() int64 { return int64(len(p.turns)) }

// Waiting returns the number of requests that wait for one.
func (p *Pool) Waiting() int64 { return p.waiting.Load() }

// Started returns the number of workers that were ever started.
func (p *Pool) Started() int64 { return p.started.Load() }

// Do runs a request. It passes the reply to keep before it lends the worker again, so that keep can hold back new work.
func (p *Pool) Do(ctx context.Context, operation job.Operation, body []byte, keep func(job.Reply) error) error {
	if err := p.takeTurn(ctx); err != nil {
		return err
	}
	defer func() { <-p.turns }()
	idle := p.takeIdle()
	reply, err := p.runOn(ctx, idle, operation, body)
	if idle != nil && errors.Is(err, errEnded) {
		// The cause may lie before this request, which has no effects and so can run again.
		reply, err = p.runOn(ctx, nil, operation, body)
	}
	if err != nil {
		return err
	}
	return keep(reply)
}

// runOn starts a worker if it is given none.
func (p *Pool) runOn(ctx context.Context, worker *process, operation job.Operation, body []byte) (reply job.Reply, err error) {
	if worker == nil {
		if worker, err = start(p.command(), p.limits); err != nil {
			return reply, err
		}
		p.started.Add(1)
	}
	defer p.put(worker)
	return worker.do(ctx, operation, body, p.limits)
}

func (p *Pool) takeTurn(ctx context.Context) error {
	select {
	case p.turns <- struct{}{}:
		return nil
	default:
	}
	defer p.waiting.Add(-1)
	if p.waiting.Add(1) > p.maxWaiting {
		return fmt.Errorf("%w, and no more than %d requests may wait", ErrBusy, p.maxWaiting)
	}
	select {
	case p.turns <- struct{}{}:
		return nil
	case <-time.After(time.Duration(p.limits.Milliseconds) * time.Millisecond):
		return fmt.Errorf("%w, and the request has waited for %d ms", ErrBusy, p.limits.Milliseconds)
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p *Pool) takeIdle() (worker *process) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		worker, p.idle = p.idle[last], p.idle[:last]
	}
	return worker
}

func (p *Pool) put(worker *process) {
	p.mu.Lock()
	kept := !p.closed && !worker.spent.Load()
	if kept {
		p.idle = append(p.idle, worker)
	}
	p.mu.Unlock()
	if !kept {
		worker.stop()
	}
}

// Close ends the idle workers now, and each other when its request is done.
func (p *Pool) Close() {
	p.mu.Lock()
	idle := p.idle
	p.idle, p.closed = nil, true
	p.mu.Unlock()
	for _, worker := range idle {
		worker.stop()
	}
}
