//go:build unix

package main

import "testing"

func TestBothSidesFoldTheTinyCases(t *testing.T) {
	f, err := newCELFolder()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range tinyCases {
		if err := c.check(f); err != nil {
			t.Error(err)
		}
	}
}

func BenchmarkTinyFold(b *testing.B) {
	for _, c := range tinyCases {
		b.Run(c.title, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := c.foldMLIR(); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
