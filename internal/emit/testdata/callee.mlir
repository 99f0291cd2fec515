// One half of a program, which is linked with caller.mlir.
memref.global @shared : memref<2xi32> = dense<[11, 22]>

func.func @row(%m: memref<?x3xi32>, %i: index) -> memref<3xi32, strided<[1], offset: ?>> {
  %r = memref.subview %m[%i, 0] [1, 3] [1, 1] : memref<?x3xi32> to memref<3xi32, strided<[1], offset: ?>>
  return %r : memref<3xi32, strided<[1], offset: ?>>
}

func.func @fresh(%n: index, %x: f32) -> (memref<*xf32>, index, memref<f32, 1>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  memref.store %x, %m[%c0] : memref<?xf32>
  %u = memref.cast %m : memref<?xf32> to memref<*xf32>
  %cell = memref.alloc() : memref<f32, 1>
  memref.store %x, %cell[] : memref<f32, 1>
  return %u, %n, %cell : memref<*xf32>, index, memref<f32, 1>
}

func.func @swap(%a: bf16, %b: f16, %c: i128) -> (i128, f16, bf16) {
  return %c, %b, %a : i128, f16, bf16
}

func.func @inner(%box: memref<2xmemref<?xi32>>, %u: memref<*xf32>) -> (memref<?xi32>, index) attributes {llvm.emit_c_interface} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.load %box[%c1] : memref<2xmemref<?xi32>>
  %n = memref.dim %u, %c0 : memref<*xf32>
  return %m, %n : memref<?xi32>, index
}

func.func @first(%m: memref<?xi32>, %i: index) -> i32 attributes {llvm.emit_c_interface} {
  %x = memref.load %m[%i] : memref<?xi32>
  return %x : i32
}

func.func @rotate(%z: complex<f32>, %n: i8, %w: complex<f64>, %m: memref<complex<f32>>) -> (complex<f64>, i8, complex<f32>) attributes {llvm.emit_c_interface} {
  %held = memref.load %m[] : memref<complex<f32>>
  memref.store %z, %m[] : memref<complex<f32>>
  return %w, %n, %held : complex<f64>, i8, complex<f32>
}
