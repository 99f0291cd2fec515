irdl.dialect @d {
  irdl.type @pair {
    %t = irdl.any
    %u = irdl.any
    irdl.parameters(first: %t, second: %u)
  }
  irdl.type @"!token"
  irdl.operation @same {
    %i = irdl.base "!builtin.integer"
    %f = irdl.is f32
    %t = irdl.any_of(%i, %f)
    %p = irdl.parametric @d::@pair<%t, %t>
    irdl.operands(a: %t, b: optional %p)
    irdl.results(r: %t)
  }
  irdl.operation @runs {
    %t = irdl.any
    irdl.operands(a: variadic %t, b: variadic %t)
  }
  irdl.operation @scope attributes {assay.traits = ["no-terminator"], assay.format = "$label attr-dict-with-keyword $body"} {
    %i = irdl.is i7
    %s = irdl.base "#builtin.string"
    %r = irdl.region(%i) with size 1
    irdl.attributes {"label" = %s}
    irdl.regions(body: %r)
  }
  irdl.operation @narrow attributes {
    assay.parents = ["func.func"],
    assay.constraints = [{check = "r.type.width < x.type.width", message = "it must lose bits"}, "by >= 0", "x.type.shape[by] > 0 || by == 0"],
    assay.semantics = {r = "trunc(lshr(x, by))"}
  } {
    %t = irdl.any
    %u = irdl.any
    %n = irdl.any
    irdl.attributes {"by" = %n}
    irdl.operands(x: %t)
    irdl.results(r: %u)
  }
  irdl.operation @add attributes {assay.semantics = {r = "a + b + 200"}} {
    %t = irdl.any
    %u = irdl.any
    irdl.operands(a: %t, b: %u)
    irdl.results(r: %t)
  }
  irdl.operation @swaps attributes {assay.traits = ["commutative"]} {
    %t = irdl.any
    %u = irdl.any
    irdl.operands(a: %t, b: %u)
  }
  irdl.operation @absent attributes {assay.function = @nowhere}
  irdl.operation @unfit attributes {assay.function = @f}
}

func.func @f(%i: i32, %n: i4, %x: f64, %p: !d.pair<i32, i8>, %v: vector<2xi8>, %t: !d.token<any text>) {
  "d.same"(%i) : (i32) -> i32
  "d.same"(%x) : (f64) -> f64 // error: type-mismatch a !builtin.integer or f32
  "d.same"(%i) : (i32) -> f32 // error: type-mismatch i32
  "d.same"(%i, %p) : (i32, !d.pair<i32, i8>) -> i32 // error: type-mismatch i32 in place of i8
  "d.same"() : () -> i32 // error: invalid-op operands
  "d.runs"(%i, %i) {operandSegmentSizes = array<i32: 1, 0>} : (i32, i32) -> () // error: invalid-op add up
  d.scope "fine" { ^entry(%a: i7): }
  d.scope "wrong" {
  ^entry(%a: i8): // error: type-mismatch must be i7
  }
  d.scope "inner" {
  ^entry(%a: i7):
    "d.narrow"(%i) {by = 0} : (i32) -> i8 // error: invalid-op belongs directly in func.func
  }
  "d.narrow"(%i) {by = 0} : (i32) -> i8
  "d.narrow"(%i) {by = 0} : (i32) -> i64 // error: invalid-op it must lose bits
  "d.narrow"(%i) {by = -1} : (i32) -> i8 // error: invalid-op by >= 0 is false
  "d.narrow"(%i) {by = 1} : (i32) -> i8 // error: invalid-op cannot be evaluated
  "d.narrow"(%i) : (i32) -> i8 // error: invalid-attribute lacks
  "d.add"(%v, %v) : (vector<2xi8>, vector<2xi8>) -> vector<2xi8>
  "d.add"(%i, %n) : (i32, i4) -> i32 // error: type-mismatch is i4, but must be i32
  "d.add"(%n, %n) : (i4, i4) -> i4 // error: type-mismatch 200, which does not fit in i4
  "d.swaps"(%i, %n) : (i32, i4) -> () // error: type-mismatch one type
  "d.absent"() : () -> () // error: invalid-symbol no such function
  "d.unfit"() : () -> () // error: type-mismatch needs a function of type () -> ()
  return
}
