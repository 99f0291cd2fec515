// Complex elements lie in memory as pairs, in globals, in copies and in tables made at compile time.
// expect: 4 -2 8 0.5 -3 2 1082130432 131071
memref.global "private" constant @list : memref<2xcomplex<f32>> = dense<[(1.0, 2.0), (3.0, 4.0)]>
memref.global "private" @splat : memref<100xcomplex<bf16>> = dense<(0.0, -2.0)>
memref.global "private" @padded : memref<100xcomplex<f80>> = dense<(7.0, 8.0)>

func.func @main() -> (f32, bf16, f80, f64, f16, f16, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c99 = arith.constant 99 : index
  %list = memref.get_global @list : memref<2xcomplex<f32>>
  %splat = memref.get_global @splat : memref<100xcomplex<bf16>>
  %padded = memref.get_global @padded : memref<100xcomplex<f80>>
  %bytes = memref.alloc() : memref<16xi8>
  %copy = memref.view %bytes[%c0][] : memref<16xi8> to memref<2xcomplex<f32>>
  %words = memref.view %bytes[%c0][] : memref<16xi8> to memref<4xi32>
  memref.copy %list, %copy : memref<2xcomplex<f32>> to memref<2xcomplex<f32>>
  %a = memref.load %copy[%c1] : memref<2xcomplex<f32>>
  memref.store %a, %copy[%c0] : memref<2xcomplex<f32>>
  %word = memref.load %words[%c1] : memref<4xi32>
  memref.dealloc %bytes : memref<16xi8>
  %b = memref.load %splat[%c99] : memref<100xcomplex<bf16>>
  %c = memref.load %padded[%c99] : memref<100xcomplex<f80>>
  %d, %table = comptime.eval -> (complex<f64>, memref<2xcomplex<f16>, strided<[2]>>) {
    %quarter = complex.constant [-0.25, 0.0] : complex<f64>
    %root = complex.sqrt %quarter : complex<f64>
    %m = memref.alloc() : memref<2xcomplex<f16>, strided<[2]>>
    %x = complex.constant [3.0 : f16, -2.0 : f16] : complex<f16>
    %y = complex.neg %x : complex<f16>
    memref.store %x, %m[%c0] : memref<2xcomplex<f16>, strided<[2]>>
    memref.store %y, %m[%c1] : memref<2xcomplex<f16>, strided<[2]>>
    comptime.yield %root, %m : complex<f64>, memref<2xcomplex<f16>, strided<[2]>>
  }
  %e = memref.load %table[%c1] : memref<2xcomplex<f16>, strided<[2]>>
  %whole = complex.constant [-1 : si16, 1 : si16] : complex<si16>
  %packed = complex.bitcast %whole : complex<si16> to ui32
  %halves = complex.bitcast %packed : ui32 to complex<f16>
  %bits = complex.bitcast %halves : complex<f16> to i32
  %0 = complex.im %a : complex<f32>
  %1 = complex.im %b : complex<bf16>
  %2 = complex.im %c : complex<f80>
  %3 = complex.im %d : complex<f64>
  %4 = complex.re %e : complex<f16>
  %5 = complex.im %e : complex<f16>
  return %0, %1, %2, %3, %4, %5, %word, %bits : f32, bf16, f80, f64, f16, f16, i32, i32
}
