// A position that is out of range in an inner dimension gives poison, though the vector has such a lane.
// args: 2
func.func @main(%i: index) {
  %v = arith.constant dense<1> : vector<2x2x2xi8>
  %row = vector.extract %v[0, %i] : vector<2xi8> from vector<2x2x2xi8>
  %lane = vector.extract %row[0] : i8 from vector<2xi8>
  vector.print %lane : i8 // fault: poison
  return
}
// -----
// Poison stays in its lane, and a mask keeps it out of a reduction.
// expect: 3 : i8
func.func @main() -> i8 {
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %holed = vector.shuffle %v, %v [0, -1, 1] : vector<2xi8>, vector<2xi8>
  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %sum = vector.mask %some { vector.reduction <add>, %holed : vector<3xi8> into i8 } : vector<3xi1> -> i8
  return %sum : i8
}
// -----
// args: 2
func.func @main(%i: index) {
  %pad = arith.constant 0 : i8
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2x3xi8>
  %v = vector.transfer_read %m[%c0, %i], %pad {in_bounds = [true]} : memref<2x3xi8>, vector<2xi8> // fault: out-of-bounds said to be in bounds
  return
}
// -----
// args: -1
func.func @main(%i: index) {
  %v = arith.constant dense<1> : vector<4xi8>
  %m = memref.alloca() : memref<3xi8>
  vector.transfer_write %v, %m[%i] : vector<4xi8>, memref<3xi8> // fault: out-of-bounds
  return
}
// -----
// Lanes run on into the next row only if no gap lies between.
// args: 0
func.func @main(%i: index) {
  %m = memref.alloca() : memref<2x3xi8>
  %left = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<2x3xi8> to memref<2x2xi8, strided<[3, 1]>>
  %v = vector.load %left[%i, %i] : memref<2x2xi8, strided<[3, 1]>>, vector<3xi8> // fault: out-of-bounds
  return
}
// -----
// args: 1
func.func @main(%i: index) {
  %t = arith.constant dense<1> : tensor<2x2xi8>
  %offsets = arith.constant dense<[0, 1]> : vector<2xi32>
  %all = vector.constant_mask [2] : vector<2xi1>
  %none = ub.poison : vector<2xi8>
  %v = vector.gather %t[%i, %i] [%offsets], %all, %none : tensor<2x2xi8>, vector<2xi32>, vector<2xi1>, vector<2xi8> into vector<2xi8> // fault: out-of-bounds
  return
}
// -----
func.func @main() {
  %step = vector.step : vector<[4]xindex> // fault: unsupported-op scalable
  return
}
// -----
// However short the text, the work is paid for.
func.func @main() -> i8 {
  %v = arith.constant dense<1> : vector<1000000000000xi8>
  %sum = vector.reduction <add>, %v : vector<1000000000000xi8> into i8 // fault: step-quota
  return %sum : i8
}
