package abstract

// arena hands out slices that last until it is reset, and then uses their storage again.
type arena[T any] struct {
	chunks [][]T
	// The first used elements of chunk number current are taken.
	current, used int
}

// Chunks grow, so that a small function needs little memory.
const firstChunk, largestChunk = 8, 256

func (a *arena[T]) reset() { a.current, a.used = 0, 0 }

// take returns n zero values.
func (a *arena[T]) take(n int) []T {
	for ; n > 0; a.current, a.used = a.current+1, 0 {
		if a.current == len(a.chunks) {
			a.chunks = append(a.chunks, make([]T, max(n, min(firstChunk<<min(2*a.current, 8), largestChunk))))
		}
		if free := a.chunks[a.current][a.used:]; n <= len(free) {
			a.used += n
			clear(free[:n])
			return free[:n:n]
		}
	}
	return nil
}

func (a *arena[T]) copyOf(elements []T) []T { return append(a.take(len(elements))[:0], elements...) }
