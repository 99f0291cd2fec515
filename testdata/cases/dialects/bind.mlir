// expect: 0 25 -1 6 0 25
// A name is computed only where it is used, so it cannot fault in a branch that is not taken.
irdl.dialect @my {
  irdl.operation @ratio attributes {
    assay.semantics = {
      r = "cel.bind(q, a / b, cel.bind(same, q + 0, b == 0 ? 0 : b < 0 ? -same : same))",
      s = "cel.bind(safe, require(b != 0, 'zero', b), cel.bind(two, shl(1, 1), b != 0 && safe > two ? safe + two : -1))"
    }
  } {
    %t = irdl.is i32
    irdl.operands(a: %t, b: %t)
    irdl.results(r: %t, s: %t)
  }
}

func.func @ratio(%b: i32) -> i32 {
  %a = arith.constant 100 : i32
  %r, %s = "my.ratio"(%a, %b) : (i32, i32) -> (i32, i32)
  return %r : i32
}

func.func @main() -> (i32, i32, i32, i32, i32, i32) {
  %zero = arith.constant 0 : i32
  %four = arith.constant 4 : i32
  %negative = arith.constant -4 : i32
  %a = arith.constant 100 : i32
  %r0, %s0 = "my.ratio"(%a, %zero) : (i32, i32) -> (i32, i32)
  %r4, %s4 = "my.ratio"(%a, %four) : (i32, i32) -> (i32, i32)
  %c0 = call @ratio(%zero) : (i32) -> i32
  %c4 = call @ratio(%negative) : (i32) -> i32
  return %r0, %r4, %s0, %s4, %c0, %c4 : i32, i32, i32, i32, i32, i32
}
