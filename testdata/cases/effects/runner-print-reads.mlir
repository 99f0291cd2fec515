// Printing a function's own memory is only I/O. Printing an argument reads it too.
func.func private @printMemrefF32(memref<*xf32>)

func.func @own(%x: f32) attributes {assay.effects = ["io"]} {
  %m = memref.alloca() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %u = memref.cast %m : memref<f32> to memref<*xf32>
  call @printMemrefF32(%u) : (memref<*xf32>) -> ()
  return
}

func.func @given(%u: memref<*xf32>) attributes {assay.effects = ["io"]} {
  call @printMemrefF32(%u) : (memref<*xf32>) -> () // error: effect-violation
  return
}
