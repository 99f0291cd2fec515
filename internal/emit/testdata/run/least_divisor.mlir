// At -O0, LLVM makes a shift of an exact sdiv by this constant.
func.func @main() -> i64 {
  %least = arith.constant -9223372036854775808 : i64
  %q = arith.divsi %least, %least exact : i64
  return %q : i64 // prints: 1
}
