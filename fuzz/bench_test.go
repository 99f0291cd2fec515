package fuzz_test

import (
	"testing"

	"github.com/assay/assay/fuzz"
)

// BenchmarkCampaign generates one program of about 100 ops, and checks every property but the native ones.
func BenchmarkCampaign(b *testing.B) {
	b.ReportAllocs()
	if _, err := (fuzz.Campaign{Count: b.N, MaxFailures: b.N}).Run(b.Context()); err != nil {
		b.Fatal(err)
	}
}
