// Filling one element at a time changes one buffer: the quota has no room for a second.
// memory: 9000
// gives: 999 : index, 1000 : index
func.func @main() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 1000 : index
  %empty = tensor.empty(%n) : tensor<?xindex>
  %full = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<?xindex> {
    %next = tensor.insert %i into %t[%i] : tensor<?xindex>
    scf.yield %next : tensor<?xindex>
  }
  %at = arith.subi %n, %c1 : index
  %last = tensor.extract %full[%at] : tensor<?xindex>
  %size = tensor.dim %full, %c0 : tensor<?xindex>
  return %last, %size : index, index
}

// -----

// So it does through a call, a choice, a cast, a slice and arithmetic, and after a read.
// memory: 9500
// gives: 18 : index
func.func @bump(%t: tensor<?xindex>, %i: index) -> tensor<?xindex> {
  %old = tensor.extract %t[%i] : tensor<?xindex>
  %new = arith.addi %old, %i : index
  %cell = tensor.splat %new : tensor<1xindex>
  %next = tensor.insert_slice %cell into %t[%i] [1] [1] : tensor<1xindex> into tensor<?xindex>
  return %next : tensor<?xindex>
}
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %n = arith.constant 1000 : index
  %ones = arith.constant dense<1> : tensor<1000xindex>
  %twos = arith.constant dense<2> : tensor<1000xindex>
  %full = scf.for %i = %c0 to %n step %c1 iter_args(%t = %ones) -> tensor<1000xindex> {
    %odd = arith.index_cast %i : index to i1
    %next = scf.if %odd -> tensor<1000xindex> {
      scf.yield %t : tensor<1000xindex>
    } else {
      %any = tensor.cast %t : tensor<1000xindex> to tensor<?xindex>
      %bumped = func.call @bump(%any, %i) : (tensor<?xindex>, index) -> tensor<?xindex>
      %back = tensor.cast %bumped : tensor<?xindex> to tensor<1000xindex>
      scf.yield %back : tensor<1000xindex>
    }
    scf.yield %next : tensor<1000xindex>
  }
  %twice = arith.muli %full, %twos : tensor<1000xindex>
  %x = tensor.extract %twice[%c8] : tensor<1000xindex>
  return %x : index
}

// -----

// A version that is read later, under any name, keeps its elements. So does a constant.
// gives: dense<[1, 2]> : tensor<2xi8>, dense<[[7, 2]]> : tensor<1x2xi8>, dense<[7, 9]> : tensor<2xi8>, dense<[14, 18]> : tensor<2xi8>
func.func @main() -> (tensor<2xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i8
  %nine = arith.constant 9 : i8
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %b = tensor.insert %seven into %a[%c0] : tensor<2xi8>
  %row = tensor.expand_shape %b [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %c = tensor.insert %nine into %b[%c1] : tensor<2xi8>
  %d = arith.addi %c, %c : tensor<2xi8>
  return %a, %row, %c, %d : tensor<2xi8>, tensor<1x2xi8>, tensor<2xi8>, tensor<2xi8>
}

// -----

// A tensor from outside a loop is the same on every trip.
// gives: 1, 1, 1
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %t = tensor.from_elements %c0, %c1, %c0 : tensor<3xindex>
  scf.for %i = %c0 to %c3 step %c1 {
    %old = tensor.extract %t[%c1] : tensor<3xindex>
    %changed = tensor.insert %c3 into %t[%c1] : tensor<3xindex>
    vector.print %old : index
  }
  return
}

// -----

// A tensor's memory is given back at its last use.
// memory: 20000
// gives: 99 : index
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 100 : index
  %zeros = arith.constant dense<0> : tensor<1000xindex>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%x = %c0) -> index {
    %unused = tensor.insert %i into %zeros[%c0] : tensor<1000xindex>
    %t = tensor.insert %i into %zeros[%i] : tensor<1000xindex>
    %read = tensor.extract %t[%i] : tensor<1000xindex>
    scf.yield %read : index
  }
  return %last : index
}

// -----

// A splat stays a splat.
// memory: 1000
// gives: dense<6.000000e+00> : tensor<500000000xf32>
func.func @main() -> tensor<?xf32> {
  %n = arith.constant 1000000000 : index
  %three = arith.constant 3 : i32
  %true = arith.constant true
  %half = arith.constant 500000000 : index
  %threes = tensor.splat %three[%n] : tensor<?x1xi32>
  %sixes = arith.addi %threes, %threes : tensor<?x1xi32>
  %more = arith.cmpi sgt, %sixes, %threes : tensor<?x1xi32>
  %most = arith.select %more, %sixes, %threes : tensor<?x1xi1>, tensor<?x1xi32>
  %floats = arith.sitofp %most : tensor<?x1xi32> to tensor<?x1xf32>
  %flat = tensor.collapse_shape %floats [[0, 1]] : tensor<?x1xf32> into tensor<?xf32>
  %part = tensor.extract_slice %flat[1] [%half] [2] : tensor<?xf32> to tensor<?xf32>
  return %part : tensor<?xf32>
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %zeros = arith.constant dense<0> : tensor<1000000000000xindex>
  %t = tensor.insert %c0 into %zeros[%c0] : tensor<1000000000000xindex> // fault: memory-quota
  return
}

// -----

// Arithmetic passes over the lanes that were never written.
// gives: 10 : i32
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<3xi32>
  %t = tensor.insert %five into %empty[%c1] : tensor<3xi32>
  %sum = arith.addi %t, %t : tensor<3xi32>
  %x = tensor.extract %sum[%c1] : tensor<3xi32>
  return %x : i32
}

// -----

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %empty = tensor.empty() : tensor<3xi32> // note: this empty tensor
  %t = tensor.insert %five into %empty[%c1] : tensor<3xi32>
  %sum = arith.addi %t, %t : tensor<3xi32>
  %part = tensor.extract_slice %sum[1] [2] [1] : tensor<3xi32> to tensor<2xi32>
  %x = tensor.extract %part[%c1] : tensor<2xi32>
  return %x : i32 // fault: uninitialized
}

// -----

func.func @main() -> tensor<2x2xi8> {
  %a = arith.constant dense<[[1, 2], [127, 4]]> : tensor<2x2xi8>
  %sum = arith.addi %a, %a overflow<nsw> : tensor<2x2xi8> // note: signed overflow under nsw
  return %sum : tensor<2x2xi8> // fault: poison
}

// -----

// A poison lane leaves the others as they are, and goes when it is written over or not chosen.
// gives: dense<[2, 127, 6]> : tensor<3xi8>, dense<[2, 0, 6]> : tensor<3xi8>
func.func @main() -> (tensor<3xi8>, tensor<3xi8>) {
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i8
  %a = arith.constant dense<[1, 127, 3]> : tensor<3xi8>
  %mask = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %sum = arith.addi %a, %a overflow<nsw> : tensor<3xi8>
  %chosen = arith.select %mask, %sum, %a : tensor<3xi1>, tensor<3xi8>
  %mended = tensor.insert %zero into %sum[%c1] : tensor<3xi8>
  return %chosen, %mended : tensor<3xi8>, tensor<3xi8>
}

// -----

func.func @main() {
  %a = arith.constant dense<[[1, 2], [0, 4]]> : tensor<2x2xi8>
  // note: the element at [1, 0]
  %q = arith.divui %a, %a : tensor<2x2xi8> // fault: division-by-zero
  return
}

// -----

func.func @main() {
  %a = arith.constant dense<[1, 2]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<2xi8>
  %q = arith.divui %a, %empty : tensor<2xi8> // fault: uninitialized is the divisor
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %a = tensor.splat %c2[%c2] : tensor<?x4xindex>
  %b = tensor.splat %c2[%c3] : tensor<?x4xindex>
  %sum = arith.addi %a, %b : tensor<?x4xindex> // fault: shape-mismatch [2, 4] and [3, 4]
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %a = tensor.splat %c2[%c2] : tensor<?xindex>
  %b = tensor.cast %a : tensor<?xindex> to tensor<3xindex> // fault: shape-mismatch
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %a = arith.constant dense<0> : tensor<3x2xi8>
  %x = tensor.extract %a[%c2, %c2] : tensor<3x2xi8> // fault: out-of-bounds dimension 1
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %a = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %part = tensor.extract_slice %a[%c2] [2] [%c2] : tensor<4xi8> to tensor<2xi8> // fault: out-of-bounds offset 2, size 2 and stride 2
  return
}

// -----

func.func @main() {
  %less = arith.constant -1 : index
  %a = tensor.empty(%less) : tensor<?xi8> // fault: negative-size
  return
}

// -----

// A tensor that is inserted into itself is read before it is written.
// gives: dense<[3, 2, 1]> : tensor<3xi8>
func.func @main() -> tensor<3xi8> {
  %back = arith.constant -1 : index
  %ones = arith.constant dense<1> : tensor<3xi8>
  %a = arith.constant dense<[0, 1, 2]> : tensor<3xi8>
  %t = arith.addi %a, %ones : tensor<3xi8>
  %flipped = tensor.insert_slice %t into %t[2] [3] [%back] : tensor<3xi8> into tensor<3xi8>
  return %flipped : tensor<3xi8>
}

// -----

// gives: dense<> : tensor<0xi8>, dense<4> : tensor<i8>, dense<0> : tensor<2xi0>, dense<[-2, 36893488147419103232]> : tensor<2xi70>
func.func @main() -> (tensor<0xi8>, tensor<i8>, tensor<2xi0>, tensor<2xi70>) {
  %none = tensor.empty() : tensor<0xi8>
  %one = arith.constant dense<2> : tensor<i8>
  %nothing = arith.constant dense<0> : tensor<2xi0>
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %wide = arith.constant dense<[-1, 18446744073709551616]> : tensor<2xi70>
  %a = arith.divsi %none, %none : tensor<0xi8>
  %b = arith.muli %one, %one : tensor<i8>
  %sum = arith.addi %nothing, %nothing : tensor<2xi0>
  %c = arith.select %mask, %sum, %nothing : tensor<2xi1>, tensor<2xi0>
  %d = arith.addi %wide, %wide : tensor<2xi70>
  return %a, %b, %c, %d : tensor<0xi8>, tensor<i8>, tensor<2xi0>, tensor<2xi70>
}

// -----

// An op with two results, one with an expansion on a dynamic shape, and one of math.
// gives: dense<[-112, 4]> : tensor<2xi8>, dense<[true, false]> : tensor<2xi1>, dense<[100, 1]> : tensor<2xi8>, dense<[2.000000e+00, 3.000000e+00]> : tensor<2xf16>
func.func @main() -> (tensor<2xi8>, tensor<2xi1>, tensor<?xi8>, tensor<2xf16>) {
  %a = arith.constant dense<[200, 2]> : tensor<2xi8>
  %b = arith.constant dense<[2, 3]> : tensor<2xi8>
  %sum, %carry = arith.addui_extended %a, %a : tensor<2xi8>, tensor<2xi1>
  %x = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %y = tensor.cast %b : tensor<2xi8> to tensor<?xi8>
  %up = arith.ceildivui %x, %y : tensor<?xi8>
  %squares = arith.constant dense<[4.0, 9.0]> : tensor<2xf16>
  %roots = math.sqrt %squares : tensor<2xf16>
  return %sum, %carry, %up, %roots : tensor<2xi8>, tensor<2xi1>, tensor<?xi8>, tensor<2xf16>
}

// -----

// gives: dense<[(1.000000e+00,2.000000e+00), (-7.000000e+00,2.400000e+01)]> : tensor<2xcomplex<f32>>
func.func @main() -> tensor<2xcomplex<f32>> {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %z = tensor.extract %t[%c1] : tensor<2xcomplex<f32>>
  %square = complex.mul %z, %z : complex<f32>
  %u = tensor.insert %square into %t[%c1] : tensor<2xcomplex<f32>>
  return %u : tensor<2xcomplex<f32>>
}

// -----

// gives: dense<[0, 0, 10]> : tensor<3xi24>
func.func @main() -> tensor<3xi24> {
  %t = arith.constant sparse<[[2]], [5]> : tensor<3xi24>
  %sum = arith.addi %t, %t : tensor<3xi24>
  return %sum : tensor<3xi24>
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %empty = tensor.empty() : tensor<2xindex>
  %t = tensor.insert %c0 into %empty[%c0] : tensor<2xindex>
  %v = arith.constant dense<1> : vector<17xi8>
  comptime.error "{} and {}", %t, %v : tensor<2xindex>, vector<17xi8> // fault: assertion-failed [0, uninitialized] : tensor<2xindex> and [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, ...] : vector<17xi8>
  return
}

// -----

// Poison that leaves a size open has no element to write: compiled code would leave its buffer.
func.func @main() {
  %i = arith.constant 3 : index
  %p = ub.poison : tensor<?xindex>
  %r = tensor.insert %i into %p[%i] : tensor<?xindex> // fault: poison
  return
}

// -----

// Nor can a cast give it a size.
func.func @main() {
  %i = arith.constant 3 : index
  %p = ub.poison : tensor<?xindex>
  %r = tensor.cast %p : tensor<?xindex> to tensor<4xindex> // fault: poison
  return
}

// -----

// Nor can the other operand of arithmetic.
func.func @main() {
  %i = arith.constant 3 : index
  %p = ub.poison : tensor<?xindex>
  %t = tensor.splat %i[%i] : tensor<?xindex>
  %r = arith.addi %t, %p : tensor<?xindex> // fault: poison
  return
}

// -----

// A choice by poison keeps the sizes that both sides have.
// gives: 3 : index
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %n = arith.constant 3 : index
  %which = ub.poison : i1
  %a = tensor.splat %n[%n] : tensor<?xindex>
  %b = tensor.splat %c0[%n] : tensor<?xindex>
  %either = arith.select %which, %a, %b : tensor<?xindex>
  %t = tensor.insert %n into %either[%c0] : tensor<?xindex>
  %r = tensor.extract %t[%c0] : tensor<?xindex>
  return %r : index
}

// -----

// A scatter of a few slices needs no memory for each of the others.
// memory: 11000
// gives: 8 : i8
func.func @main() -> i8 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %at = arith.constant dense<[[1, 2], [1, 3]]> : tensor<2x2xindex>
  %new = arith.constant dense<[7, 8]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<100x100xi8>
  %zero = arith.constant 0 : i8
  %old = tensor.insert %zero into %empty[%c1, %c1] : tensor<100x100xi8>
  %t = tensor.scatter %new into %old[%at] scatter_dims([0, 1]) unique : (tensor<2xi8>, tensor<100x100xi8>, tensor<2x2xindex>) -> tensor<100x100xi8>
  %r = tensor.extract %t[%c1, %c3] : tensor<100x100xi8>
  return %r : i8
}

// -----

// It still finds coordinates that come twice.
func.func @main() -> i8 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %at = arith.constant dense<[[1, 3], [1, 3]]> : tensor<2x2xindex>
  %new = arith.constant dense<[7, 8]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<100x100xi8>
  %zero = arith.constant 0 : i8
  %old = tensor.insert %zero into %empty[%c1, %c1] : tensor<100x100xi8>
  %t = tensor.scatter %new into %old[%at] scatter_dims([0, 1]) unique : (tensor<2xi8>, tensor<100x100xi8>, tensor<2x2xindex>) -> tensor<100x100xi8> // fault: assertion-failed
  %r = tensor.extract %t[%c1, %c3] : tensor<100x100xi8>
  return %r : i8
}
