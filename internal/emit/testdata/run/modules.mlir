// Each module has symbols of its own.
memref.global "private" @g : memref<i32> = dense<1>
func.func private @get() -> i32 {
  %g = memref.get_global @g : memref<i32>
  %x = memref.load %g[] : memref<i32>
  return %x : i32
}
module @inner {
  memref.global @g : memref<i64> = dense<2>
  func.func @get() -> memref<i64> attributes {llvm.emit_c_interface} {
    %g = memref.get_global @g : memref<i64>
    return %g : memref<i64>
  }
  module {
    func.func private @abs(i32) -> i32
    func.func @get(%x: i32) -> i32 attributes {llvm.emit_c_interface} {
      %y = call @abs(%x) : (i32) -> i32
      return %y : i32
    }
    func.func @main(%x: i32) -> i32 {
      %y = call @get(%x) : (i32) -> i32
      return %y : i32
    }
  }
}
func.func @main() -> i32 {
  %x = call @get() : () -> i32
  return %x : i32 // prints: 1
}
// -----
// A sparse global is zero except where it says. The first of two values for one place counts.
memref.global constant @table : memref<2x3xi24> = sparse<[[1, 1], [0, 0], [1, 1], [0, 1]], [-5, 7, 9, 8]>
memref.global @last : memref<1000000xf32> = sparse<999999, 2.5>
memref.global @none : memref<2xi1> = sparse<>
func.func @main() -> (f32, f32, i1) {
  %table = memref.get_global @table : memref<2x3xi24>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c2 step %c1 {
    scf.for %j = %c0 to %c3 step %c1 {
      %x = memref.load %table[%i, %j] : memref<2x3xi24>
      vector.print %x : i24 punctuation <comma>
    }
  }
  vector.print str "end\n" // prints: 7, 8, 0, 0, -5, 0, end
  %last = memref.get_global @last : memref<1000000xf32>
  %end = arith.constant 999999 : index
  %a = memref.load %last[%end] : memref<1000000xf32> // prints: 2.5
  %b = memref.load %last[%c1] : memref<1000000xf32> // prints: 0
  %none = memref.get_global @none : memref<2xi1>
  %c = memref.load %none[%c1] : memref<2xi1> // prints: 0
  return %a, %b, %c : f32, f32, i1
}
// -----
// Scaling works for narrow results, and for a scale of any type, of which only the exponent counts.
func.func @main() {
  %x = arith.constant 1.5 : f4E2M1FN
  %y = arith.constant 24.0 : f8E4M3FN
  %scale = arith.constant 8.0 : f8E5M2
  %up = arith.scaling_extf %x, %scale : f4E2M1FN, f8E5M2 to f8E4M3FN
  %wide = arith.scaling_extf %x, %scale : f4E2M1FN, f8E5M2 to f32
  %down = arith.scaling_truncf %y, %scale : f8E4M3FN, f8E5M2 to f4E2M1FN
  vector.print %up : f8E4M3FN // prints: 12
  vector.print %wide : f32 // prints: 12
  vector.print %down : f4E2M1FN // prints: 3
  return
}
