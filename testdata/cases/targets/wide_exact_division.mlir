// A 32-bit target has no library function that divides 128 bits, so the division must not be left to one.
// flags: --target i686-linux-gnu
// expect: -3
func.func @scale(%x: i127) -> i127 {
  %unit = arith.constant 134217728 : i127
  %y = arith.divsi %x, %unit exact : i127
  return %y : i127
}

func.func @main() -> i64 {
  %x = arith.constant -402653184 : i127
  %y = func.call @scale(%x) : (i127) -> i127
  %z = arith.trunci %y : i127 to i64
  return %z : i64
}
