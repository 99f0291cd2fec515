// i686's libgcc converts no integer above 64 bits. 2^100 + 1 is exact in f128, and rounds to 2^100 in the others.
// flags: --target i686-linux-gnu
// expect: 0 0 -1
memref.global @input : memref<i128> = dense<-1267650600228229401496703205377>

func.func @main() -> (i64, i64, i64) {
  %input = memref.get_global @input : memref<i128>
  %x = memref.load %input[] : memref<i128>
  %double = arith.sitofp %x : i128 to f64
  %extended = arith.sitofp %x : i128 to f80
  %quad = arith.sitofp %x : i128 to f128
  %a = arith.fptosi %double : f64 to i128
  %b = arith.fptosi %extended : f80 to i128
  %c = arith.fptosi %quad : f128 to i128
  %d = arith.trunci %a : i128 to i64
  %e = arith.trunci %b : i128 to i64
  %f = arith.trunci %c : i128 to i64
  return %d, %e, %f : i64, i64, i64
}
