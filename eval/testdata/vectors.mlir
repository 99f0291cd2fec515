// gives: (, (, 1,, 2, ),, (, 3,, 9, ), )
func.func @main() {
  %nine = arith.constant 9 : i8
  %v = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %w = vector.insert %nine, %v[1, 1] : i8 into vector<2x2xi8>
  vector.print %w : vector<2x2xi8>
  return
}

// -----

// A poison vector is built up lane by lane.
// gives: dense<[1, 2]> : vector<2xi8>
func.func @main() -> vector<2xi8> {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i8
  %none = ub.poison : vector<2xi8>
  %half = vector.insert %one, %none[0] : i8 into vector<2xi8>
  %whole = vector.insert %two, %half[1] : i8 into vector<2xi8>
  return %whole : vector<2xi8>
}

// -----

func.func @main() {
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %w = vector.shuffle %v, %v [3, -1] : vector<2xi8>, vector<2xi8> // note: vector.shuffle
  // note: the element at [1]
  vector.print %w : vector<2xi8> // fault: poison is printed
  return
}

// -----

// An index past the end gives poison, and no fault.
func.func @main() -> i8 {
  %c2 = arith.constant 2 : index
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %x = vector.extract %v[%c2] : i8 from vector<2xi8> // note: vector.extract
  return %x : i8 // fault: poison
}

// -----

// The first lane has the lowest bits, and a poison lane spoils only those that share its bits.
// gives: dense<[33, 67]> : vector<2xi8>, 513 : i16, dense<[1, 2, 1, 2]> : vector<4xi8>
func.func @main() -> (vector<2xi8>, i16, vector<4xi8>) {
  %nibbles = arith.constant dense<[1, 2, 3, 4]> : vector<4xi4>
  %bytes = vector.bitcast %nibbles : vector<4xi4> to vector<2xi8>
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %holed = vector.shuffle %v, %v [0, 1, 0, -1] : vector<2xi8>, vector<2xi8>
  %pairs = vector.bitcast %holed : vector<4xi8> to vector<2xi16>
  %first = vector.extract %pairs[0] : i16 from vector<2xi16>
  %splat = vector.broadcast %first : i16 to vector<2xi16>
  %cut = vector.bitcast %splat : vector<2xi16> to vector<4xi8>
  return %bytes, %first, %cut : vector<2xi8>, i16, vector<4xi8>
}

// -----

func.func @main() -> i16 {
  %v = arith.constant dense<[1, 2]> : vector<2xi8>
  %holed = vector.shuffle %v, %v [0, 1, 0, -1] : vector<2xi8>, vector<2xi8>
  %pairs = vector.bitcast %holed : vector<4xi8> to vector<2xi16>
  %second = vector.extract %pairs[1] : i16 from vector<2xi16>
  return %second : i16 // fault: poison
}

// -----

// A loaded row is a copy.
// gives: dense<[1, 2]> : vector<2xi32>, dense<[1, 1, 2]> : vector<3xi32>
func.func @main() -> (vector<2xi32>, vector<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<3xi32>
  %v = arith.constant dense<[1, 2]> : vector<2xi32>
  vector.store %v, %m[%c0] : memref<3xi32>, vector<2xi32>
  %before = vector.load %m[%c0] : memref<3xi32>, vector<2xi32>
  vector.store %before, %m[%c1] : memref<3xi32>, vector<2xi32>
  %after = vector.load %m[%c0] : memref<3xi32>, vector<3xi32>
  return %before, %after : vector<2xi32>, vector<3xi32>
}

// -----

// Lanes that were never written stay so, into a vector and back into memory.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %m = memref.alloca() : memref<2xi32>
  %n = memref.alloca() : memref<2xi32>
  memref.store %one, %m[%c0] : memref<2xi32>
  memref.store %one, %n[%c1] : memref<2xi32>
  %v = vector.load %m[%c0] : memref<2xi32>, vector<2xi32>
  vector.store %v, %n[%c0] : memref<2xi32>, vector<2xi32>
  %written = memref.load %n[%c0] : memref<2xi32>
  vector.print %written : i32
  %unwritten = memref.load %n[%c1] : memref<2xi32>
  return %unwritten : i32 // fault: uninitialized
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloca() : memref<2x3xi32>
  %v = vector.load %m[%c0, %c2] : memref<2x3xi32>, vector<5xi32> // fault: out-of-bounds 5 lanes from [0, 2] on
  return
}

// -----

// gives: dense<[3, 4]> : vector<2xi16>
func.func @main() -> vector<2xi16> {
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xvector<2xi16>>
  %v = arith.constant dense<[3, 4]> : vector<2xi16>
  memref.store %v, %m[%c1] : memref<2xvector<2xi16>>
  %w = memref.load %m[%c1] : memref<2xvector<2xi16>>
  return %w : vector<2xi16>
}

// -----

func.func @main() -> index {
  %n = vector.vscale // fault: unsupported-op length of a scalable vector
  return %n : index
}
