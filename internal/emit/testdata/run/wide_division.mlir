// LLVM cannot compile an exact sdiv of this width by a power of two.
memref.global @dividend : memref<i129> = dense<-84>

func.func @main() -> i64 {
  %global = memref.get_global @dividend : memref<i129>
  %x = memref.load %global[] : memref<i129>
  %four = arith.constant 4 : i129
  %q = arith.divsi %x, %four exact : i129
  %r = arith.trunci %q : i129 to i64
  return %r : i64 // prints: -21
}
