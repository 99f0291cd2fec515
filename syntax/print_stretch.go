package syntax

import (
	"slices"
	"sync"

	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// longBody is the number of ops from which a function is worth printing on several cores.
const longBody = 8 * opsPerBatch

// A stretch is the ops of one region from first up to end, which may lie in a later block.
type stretch struct {
	first, end *ir.Op
	text       []byte
}

func (s *stretch) Describe() string { return s.first.Parent().Describe() }

// stretchesOf divides the body of a large function. It returns nil for any other region.
func stretchesOf(r *ir.Region) (stretches []*stretch) {
	if owner := r.Owner(); !owner.Has(ir.IsolatedFromAbove) || owner.Has(ir.SymbolTable) || r.Unit().NumOps() < longBody {
		return nil
	}
	left := 0
	for block := range r.Blocks() {
		if block.First() == nil {
			return nil // no op would bring its label
		}
		for op := range block.Ops() {
			if left--; left < 0 {
				if len(stretches) > 0 {
					stretches[len(stretches)-1].end = op
				}
				stretches, left = append(stretches, &stretch{first: op}), opsPerBatch
			}
		}
	}
	return stretches
}

// stretches writes the ops of a region but omit, with the labels of all blocks after the entry.
func (w *Printer) stretches(all []*stretch, omit *ir.Op) {
	var mu sync.Mutex
	rest, model := all, w.fork()
	err := parallel.Each(w.cancel, all, func() func(int, *stretch) error {
		worker := model.fork()
		worker.gaveUp = w.gaveUp
		return func(_ int, s *stretch) error {
			worker.buf = slices.Grow(worker.buf[:0], 2*opsPerBatch*bytesPerOp)
			worker.stretch(s, omit)
			mu.Lock()
			defer mu.Unlock()
			for s.text, worker.buf = worker.buf, nil; len(rest) > 0 && rest[0].text != nil; rest = rest[1:] {
				w.buf, worker.buf = append(w.buf, rest[0].text...), rest[0].text
			}
			return nil
		}
	})
	if err != nil {
		panic(err)
	}
}

func (w *Printer) stretch(s *stretch, omit *ir.Op) {
	defer w.blame()
	for op := s.first; op != s.end; {
		block := op.Block()
		if op == block.First() && block.Prev() != nil {
			w.Newline().label(block)
		}
		if op != omit {
			w.Indent(1).Newline().op(op)
			w.Indent(-1)
		}
		if op = op.Next(); op == nil && block.Next() != nil {
			op = block.Next().First()
		}
	}
}
