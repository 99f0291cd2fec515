package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// IR takes about 8 bytes for each byte of its text, and folding adds 3 or 4, or twice that in one large function.
	heapPerSourceByte = 14
	leastHeap         = 56 << 20
	// Code with data is lowered and compiled to about this much, which lives to the end too. But an
	// evaluation may also fill with garbage all the room that it gets, so that has a bound.
	evalHeapPerSourceByte = 256
	mostEvalHeap          = 256 << 20
	// leastGoal is the smallest heap that any later collection waits for.
	leastGoal = 32 << 20
	// A job that has outgrown the estimate is still growing, so until its heap may pass this, it triples between collections.
	hastyGoal = 384 << 20
	// Go's first collection comes at this size, scaled by GOGC/100.
	goMinimumHeap = 4 << 20
)

// postponed keeps a persistent worker from taking the raised pace for the usual one.
var postponed bool

// postponeCollection puts off the first garbage collection until the heap has
// outgrown what the sources' IR should need, and restores the usual pace after it.
// That IR lives to the end, so collecting earlier frees nothing.
func postponeCollection(sourceBytes int64, evaluates bool) {
	if os.Getenv("GOGC") != "" || postponed {
		return
	}
	postponed = true
	heap := max(leastHeap, heapPerSourceByte*sourceBytes)
	if evaluates {
		heap = max(heap, min(evalHeapPerSourceByte*sourceBytes, mostEvalHeap))
	}
	usual := debug.SetGCPercent(int(heap / goMinimumHeap * 100))
	runtime.AddCleanup(new(*byte), setPace, usual)
}

// setPace runs after a collection. While little is live, as in most evaluations,
// the usual pace would collect every few megabytes, at a fixed cost each time.
func setPace(usual int) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size := max(live[0].Value.Uint64(), goMinimumHeap)
	percent := int(100*max(leastGoal, min(3*size, hastyGoal))/size) - 100
	if debug.SetGCPercent(max(percent, usual)); percent > usual {
		runtime.AddCleanup(new(*byte), setPace, usual)
	}
}

// sizeOf counts the bytes of a file, or of a bundle's sources.
func (a *app) sizeOf(path string) (size int64) {
	if manifest, _ := manifestOf(path); a.bundles[manifest].Bundle != nil {
		for _, source := range a.bundles[manifest].Sources {
			size += int64(len(source.Text))
		}
	} else if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	return size
}
