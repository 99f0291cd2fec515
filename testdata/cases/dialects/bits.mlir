// expect: 3 -128 127 -56 0 4 0 -2 1 24 1 49152 7 5 1.5 3
// fold-removes: bits.rotl bits.sat_add bits.safe_div bits.shift bits.divmod bits.width_of bits.qmul bits.lerp bits.seven
irdl.dialect @bits {
  irdl.operation @rotl attributes {
    assay.format = "$x `by` $amount attr-dict `:` type($x)",
    assay.semantics = {r = "rotl(x, amount)"}
  } {
    %t = irdl.base "!builtin.integer"
    %n = irdl.base "#builtin.integer"
    irdl.attributes {"amount" = %n}
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @sat_add attributes {
    assay.traits = ["commutative"],
    assay.format = "$a `,` $b attr-dict `:` type($r)",
    assay.semantics = {r = "cel.bind(top, shl(1, width(a) - 1), trunc(max(-top, min(top - 1, sext(a, width(a) + 1) + sext(b)))))"}
  } {
    %t = irdl.base "!builtin.integer"
    irdl.operands(a: %t, b: %t)
    irdl.results(r: %t)
  }
  irdl.operation @safe_div attributes {assay.semantics = {r = "b != 0 && (b == 1 || a / b != 99) ? a / b : 0"}} {
    %t = irdl.any
    irdl.operands(a: %t, b: %t)
    irdl.results(r: %t)
  }
  irdl.operation @shift attributes {assay.semantics = {r = "uge(n, width(x)) ? 0 : shl(x, n)"}} {
    %t = irdl.any
    irdl.operands(x: %t, n: %t)
    irdl.results(r: %t)
  }
  irdl.operation @divmod attributes {assay.semantics = {q = "a / b", r = "a % b"}} {
    %t = irdl.is index
    irdl.operands(a: %t, b: %t)
    irdl.results(q: %t, r: %t)
  }
  irdl.operation @width_of attributes {assay.semantics = {r = "width(x)", wide = "!(width(x) < 16)"}} {
    %t = irdl.any
    %i32 = irdl.is i32
    %flag = irdl.is i1
    irdl.operands(x: %t)
    irdl.results(r: %i32, wide: %flag)
  }
  irdl.operation @qmul attributes {assay.semantics = {r = "trunc(ashr(sext(a, 64) * sext(b), 16))"}} {
    %t = irdl.is i32
    irdl.operands(a: %t, b: %t)
    irdl.results(r: %t)
  }
  irdl.operation @seven attributes {assay.semantics = {r = "7"}} {
    %t = irdl.any
    irdl.results(r: %t)
  }
  irdl.operation @lerp attributes {assay.semantics = {r = "fma(b - a, fpcast(t), a)", whole = "fptosi(2 * a + 1.0)"}} {
    %t = irdl.is f32
    %f = irdl.base "#builtin.float"
    %n = irdl.is index
    irdl.attributes {"t" = %f}
    irdl.operands(a: %t, b: %t)
    irdl.results(r: %t, whole: %n)
  }
}

func.func @main() -> (i8, i8, i8, i8, i8, i8, i8, index, index, i32, i32, i32, i24, i32, f32, index) {
  %zero = arith.constant 0 : i8
  %low = arith.constant -127 : i8
  %hundred = arith.constant 100 : i8
  %c25 = arith.constant 25 : i8
  %c3 = arith.constant 3 : i8
  %rotated = bits.rotl %low by 9 : i64 : i8
  %least = bits.sat_add %low, %low : i8
  %most = bits.sat_add %hundred, %hundred : i8
  %wrapped = "bits.shift"(%c25, %c3) : (i8, i8) -> i8
  %gone = "bits.shift"(%c25, %hundred) : (i8, i8) -> i8
  %four = "bits.safe_div"(%hundred, %c25) : (i8, i8) -> i8
  %none = "bits.safe_div"(%hundred, %zero) : (i8, i8) -> i8
  %a = arith.constant 7 : index
  %b = arith.constant -3 : index
  %q, %r = "bits.divmod"(%a, %b) : (index, index) -> (index, index)
  %seven = "bits.seven"() : () -> i24
  %width, %wide = "bits.width_of"(%seven) : (i24) -> (i32, i1)
  %flag = arith.extui %wide : i1 to i32
  %half = arith.constant 32768 : i32
  %more = arith.constant 98304 : i32
  %product = "bits.qmul"(%half, %more) : (i32, i32) -> i32
  %five = comptime.eval -> i32 {
    %two = arith.constant 2 : i32
    %three = arith.constant 3 : i32
    %sum = bits.sat_add %two, %three : i32
    comptime.yield %sum : i32
  }
  %one = arith.constant 1.0 : f32
  %three = arith.constant 3.0 : f32
  %between, %whole = "bits.lerp"(%one, %three) {t = 0.25} : (f32, f32) -> (f32, index)
  return %rotated, %least, %most, %wrapped, %gone, %four, %none, %q, %r, %width, %flag, %product, %seven, %five, %between, %whole
    : i8, i8, i8, i8, i8, i8, i8, index, index, i32, i32, i32, i24, i32, f32, index
}
