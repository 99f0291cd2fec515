module {
  func.func @elements(%x: f32, %n: index, %u: tensor<*xf32>) -> (f32, index, index) {
    %empty = tensor.empty(%n) : tensor<?x4xf32>
    %splat = tensor.splat %x[%n] : tensor<2x?xf32>
    %scalar = tensor.splat %x {note} : tensor<f32>
    %listed = tensor.from_elements %x, %x : tensor<2x1xf32>
    %none = tensor.from_elements : tensor<0xf32>
    %generated = tensor.generate %n {
    ^bb0(%i: index, %j: index):
      tensor.yield %i : index
    } : tensor<3x?xindex>
    %written = tensor.insert %x into %empty[%n, %n] : tensor<?x4xf32>
    %read = tensor.extract %scalar[] : tensor<f32>
    %size = tensor.dim {note} %u, %n : tensor<*xf32>
    %rank = tensor.rank %u : tensor<*xf32>
    return %read, %size, %rank : f32, index, index
  }
  func.func @shapes(%t: tensor<?x6xf32>, %n: index, %shape: tensor<3xi32>, %any: tensor<?xindex>, %one: tensor<f32>) {
    %cast = tensor.cast %t : tensor<?x6xf32> to tensor<4x?xf32>
    %bits = tensor.bitcast %t : tensor<?x6xf32> to tensor<4x6xui32>
    %ranked = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<3xi32>) -> tensor<?x?x2xf32>
    %unranked = tensor.reshape %t(%any) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
    %fine = tensor.expand_shape %t [[0, 1], [2, 3]] output_shape [%n, 2, 2, 3] : tensor<?x6xf32> into tensor<?x2x2x3xf32>
    %coarse = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
    %units = tensor.expand_shape %one [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
    return
  }
  func.func @slices(%t: tensor<8x?xf32>, %n: index, %x: f32) -> tensor<8x?xf32> {
    %row = tensor.extract_slice %t[%n, 0] [1, %n] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
    %back = tensor.insert_slice %row into %t[7, %n] [1, %n] [1, -1] : tensor<?xf32> into tensor<8x?xf32>
    %joined = tensor.concat dim(1) %t, %back : (tensor<8x?xf32>, tensor<8x?xf32>) -> tensor<?x10xf32>
    %padded = tensor.pad %t nofold low[1, %n] high[2, 0] {
    ^bb0(%i: index, %j: index):
      tensor.yield %x : f32
    } : tensor<8x?xf32> to tensor<11x?xf32>
    %filled = scf.forall (%i) in (8) shared_outs(%out = %t) -> (tensor<8x?xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %out[%i, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
      }
    }
    return %filled : tensor<8x?xf32>
  }
  func.func @selections(%t: tensor<4x5x6xf32>, %at: tensor<?x2xi32>) {
    %kept = tensor.gather %t[%at] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<?x2xi32>) -> tensor<?x1x5x1xf32>
    %reduced = tensor.gather %t[%at] gather_dims([0, 2]) unique : (tensor<4x5x6xf32>, tensor<?x2xi32>) -> tensor<?x5xf32>
    %back = tensor.scatter %reduced into %t[%at] scatter_dims([0, 2]) unique : (tensor<?x5xf32>, tensor<4x5x6xf32>, tensor<?x2xi32>) -> tensor<4x5x6xf32>
    return
  }
}
