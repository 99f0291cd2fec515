// Package fuzz tests MLIR tools on generated programs, with Assay's evaluator as the oracle.
//
// A [Campaign] holds programs to Assay's properties, and shrinks each that breaks one.
// Give it a registry to test your dialect, a [Transformation] to test your pass, or a
// command to test any other tool.
//
// For properties of your own, [Programs], [Mistakes], [Types] and [Attrs] are
// generators for pgregory.net/rapid.
package fuzz
