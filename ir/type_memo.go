package ir

// A TypeMemo keeps one fact about each type that it is asked about, on the type itself.
// Types share their parts, so work that follows the parts needs one to stay linear.
// Declare it as a variable of its package; memos are compared by address.
type TypeMemo[T any] struct{ _ byte }

type memoEntry struct {
	memo, fact any
	next       *memoEntry
}

// Of returns what compute gives for t, which must depend on nothing else. Goroutines
// that ask at once may each compute it. compute gets the context that made t.
func (m *TypeMemo[T]) Of(t *DialectType, compute func(*Context, *DialectType) T) T {
	for entry := t.memos.Load(); entry != nil; entry = entry.next {
		if memo, _ := entry.memo.(*TypeMemo[T]); memo == m {
			return *entry.fact.(*T)
		}
	}
	fact := compute(t.context, t)
	entry := &memoEntry{memo: m, fact: &fact}
	for {
		if entry.next = t.memos.Load(); t.memos.CompareAndSwap(entry.next, entry) {
			return fact
		}
	}
}
