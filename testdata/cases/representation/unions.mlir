// The arms of an enum overlap, whatever their sizes and kinds.
// expect: 6 -5 1 77 9
!value = !data.enum<"Value", Bytes(i8, i16, i1), Long(i64), Real(f32, f64), Wide(i128), Call((i64) -> i64), Nothing>

func.func private @negate(%x: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %r = arith.subi %zero, %x : i64
  return %r : i64
}

func.func private @number(%value: !value) -> i64 {
  %slot = mem.slot !value
  mem.store %value, %slot : !value
  %loaded = mem.load %slot : !value
  %r = data.match %loaded : !value -> i64
  case Bytes(%a, %b, %c) {
    %x = arith.extsi %a : i8 to i64
    %y = arith.extsi %b : i16 to i64
    %z = arith.extui %c : i1 to i64
    %s = arith.addi %x, %y : i64
    %t = arith.addi %s, %z : i64
    data.yield %t : i64
  }
  case Long(%n) {
    data.yield %n : i64
  }
  case Real(%a, %b) {
    %x = arith.extf %a : f32 to f64
    %s = arith.addf %x, %b : f64
    %n = arith.fptosi %s : f64 to i64
    data.yield %n : i64
  }
  case Wide(%n) {
    %c70 = arith.constant 70 : i128
    %high = arith.shrui %n, %c70 : i128
    %low = arith.trunci %high : i128 to i64
    data.yield %low : i64
  }
  case Call(%f) {
    %x = arith.constant -9 : i64
    %y = func.call_indirect %f(%x) : (i64) -> i64
    data.yield %y : i64
  }
  case Nothing {
    %zero = arith.constant 0 : i64
    data.yield %zero : i64
  }
  return %r : i64
}

func.func @main() -> (i64, i64, i64, i64, i64) {
  %a = arith.constant -3 : i8
  %b = arith.constant 8 : i16
  %true = arith.constant true
  %n = arith.constant -5 : i64
  %x = arith.constant -1.5 : f32
  %y = arith.constant 2.5 : f64
  %wide = arith.constant 0x13400000000000000001 : i128
  %f = func.constant @negate : (i64) -> i64
  %v0 = data.variant Bytes(%a, %b, %true) : !value
  %v1 = data.variant Long(%n) : !value
  %v2 = data.variant Real(%x, %y) : !value
  %v3 = data.variant Wide(%wide) : !value
  %v4 = data.variant Call(%f) : !value
  %r0 = func.call @number(%v0) : (!value) -> i64
  %r1 = func.call @number(%v1) : (!value) -> i64
  %r2 = func.call @number(%v2) : (!value) -> i64
  %r3 = func.call @number(%v3) : (!value) -> i64
  %r4 = func.call @number(%v4) : (!value) -> i64
  return %r0, %r1, %r2, %r3, %r4 : i64, i64, i64, i64, i64
}
