func.func @counts(%a: i32) {
  "arith.addi"(%a) : (i32) -> i32 // error: invalid-op has 1 operand, but needs 2
  "arith.addi"(%a, %a) : (i32, i32) -> () // error: invalid-op has 0 results, but needs 1
  "vector.print"(%a, %a) : (i32, i32) -> () // error: invalid-op needs at most 1
  "scf.for"(%a) : (i32) -> () // error: invalid-op needs at least 3
  "arith.addi"(%a, %a) ({}) : (i32, i32) -> i32 // error: invalid-op has 1 region, but needs none
  "cf.br"() : () -> () // error: invalid-op has 0 successors, but needs 1
^next:
  "func.return"()[^next] : () -> () // error: invalid-op has 1 successor, but needs none
}
// -----
func.func @types(%a: i32, %f: f32) {
  "arith.addi"(%f, %f) : (f32, f32) -> f32 // error: type-mismatch operand 0 of arith.addi is f32
  "arith.addi"(%a, %a) : (i32, i32) -> i64 // error: type-mismatch must be i32, like operand 0
  "arith.cmpi"(%a, %a) <{predicate = 0}> : (i32, i32) -> vector<2xi1> // error: type-mismatch must be i1
  "arith.constant"() <{value = 1 : i32}> : () -> i64 // error: type-mismatch
  return
}
// -----
func.func @properties(%c: i1) {
  "cf.assert"(%c) : (i1) -> () // error: invalid-attribute lacks its property "msg"
  "cf.assert"(%c) <{msg = 1}> : (i1) -> () // error: invalid-attribute must be a string
  return
}
// -----
func.func @segments(%c: i1) {
  "cf.cond_br"(%c)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 1, 0>}> : (i1) -> () // error: invalid-op add up to 2
^a:
  "cf.cond_br"(%c)[^b, ^b] <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i1) -> () // error: invalid-op 0 operands for "condition"
^b:
  "cf.cond_br"(%c)[^a, ^a] <{operandSegmentSizes = array<i32: 1, 1, -1>}> : (i1) -> () // error: invalid-op -1 operands
}
// -----
func.func @groups(%c: i1) {
  "cf.switch"(%c)[^a] <{case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> () // error: invalid-op add up to 1
^a:
  "cf.switch"(%c)[^a] <{case_operand_segments = array<i32: 1, -1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> () // error: invalid-attribute negative
^b:
  "cf.switch"(%c)[^a, ^b] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> () // error: invalid-op one for each of 1 successor
}
// -----
func.func @regions(%c: i1) {
  "scf.if"(%c) ({}, {}) : (i1) -> () // error: invalid-op needs a block
  "scf.if"(%c) ({^a(%x: i1): scf.yield}, {}) : (i1) -> () // error: invalid-op takes none
  "scf.if"(%c) ({^a:}, {}) : (i1) -> () // error: terminator empty block
  "scf.if"(%c) ({
    cf.assert %c, "" // error: terminator add a scf.yield
  }, {}) : (i1) -> ()
  scf.if %c {
    func.return // error: terminator must end in scf.yield
  }
  return
}
// -----
func.func @parent() {
  scf.yield // error: invalid-op belongs directly in
}
// -----
// A malformed function gives one error: none at its return, and none at its callers.
"func.func"() <{sym_name = "untyped"}> ({ // error: invalid-attribute "function_type"
  func.return
}) : () -> ()
func.func @caller() {
  call @untyped() : () -> ()
  return
}
// -----
func.func @independent_mistakes(%n: index, %f: f32) -> i32 {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %n) -> index { // error: type-mismatch
    func.call @missing() : () -> () // error: undefined-name
    scf.yield %f : f32
  }
  return %f : f32 // error: type-mismatch
}
func.func @declared() // error: invalid-symbol
// -----
func.func private @misspelt() attributes {assay.efects = []} // error: invalid-attribute no attribute "assay.efects"
