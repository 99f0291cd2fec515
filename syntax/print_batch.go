package syntax

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// ops writes each op of block but omit on a line of its own.
func (w *Printer) ops(block *ir.Block, omit *ir.Op) {
	if w.output != nil && omit == nil && block.Region().Owner().Has(ir.SymbolTable) {
		batches := batchesOf(block)
		if len(batches) > 1 {
			w.inParallel(batches, w.output.valid && block.Region().Owner().Parent() == nil)
			return
		}
		if len(batches) == 1 {
			w.buf = slices.Grow(w.buf, batches[0].ops*bytesPerOp)
		}
	}
	for op := block.First(); op != nil && op != omit; op = op.Next() {
		w.Newline().op(op)
		if op.ID()%1024 == 1023 && w.cancel.Err() != nil {
			panic(w.cancel.Err())
		}
	}
}

// A batch is the ops from first up to end, which one worker prints.
type batch struct {
	first, end *ir.Op
	ops        int // nested ones included
	text       []byte
}

func (b *batch) Describe() string { return b.first.Describe() }

const (
	opsPerBatch = 1024
	// bytesPerOp is room for a usual line. Growing a large buffer bit by bit allocates five times its size.
	bytesPerOp = 56
)

func batchesOf(block *ir.Block) (batches []*batch) {
	var last *batch
	for op := range block.Ops() {
		if last == nil || last.ops >= opsPerBatch {
			if last != nil {
				last.end = op
			}
			last = &batch{first: op}
			batches = append(batches, last)
		}
		if last.ops++; len(op.Regions()) > 0 && op.Has(ir.IsolatedFromAbove) {
			last.ops += op.Region(0).Unit().NumOps()
		}
	}
	return batches
}

// inParallel prints the batches on all cores. If streaming, it writes each as soon as those before it are written.
func (w *Printer) inParallel(batches []*batch, streaming bool) {
	out := w.output
	out.pieces, out.taken = append(out.pieces, w.buf[out.taken:len(w.buf):len(w.buf)]), len(w.buf)
	var (
		mu    sync.Mutex
		rest  = batches
		spare [][]byte
	)
	// deliver takes a batch's text, and returns a buffer for the next.
	deliver := func(b *batch, text []byte) (next []byte, err error) {
		if !streaming && b.ops <= 16*opsPerBatch {
			text, next = slices.Clone(text), text // so that no spare room is held
		}
		mu.Lock()
		defer mu.Unlock()
		for b.text = text; len(rest) > 0 && rest[0].text != nil; rest = rest[1:] {
			if out.pieces = append(out.pieces, rest[0].text); streaming {
				err, spare = out.flush(), append(spare, rest[0].text)
			}
		}
		if last := len(spare) - 1; last >= 0 {
			next, spare = spare[last], spare[:last]
		}
		return next, err
	}
	err := parallel.Each(w.cancel, batches, func() func(int, *batch) error {
		worker := w.fork()
		return func(_ int, b *batch) error {
			err := worker.batch(b)
			if streaming && worker.gaveUp.Load() { // it is too late for the whole file to start again
				worker = w.fork()
				worker.generic = true
				err, worker.generic = worker.batch(b), w.generic
			}
			if err == nil {
				worker.buf, err = deliver(b, worker.buf)
			} else if worker.gaveUp.Load() {
				w.gaveUp.Store(true)
			}
			return err
		}
	})
	if err != nil {
		panic(err)
	}
}

// fork returns a printer at the same place, for another goroutine.
func (w *Printer) fork() *Printer {
	worker := *w
	worker.buf, worker.output, worker.spare, worker.types, worker.entries, worker.gaveUp = nil, nil, nil, nil, nil, new(atomic.Bool)
	return &worker
}

func (w *Printer) batch(b *batch) error {
	return parallel.One(w.cancel, b, func() error {
		defer w.blame()
		w.buf = slices.Grow(w.buf[:0], b.ops*bytesPerOp)
		for op := b.first; op != b.end; op = op.Next() {
			w.Newline().op(op)
		}
		return nil
	})
}
