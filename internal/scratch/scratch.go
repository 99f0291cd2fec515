// Package scratch sizes the slices that a pass carries from one function to the next.
package scratch

import "slices"

// Zeroed returns n zero values, in the storage of s if they fit.
func Zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Extended returns s with at least n values, the new ones zero.
func Extended[T any](s []T, n int) []T {
	if n <= len(s) {
		return s
	}
	return append(s, make([]T, n-len(s))...)
}

// Push appends to a list that may grow long. It doubles the storage, where append would add a quarter.
func Push[T any](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+8)
	}
	return append(list, item)
}
