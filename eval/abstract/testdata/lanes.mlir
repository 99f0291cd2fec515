func.func @truncated(%x: vector<2xi8>) -> vector<2xi8> {
  %wide = arith.constant dense<[3, 512]> : vector<2xi32>
  %divisors = arith.trunci %wide : vector<2xi32> to vector<2xi8>
  %r = arith.remui %x, %divisors : vector<2xi8> // warning: division-by-zero an element of the divisor
  return %r : vector<2xi8>
}

// -----

func.func @inserted(%x: tensor<?xi8>, %i: index) -> tensor<?xi8> {
  %zero = arith.constant 0 : i8
  %divisors = tensor.insert %zero into %x[%i] : tensor<?xi8>
  %r = arith.divsi %x, %divisors : tensor<?xi8> // warning: division-by-zero
  return %r : tensor<?xi8>
}

// -----

func.func @least(%unused: i1) -> tensor<2xi8> {
  %a = arith.constant dense<[1, -128]> : tensor<2xi8>
  %b = arith.constant dense<-1> : tensor<2xi8>
  %r = arith.divsi %a, %b : tensor<2xi8> // warning: overflow in one element
  return %r : tensor<2xi8>
}

// -----

// The zero is written over, and an empty tensor has none.
func.func @correct(%x: vector<2xi8>, %y: tensor<?xi8>, %n: index, %none: tensor<0xi8>) -> (vector<2xi8>, tensor<?xi8>, tensor<0xi8>) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %holed = vector.insert %zero, %x[0] : i8 into vector<2xi8>
  %mended = vector.insert %one, %holed[0] : i8 into vector<2xi8>
  %a = arith.divui %x, %mended : vector<2xi8>
  %maybe = tensor.splat %zero[%n] : tensor<?xi8>
  %b = arith.divui %y, %maybe : tensor<?xi8>
  %zeros = arith.constant dense<0> : tensor<0xi8>
  %c = arith.divui %none, %zeros : tensor<0xi8>
  return %a, %b, %c : vector<2xi8>, tensor<?xi8>, tensor<0xi8>
}
