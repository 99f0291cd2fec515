package fuzz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync"

	"pgregory.net/rapid"
)

// A source gives the same programs, by number, to any goroutine.
type source struct {
	seed     uint64
	programs *rapid.Generator[Program]
	mistakes *rapid.Generator[Mistake]
}

// seedOf strides so that campaigns with adjacent seeds share no program.
func (s source) seedOf(i int) uint64 { return s.seed + uint64(i)*0x9E3779B97F4A7C15 }

func (s source) program(i int) *trial {
	return &trial{text: s.programs.Example(int(s.seedOf(i))).Text, seed: s.seedOf(i)}
}

func (s source) mistake(i int) *trial {
	mistake := s.mistakes.Example(int(s.seedOf(i)))
	return &trial{text: mistake.Text, mistake: &mistake, seed: s.seedOf(i)}
}

// A batch is a run of programs that one goroutine checks.
type batch struct {
	trials []*trial
	err    error
	done   chan struct{}
}

var errGoexit = errors.New("a transformation or a hook ended its goroutine, as t.Fatal does; return an error instead")

// generate checks batches on several goroutines, and enters them in order.
func (l *ledger) generate(ctx context.Context) error {
	if err := l.survey(); err != nil {
		return err
	}
	source := source{l.Seed, programs(l.generator), mistakes(l.generator.Sized(max(l.Config.Ops/5, 1)))}
	const mostJobs = 1024
	jobs, size := min(cmp.Or(l.Jobs, runtime.GOMAXPROCS(0)), mostJobs), l.batchSize()
	var workers sync.WaitGroup
	defer workers.Wait()
	working, stop := context.WithCancel(ctx)
	defer stop()
	const lead = 4 // lets the others go on while one batch is slow
	running, queue := make(chan struct{}, jobs), make(chan *batch, lead*jobs)
	workers.Go(func() {
		defer close(queue)
		for first := 0; first < l.Count && working.Err() == nil; first += size {
			b := &batch{done: make(chan struct{}), err: errGoexit}
			select {
			case queue <- b:
			case <-working.Done():
				return
			}
			running <- struct{}{}
			workers.Go(func() {
				defer func() { <-running; close(b.done) }()
				l.busy.RLock()
				defer l.busy.RUnlock()
				b.trials, b.err = l.check(working, source, first, min(size, l.Count-first))
			})
		}
	})
	for b := range queue {
		if <-b.done; b.err != nil {
			return b.err
		}
		for _, t := range b.trials {
			if err := l.enter(ctx, t); err != nil || l.isOver() {
				return err
			}
		}
		l.tell()
	}
	return ctx.Err()
}

func (c *Campaign) batchSize() int {
	switch {
	case c.Native:
		return max(1, 4000/c.Config.Ops)
	case c.Against != "":
		return 1
	}
	return max(1, 800/c.Config.Ops)
}

func (l *ledger) check(ctx context.Context, s source, first, count int) (trials []*trial, err error) {
	i := first
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("generating the program of seed %d: %v", s.seedOf(i), cause)
		}
	}()
	for ; i < first+count; i++ {
		if l.checksAssay() {
			trials = append(trials, s.mistake(i))
		}
		trials = append(trials, s.program(i))
	}
	return trials, l.checker.tryAll(ctx, trials)
}
