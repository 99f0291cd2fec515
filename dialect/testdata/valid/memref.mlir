module {
  memref.global "private" constant @table : memref<2xi8> = dense<[1, 2]> {alignment = 8 : i64}
  memref.global @scratch : memref<f32> = uninitialized
  memref.global @outside : memref<4xf32>
  func.func @access(%i: index, %x: f32, %tag: memref<1xi32>) {
    %table = memref.get_global @table : memref<2xi8>
    %m = memref.alloc(%i) {alignment = 64 : i64} : memref<?xf32>
    %shifted = memref.alloca()[%i] : memref<4xf32, strided<[1], offset: ?>>
    %y = memref.load %m[%i] {nontemporal = true} : memref<?xf32>
    memref.prefetch %m[%i], write, locality<2>, instr : memref<?xf32>
    %a = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<?xf32>) -> f32
    %b = memref.generic_atomic_rmw %m[%i] : memref<?xf32> {
    ^body(%old: f32):
      memref.atomic_yield %old : f32
    } {my.note}
    memref.dma_start %m[%i], %m[%i], %i, %tag[%i], %i, %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
    "memref.dma_start"(%m, %i, %m, %i, %i, %tag, %i) {my.note} : (memref<?xf32>, index, memref<?xf32>, index, index, memref<1xi32>, index) -> ()
    memref.dma_wait %tag[%i], %i : memref<1xi32>
    %c = memref.alloca_scope -> (f32) {
      memref.alloca_scope.return %x : f32
    }
    memref.alloca_scope {
    }
    %moved = memref.realloc %m(%i) : memref<?xf32> to memref<?xf32>
    memref.dealloc %moved : memref<?xf32>
    return
  }
  func.func @views(%i: index, %m: memref<4x6xf32>, %bytes: memref<64xi8>, %shape: memref<?xi32>) {
    %row = memref.subview %m[%i, 0] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
    %cast = memref.reinterpret_cast %m to offset: [1], sizes: [%i], strides: [2] : memref<4x6xf32> to memref<?xf32, strided<[2], offset: 1>>
    %turned = memref.transpose %m (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
    %split = memref.expand_shape %cast [[0, 1]] output_shape [%i, 2] : memref<?xf32, strided<[2], offset: 1>> into memref<?x2xf32, strided<[4, 2], offset: 1>>
    %flat = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    %words = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xi32>
    %any = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<?xi32>) -> memref<*xf32>
    %far = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 1>
    %one, %other = memref.distinct_objects %m, %bytes : memref<4x6xf32>, memref<64xi8>
    %base, %offset, %size, %stride = memref.extract_strided_metadata %flat : memref<24xf32> -> memref<f32>, index, index, index
    %address = memref.extract_aligned_pointer_as_index %m : memref<4x6xf32> -> index
    return
  }
}
