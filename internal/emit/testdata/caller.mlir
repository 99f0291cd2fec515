// One half of a program, which is linked with callee.mlir and with the libraries of MLIR's runner.
memref.global @shared : memref<2xi32>
memref.global "private" constant @grid : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func private @row(memref<?x3xi32>, index) -> memref<3xi32, strided<[1], offset: ?>>
func.func private @fresh(index, f32) -> (memref<*xf32>, index, memref<f32, 1>)
func.func private @swap(bf16, f16, i128) -> (i128, f16, bf16)
func.func private @inner(memref<2xmemref<?xi32>>, memref<*xf32>) -> (memref<?xi32>, index) attributes {llvm.emit_c_interface}
func.func private @first(memref<?xi32>, index) -> i32 attributes {llvm.emit_c_interface}
func.func private @rotate(complex<f32>, i8, complex<f64>, memref<complex<f32>>) -> (complex<f64>, i8, complex<f32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI32(memref<*xi32>)

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %x = arith.constant 2.5 : f32
  %r:3 = call @fresh(%c5, %x) : (index, f32) -> (memref<*xf32>, index, memref<f32, 1>)
  %m = memref.cast %r#0 : memref<*xf32> to memref<?xf32>
  %0 = memref.load %m[%c0] : memref<?xf32>
  %1 = memref.load %r#2[] : memref<f32, 1>
  vector.print %0 : f32 // prints: 2.5
  vector.print %r#1 : index // prints: 5
  vector.print %1 : f32 // prints: 2.5

  %a = arith.constant 1.5 : bf16
  %b = arith.constant -0.25 : f16
  %c = arith.constant -7 : i128
  %s:3 = call @swap(%a, %b, %c) : (bf16, f16, i128) -> (i128, f16, bf16)
  %low = arith.trunci %s#0 : i128 to i64
  vector.print %low : i64 // prints: -7
  vector.print %s#1 : f16 // prints: -0.25
  vector.print %s#2 : bf16 // prints: 1.5

  %shared = memref.get_global @shared : memref<2xi32>
  %some = memref.cast %shared : memref<2xi32> to memref<?xi32>
  %box = memref.alloca() : memref<2xmemref<?xi32>>
  memref.store %some, %box[%c1] : memref<2xmemref<?xi32>>
  %t:2 = call @inner(%box, %r#0) : (memref<2xmemref<?xi32>>, memref<*xf32>) -> (memref<?xi32>, index)
  %2 = call @first(%t#0, %c1) : (memref<?xi32>, index) -> i32
  vector.print %t#1 : index // prints: 5
  vector.print %2 : i32 // prints: 22
  memref.dealloc %m : memref<?xf32>

  %seven = arith.constant 7 : i8
  %z = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %w = complex.constant [3.0, 4.0] : complex<f64>
  %old = complex.constant [5.0 : f32, 6.0 : f32] : complex<f32>
  %cell = memref.alloca() : memref<complex<f32>>
  memref.store %old, %cell[] : memref<complex<f32>>
  %u:3 = call @rotate(%z, %seven, %w, %cell) : (complex<f32>, i8, complex<f64>, memref<complex<f32>>) -> (complex<f64>, i8, complex<f32>)
  %new = memref.load %cell[] : memref<complex<f32>>
  %3 = complex.im %u#0 : complex<f64>
  %4 = complex.im %u#2 : complex<f32>
  %5 = complex.im %new : complex<f32>
  vector.print %3 : f64 // prints: 4
  vector.print %u#1 : i8 // prints: 7
  vector.print %4 : f32 // prints: 6
  vector.print %5 : f32 // prints: 2

  %grid = memref.get_global @grid : memref<2x3xi32>
  %rows = memref.cast %grid : memref<2x3xi32> to memref<?x3xi32>
  %row = call @row(%rows, %c1) : (memref<?x3xi32>, index) -> memref<3xi32, strided<[1], offset: ?>>
  %any = memref.cast %row : memref<3xi32, strided<[1], offset: ?>> to memref<*xi32>
  // prints: Unranked Memref base@ = ADDRESS rank = 1 offset = 3 sizes = [3] strides = [1] data =
  // prints: [4,  5,  6]
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  %status = arith.constant 0 : i32
  return %status : i32
}
