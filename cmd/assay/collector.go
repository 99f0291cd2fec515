package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// IR takes about 8 bytes for each byte of its text, and folding adds 2 or 3.
	heapPerSourceByte = 12
	leastHeap         = 32 << 20
	// Go's first collection comes at this size, scaled by GOGC/100.
	goMinimumHeap = 4 << 20
)

// postponeCollection puts off the first garbage collection until the heap has
// outgrown what the file's IR should need, and restores the usual pace after it.
// That IR lives to the end, so collecting earlier frees nothing.
func postponeCollection(file string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	heap := int64(leastHeap)
	if info, err := os.Stat(file); err == nil {
		heap = max(heap, heapPerSourceByte*info.Size())
	}
	usual := debug.SetGCPercent(int(heap / goMinimumHeap * 100))
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
