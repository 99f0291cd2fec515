// Known sizes go into types, and one cast is left at the end.
func.func @f(%v: f32, %t: tensor<4x8xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %any = tensor.cast %t : tensor<4x8xf32> to tensor<?x?xf32>
  %width = tensor.dim %any, %c1 : tensor<?x?xf32>
  %rows = tensor.extract_slice %any[%n, 0] [%c2, %width] [%c1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %filled = tensor.splat %v[%c2, %width] : tensor<?x?xf32>
  %sum = arith.addf %rows, %filled : tensor<?x?xf32>
  %put = tensor.insert %v into %sum[%n, %n] : tensor<?x?xf32>
  %joined = tensor.concat dim(0) %put, %any : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %padded = tensor.pad %joined low[%c1, 0] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<?x?xf32> to tensor<?x?xf32>
  return %padded : tensor<?x?xf32>
}
// folds to
func.func @f(%v: f32, %t: tensor<4x8xf32>, %n: index) -> tensor<?x?xf32> {
  %rows = tensor.extract_slice %t[%n, 0] [2, 8] [1, 1] : tensor<4x8xf32> to tensor<2x8xf32>
  %filled = tensor.splat %v : tensor<2x8xf32>
  %sum = arith.addf %rows, %filled : tensor<2x8xf32>
  %put = tensor.insert %v into %sum[%n, %n] : tensor<2x8xf32>
  %joined = tensor.concat dim(0) %put, %t : (tensor<2x8xf32>, tensor<4x8xf32>) -> tensor<6x8xf32>
  %padded = tensor.pad %joined low[1, 0] high[0, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f32
  } : tensor<6x8xf32> to tensor<7x?xf32>
  %any = tensor.cast %padded : tensor<7x?xf32> to tensor<?x?xf32>
  return %any : tensor<?x?xf32>
}
// -----
// The same through changes of shape, and into a slice.
func.func @f(%t: tensor<2x6xf32>, %dest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %any = tensor.cast %t : tensor<2x6xf32> to tensor<?x?xf32>
  %flat = tensor.collapse_shape %any [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [%c4, 3] : tensor<?xf32> into tensor<?x3xf32>
  %shape = tensor.from_elements %c3, %c4 : tensor<2xindex>
  %wide = tensor.reshape %tall(%shape) : (tensor<?x3xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %r = tensor.insert_slice %wide into %dest[0, 0] [%c3, %c4] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// folds to
func.func @f(%t: tensor<2x6xf32>, %dest: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %shape = arith.constant dense<[3, 4]> : tensor<2xindex>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %tall = tensor.expand_shape %flat [[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
  %wide = tensor.reshape %tall(%shape) : (tensor<4x3xf32>, tensor<2xindex>) -> tensor<3x4xf32>
  %r = tensor.insert_slice %wide into %dest[0, 0] [3, 4] [1, 1] : tensor<3x4xf32> into tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
// -----
// A size is known after a loop that keeps it.
func.func @f(%t: tensor<4xf32>, %n: index, %v: f32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %start) -> tensor<?xf32> {
    %u = tensor.insert %v into %s[%i] : tensor<?xf32>
    scf.yield %u : tensor<?xf32>
  }
  %a = tensor.dim %r, %c0 : tensor<?xf32>
  %e = tensor.empty(%n) : tensor<2x?xf32>
  %any = tensor.cast %e : tensor<2x?xf32> to tensor<*xf32>
  %b = tensor.dim %any, %c1 : tensor<*xf32>
  %c = tensor.rank %any : tensor<*xf32>
  return %a, %b, %c : index, index, index
}
// folds to
func.func @f(%t: tensor<4xf32>, %n: index, %v: f32) -> (index, index, index) {
  %two = arith.constant 2 : index
  %four = arith.constant 4 : index
  return %four, %n, %two : index, index, index
}
// -----
// What was put in is read back, and what changes nothing goes.
func.func @f(%t: tensor<4xf32>, %s: tensor<2xf32>, %i: index, %v: f32, %w: f32) -> (f32, f32, f32, tensor<2xf32>, tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %put = tensor.insert %v into %t[%i] : tensor<4xf32>
  %a = tensor.extract %put[%i] : tensor<4xf32>
  %pair = tensor.from_elements %v, %w : tensor<2xf32>
  %b = tensor.extract %pair[%c1] : tensor<2xf32>
  %all = tensor.splat %w : tensor<9xf32>
  %c = tensor.extract %all[%i] : tensor<9xf32>
  %pasted = tensor.insert_slice %s into %t[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %d = tensor.extract_slice %pasted[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %part = tensor.extract_slice %t[%i] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %e = tensor.insert_slice %part into %t[%i] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %f = tensor.extract_slice %e[0] [4] [1] : tensor<4xf32> to tensor<4xf32>
  %square = tensor.expand_shape %f [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %g = tensor.collapse_shape %square [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %h = tensor.concat dim(0) %g : (tensor<4xf32>) -> tensor<4xf32>
  return %a, %b, %c, %d, %h : f32, f32, f32, tensor<2xf32>, tensor<4xf32>
}
// folds to
func.func @f(%t: tensor<4xf32>, %s: tensor<2xf32>, %i: index, %v: f32, %w: f32) -> (f32, f32, f32, tensor<2xf32>, tensor<4xf32>) {
  return %v, %w, %w, %s, %t : f32, f32, f32, tensor<2xf32>, tensor<4xf32>
}
// -----
// With a stride that may be 0, a slice does not read back what was written.
func.func @f(%t: tensor<4xf32>, %s: tensor<2xf32>, %step: index) -> tensor<2xf32> {
  %pasted = tensor.insert_slice %s into %t[0] [2] [%step] : tensor<2xf32> into tensor<4xf32>
  %r = tensor.extract_slice %pasted[0] [2] [%step] : tensor<4xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
// -----
// These would be invalid with their sizes in their types.
func.func @f(%t: tensor<4xf32>, %u: tensor<5xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<5xf32>) {
  %c9 = arith.constant 9 : index
  %minus = arith.constant -1 : index
  %a = tensor.extract_slice %t[0] [%c9] [1] : tensor<4xf32> to tensor<?xf32>
  %b = tensor.empty(%minus) : tensor<?xf32>
  %p = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %q = tensor.cast %u : tensor<5xf32> to tensor<?xf32>
  %c = arith.addf %p, %q : tensor<?xf32>
  %d = tensor.cast %p : tensor<?xf32> to tensor<5xf32>
  return %a, %b, %c, %d : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<5xf32>
}

// -----

// Sizes go round a loop, through a choice and a private function.
func.func private @bump(%t: tensor<?x?xi32>, %i: index, %v: i32) -> tensor<?x?xi32> attributes {no_inline} {
  %u = tensor.insert %v into %t[%i, %i] : tensor<?x?xi32>
  return %u : tensor<?x?xi32>
}
func.func @f(%n: index, %v: i32, %b: i1) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = tensor.splat %v[%c4, %n] : tensor<?x?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> tensor<?x?xi32> {
    %next = scf.if %b -> tensor<?x?xi32> {
      %u = func.call @bump(%t, %i, %v) : (tensor<?x?xi32>, index, i32) -> tensor<?x?xi32>
      scf.yield %u : tensor<?x?xi32>
    } else {
      scf.yield %t : tensor<?x?xi32>
    }
    scf.yield %next : tensor<?x?xi32>
  }
  return %r : tensor<?x?xi32>
}
// folds to
func.func private @bump(%t: tensor<4x?xi32>, %i: index, %v: i32) -> tensor<4x?xi32> attributes {no_inline} {
  %u = tensor.insert %v into %t[%i, %i] : tensor<4x?xi32>
  return %u : tensor<4x?xi32>
}
func.func @f(%n: index, %v: i32, %b: i1) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %start = tensor.splat %v[%n] : tensor<4x?xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %start) -> (tensor<4x?xi32>) {
    %next = scf.if %b -> (tensor<4x?xi32>) {
      %u = func.call @bump(%t, %i, %v) : (tensor<4x?xi32>, index, i32) -> tensor<4x?xi32>
      scf.yield %u : tensor<4x?xi32>
    } else {
      scf.yield %t : tensor<4x?xi32>
    }
    scf.yield %next : tensor<4x?xi32>
  }
  %_0 = tensor.cast %r : tensor<4x?xi32> to tensor<?x?xi32>
  return %_0 : tensor<?x?xi32>
}

// -----

// And through recursion and jumps, but not where a tensor grows or may be poison.
func.func private @again(%t: tensor<?xi32>, %n: index, %v: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %done, ^end(%t : tensor<?xi32>), ^more
^more:
  %m = arith.subi %n, %c1 : index
  %u = tensor.insert %v into %t[%m] : tensor<?xi32>
  %r = call @again(%u, %m, %v) : (tensor<?xi32>, index, i32) -> tensor<?xi32>
  cf.br ^end(%r : tensor<?xi32>)
^end(%x: tensor<?xi32>):
  return %x : tensor<?xi32>
}
func.func @f(%s: tensor<4xi32>, %n: index, %v: i32) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.cast %s : tensor<4xi32> to tensor<?xi32>
  %p = ub.poison : tensor<?xi32>
  %r = call @again(%t, %n, %v) : (tensor<?xi32>, index, i32) -> tensor<?xi32>
  %grown, %late = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %p) -> (tensor<?xi32>, tensor<?xi32>) {
    %next = tensor.concat dim(0) %a, %t : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
    scf.yield %next, %t : tensor<?xi32>, tensor<?xi32>
  }
  %w = scf.while (%a = %t) : (tensor<?xi32>) -> tensor<?xi32> {
    %x = tensor.extract %a[%n] : tensor<?xi32>
    %go = arith.cmpi slt, %x, %v : i32
    scf.condition(%go) %a : tensor<?xi32>
  } do {
  ^bb0(%a: tensor<?xi32>):
    %next = arith.addi %a, %t : tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  cf.br ^loop(%w : tensor<?xi32>)
^loop(%c: tensor<?xi32>):
  %d = arith.muli %c, %c : tensor<?xi32>
  %y = tensor.extract %d[%n] : tensor<?xi32>
  %stop = arith.cmpi eq, %y, %v : i32
  cf.cond_br %stop, ^end, ^loop(%d : tensor<?xi32>)
^end:
  return %r, %grown, %late, %d : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}
// folds to
func.func private @again(%t: tensor<4xi32>, %n: index, %v: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  cf.cond_br %done, ^end(%t : tensor<4xi32>), ^more
^more:
  %m = arith.subi %n, %c1 : index
  %u = tensor.insert %v into %t[%m] : tensor<4xi32>
  %r = call @again(%u, %m, %v) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
  cf.br ^end(%r : tensor<4xi32>)
^end(%x: tensor<4xi32>):
  return %x : tensor<4xi32>
}
func.func @f(%s: tensor<4xi32>, %n: index, %v: i32) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = tensor.cast %s : tensor<4xi32> to tensor<?xi32>
  %p = ub.poison : tensor<?xi32>
  %r = call @again(%s, %n, %v) : (tensor<4xi32>, index, i32) -> tensor<4xi32>
  %_0 = tensor.cast %r : tensor<4xi32> to tensor<?xi32>
  %grown, %late = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %p) -> (tensor<?xi32>, tensor<?xi32>) {
    %next = tensor.concat dim(0) %a, %s : (tensor<?xi32>, tensor<4xi32>) -> tensor<?xi32>
    scf.yield %next, %t : tensor<?xi32>, tensor<?xi32>
  }
  %w = scf.while (%a = %s) : (tensor<4xi32>) -> tensor<4xi32> {
    %x = tensor.extract %a[%n] : tensor<4xi32>
    %go = arith.cmpi slt, %x, %v : i32
    scf.condition(%go) %a : tensor<4xi32>
  } do {
  ^bb0(%a: tensor<4xi32>):
    %next = arith.addi %a, %s : tensor<4xi32>
    scf.yield %next : tensor<4xi32>
  }
  cf.br ^loop(%w : tensor<4xi32>)
^loop(%c: tensor<4xi32>):
  %d = arith.muli %c, %c : tensor<4xi32>
  %_1 = tensor.cast %d : tensor<4xi32> to tensor<?xi32>
  %y = tensor.extract %d[%n] : tensor<4xi32>
  %stop = arith.cmpi eq, %y, %v : i32
  cf.cond_br %stop, ^end, ^loop(%d : tensor<4xi32>)
^end:
  return %_0, %grown, %late, %_1 : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}

// -----

// A size on which the calls differ stays dynamic.
func.func private @corner(%t: tensor<?x?xi32>, %i: index) -> i32 attributes {no_inline} {
  %x = tensor.extract %t[%i, %i] : tensor<?x?xi32>
  return %x : i32
}
func.func @f(%a: tensor<2x3xi32>, %b: tensor<2x4xi32>, %i: index) -> (i32, i32) {
  %p = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
  %q = tensor.cast %b : tensor<2x4xi32> to tensor<?x?xi32>
  %x = call @corner(%p, %i) : (tensor<?x?xi32>, index) -> i32
  %y = call @corner(%q, %i) : (tensor<?x?xi32>, index) -> i32
  return %x, %y : i32, i32
}
// folds to
func.func private @corner(%t: tensor<2x?xi32>, %i: index) -> i32 attributes {no_inline} {
  %x = tensor.extract %t[%i, %i] : tensor<2x?xi32>
  return %x : i32
}
func.func @f(%a: tensor<2x3xi32>, %b: tensor<2x4xi32>, %i: index) -> (i32, i32) {
  %_0 = tensor.cast %a : tensor<2x3xi32> to tensor<2x?xi32>
  %x = call @corner(%_0, %i) : (tensor<2x?xi32>, index) -> i32
  %_1 = tensor.cast %b : tensor<2x4xi32> to tensor<2x?xi32>
  %y = call @corner(%_1, %i) : (tensor<2x?xi32>, index) -> i32
  return %x, %y : i32, i32
}
