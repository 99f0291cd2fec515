func.func @f() {
  tensor.empty() : tensor<?xf32> // error: invalid-op needs 1, one for each '?'
  return
}

// -----

func.func @f(%n: index, %x: f32) {
  tensor.splat %x[%n] : tensor<4xf32> // error: invalid-op needs 0
  return
}

// -----

func.func @f(%x: f32) {
  tensor.from_elements %x : tensor<2xf32> // error: invalid-op one for each element
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %n: index) {
  tensor.extract %t[%n] : tensor<4x8xf32> // error: invalid-op needs 2
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %x: f32) {
  tensor.insert %x into %t[] : tensor<4x8xf32> // error: invalid-op needs 2
  return
}

// -----

func.func @f(%x: f32) {
  tensor.generate { ^bb0(%i: i32): tensor.yield %x : f32 } : tensor<2xf32> // error: type-mismatch an index for each dimension
  return
}

// -----

func.func @f() {
  tensor.generate { ^bb0(%i: index): tensor.yield %i : index } : tensor<2xf32> // error: type-mismatch must yield an element
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.cast %t : tensor<4x8xf32> to tensor<?x9xf32> // error: type-mismatch dimension 1 is 9, not 8
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.cast %t : tensor<4x8xf32> to tensor<?xf32> // error: type-mismatch the rank is 1, not 2
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.cast %t : tensor<4x8xf32> to tensor<4x8xi32> // error: type-mismatch the element type must not change
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.bitcast %t : tensor<4x8xf32> to tensor<4x8xi64> // error: type-mismatch the same width
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.collapse_shape %t [[0, 1]] : tensor<4x8xf32> into tensor<31xf32> // error: type-mismatch multiply to 32, not 31
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.collapse_shape %t [[1], [0]] : tensor<4x8xf32> into tensor<8x4xf32> // error: invalid-attribute in order
  return
}

// -----

func.func @f(%d: tensor<?x8xf32>) {
  tensor.expand_shape %d [[0, 1], [2]] output_shape [2, 2, 8] : tensor<?x8xf32> into tensor<2x2x8xf32> // error: type-mismatch both be dynamic, or neither
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2] : tensor<4x8xf32> into tensor<2x2x8xf32> // error: invalid-op needs 3
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<2x5xf32> // error: type-mismatch dimension 1 is 5, not 4
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<4xf32> // error: type-mismatch only dimensions of size 1
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<2x4xi8> // error: type-mismatch element types differ
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.extract_slice %t[0, 2] [2, 4] [1, 2] : tensor<4x8xf32> to tensor<2x4xf32> // error: invalid-op reaches index 8 in dimension 1
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.extract_slice %t[-1, 0] [2, 4] [1, 1] : tensor<4x8xf32> to tensor<2x4xf32> // error: invalid-op must not be negative
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %d: tensor<?x8xf32>) {
  tensor.insert_slice %d into %t[0, 0] [2, 8] [1, 1] : tensor<?x8xf32> into tensor<4x8xf32> // error: type-mismatch dimension 0 is ?, not 2
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.concat dim(2) %t, %t : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<8x8xf32> // error: invalid-attribute does not have
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.concat dim(0) %t, %t : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<9x8xf32> // error: type-mismatch dimension 0 is 9, not 8
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<3x1xindex>) {
  tensor.concat dim(0) %t, %at : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<7x8xf32> // error: type-mismatch the rank and the element type
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %x: f32) {
  tensor.pad %t low[1, 0] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x8xf32> to tensor<?x8xf32> // error: type-mismatch dimension 0 is ?, not 5
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<3x1xindex>) {
  tensor.gather %t[%at] gather_dims([2]) : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<3x4xf32> // error: invalid-attribute in increasing order
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<3x1xindex>) {
  tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<3xf32> // error: type-mismatch a dimension of size 2
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %at: tensor<3x1xindex>) {
  tensor.gather %t[%at] gather_dims([0]) : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<3x4xf32> // error: type-mismatch dimension 1 is 4, not 8
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %d: tensor<?x8xf32>, %at: tensor<3x1xindex>) {
  tensor.scatter %d into %t[%at] scatter_dims([0]) : (tensor<?x8xf32>, tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<4x8xf32> // error: invalid-op add 'unique'
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>) {
  tensor.parallel_insert_slice %t into %t[0, 0] [4, 8] [1, 1] : tensor<4x8xf32> into tensor<4x8xf32> // error: invalid-op belongs directly in scf.forall.in_parallel
  return
}

// -----

func.func @f(%a: tensor<4x8xf32>, %b: tensor<4x7xf32>) {
  tensor.concat dim(0) %a, %b : (tensor<4x8xf32>, tensor<4x7xf32>) -> tensor<8x?xf32> // error: type-mismatch dimension 1 is 7, not 8
  return
}

// -----

func.func @f(%t: tensor<4x8xf32>, %shape: tensor<1xi32>) {
  tensor.reshape %t(%shape) : (tensor<4x8xf32>, tensor<1xi32>) -> tensor<30xf32> // error: type-mismatch must stay 32, not become 30
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  scf.forall (%i) in (1) shared_outs(%out = %t) -> (tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %out into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32> // error: invalid-op only into one of the shared_outs
    }
  }
  return
}
// -----
func.func @f(%a: tensor<?x3xi8>) {
  %r = arith.extsi %a : tensor<?x3xi8> to tensor<2x4xi32> // error: type-mismatch dimension 1 is 4, not 3
  return
}
// -----
func.func @f(%a: tensor<2x3xi8>, %b: tensor<2x4xi8>) {
  %r = arith.addi %a, %b : tensor<2x3xi8> // error: type-mismatch dimension 1 is 4, not 3
  return
}
// -----
func.func @f(%a: tensor<2x3xi8>, %b: tensor<?x3xi8>) {
  %r = "arith.addi"(%a, %b) : (tensor<2x3xi8>, tensor<?x3xi8>) -> tensor<2x3xi8> // error: type-mismatch dimension 0 is ?, not 2
  return
}
// -----
func.func @f(%a: tensor<2x3xi8>, %c: tensor<6xi1>) {
  %r = arith.select %c, %a, %a : tensor<6xi1>, tensor<2x3xi8> // error: type-mismatch the rank is 1, not 2
  return
}

// -----

func.func @f(%t: tensor<2x4xf32>) -> tensor<2x5xf32> {
  return %t : tensor<2x4xf32> // error: type-mismatch dimension 1 is 4, not 5
}

// -----

func.func private @g(tensor<2x5xf32>)
func.func @f(%t: tensor<2x4xf32>) {
  call @g(%t) : (tensor<2x4xf32>) -> () // error: type-mismatch dimension 1 is 4, not 5
  return
}

// -----

func.func @f(%t: vector<2x4xf32>) {
  cf.br ^next(%t : vector<2x4xf32>) // error: type-mismatch dimension 0 is 2, not 3
^next(%u: vector<3x4xf32>):
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %u: tensor<5xf32>, %i: index) {
  scf.for %j = %i to %i step %i iter_args(%x = %t) -> tensor<4xf32> { // error: type-mismatch dimension 0 is 5, not 4
    scf.yield %u : tensor<5xf32>
  }
  return
}

// -----

func.func @f(%t: tensor<4xf32>, %n: tensor<5xi32>) {
  math.fpowi %t, %n : tensor<4xf32>, tensor<5xi32> // error: type-mismatch dimension 0 is 5, not 4
  return
}

// -----

func.func @f(%t: tensor<2x4xf32>) {
  tensor.extract_slice %t[0, 0] [1, 3] [1, 1] : tensor<2x4xf32> to tensor<2xf32> // error: type-mismatch dimension 0 is 2, not 3
  return
}
