package memref

import "github.com/assay/assay/ir"

// BypassCast points a use at the source of a memref.cast that only forgets static facts, and reports whether it did.
func BypassCast(use *ir.Use) bool { return bypassCast(use) }

// Combiner returns the arith op that one of the AtomicKinds applies, or nil for "assign".
func Combiner(kind uint64) *ir.OpDef { return combiners[kind] }
