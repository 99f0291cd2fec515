// Building and rearranging.
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %nine = arith.constant 9 : i24
  %v = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi24>
  %row = vector.extract %v[%c1] : vector<3xi24> from vector<2x3xi24>
  vector.print %row : vector<3xi24> // prints: ( 4, 5, -6 )
  %nines = vector.broadcast %nine : i24 to vector<3xi24>
  %put = vector.insert %nines, %v[%c1] : vector<3xi24> into vector<2x3xi24>
  vector.print %put : vector<2x3xi24> // prints: ( ( 1, 2, 3 ), ( 9, 9, 9 ) )
  %column = vector.shape_cast %row : vector<3xi24> to vector<3x1xi24>
  %wide = vector.broadcast %column : vector<3x1xi24> to vector<1x3x2xi24>
  vector.print %wide : vector<1x3x2xi24> // prints: ( ( ( 4, 4 ), ( 5, 5 ), ( -6, -6 ) ) )
  %turned = vector.transpose %wide, [2, 0, 1] : vector<1x3x2xi24> to vector<2x1x3xi24>
  vector.print %turned : vector<2x1x3xi24> // prints: ( ( ( 4, 5, -6 ) ), ( ( 4, 5, -6 ) ) )
  %mixed = vector.interleave %v, %put : vector<2x3xi24> -> vector<2x6xi24>
  vector.print %mixed : vector<2x6xi24> // prints: ( ( 1, 1, 2, 2, 3, 3 ), ( 4, 9, 5, 9, -6, 9 ) )
  %even, %odd = vector.deinterleave %mixed : vector<2x6xi24> -> vector<2x3xi24>
  vector.print %odd : vector<2x3xi24> // prints: ( ( 1, 2, 3 ), ( 9, 9, 9 ) )
  %top = vector.extract_strided_slice %even {offsets = [0], sizes = [1], strides = [1]} : vector<2x3xi24> to vector<1x3xi24>
  %rows = vector.shuffle %top, %v [2, -1, 0] : vector<1x3xi24>, vector<2x3xi24>
  %defined = vector.insert %nines, %rows[1] : vector<3xi24> into vector<3x3xi24>
  vector.print %defined : vector<3x3xi24> // prints: ( ( 4, 5, -6 ), ( 9, 9, 9 ), ( 1, 2, 3 ) )
  %pasted = vector.insert_strided_slice %row, %mixed {offsets = [0, 2], strides = [1]} : vector<3xi24> into vector<2x6xi24>
  vector.print %pasted : vector<2x6xi24> // prints: ( ( 1, 1, 4, 5, -6, 3 ), ( 4, 9, 5, 9, -6, 9 ) )
  %a, %b, %c = vector.to_elements %row : vector<3xi24>
  %point = vector.from_elements %c : vector<i24>
  vector.print %point : vector<i24> // prints: ( -6 )
  %bytes = vector.bitcast %row : vector<3xi24> to vector<9xi8>
  vector.print %bytes : vector<9xi8> // prints: ( 4, 0, 0, 5, 0, 0, -6, -1, -1 )
  %ones = arith.constant dense<1> : vector<3xi32>
  %twelves = vector.bitcast %ones : vector<3xi32> to vector<8xi12>
  vector.print %twelves : vector<8xi12> // prints: ( 1, 0, 256, 0, 0, 16, 0, 0 )
  %step = vector.step : vector<3xindex>
  vector.print %step : vector<3xindex> // prints: ( 0, 1, 2 )
  %mask = vector.create_mask %c1, %c2 : vector<2x3xi1>
  vector.print %mask : vector<2x3xi1> // prints: ( ( 1, 1, 0 ), ( 0, 0, 0 ) )
  %fixed = vector.constant_mask [2, 1] : vector<2x3xi1>
  %signed = vector.bitcast %fixed : vector<2x3xi1> to vector<2x3xsi1>
  vector.print %signed : vector<2x3xsi1> // prints: ( ( 1, 0, 0 ), ( 1, 0, 0 ) )
  return
}

// -----

// Arithmetic, by vector instructions and lane by lane.
func.func @halves(%x: vector<2xbf16>) -> (vector<2xbf16>, vector<2xi1>) {
  %squares = arith.mulf %x, %x : vector<2xbf16>
  %grew = arith.cmpf ogt, %squares, %x : vector<2xbf16>
  return %squares, %grew : vector<2xbf16>, vector<2xi1>
}
func.func @main() {
  %x = arith.constant dense<[0.5, -3.0]> : vector<2xbf16>
  %squares, %grew = call @halves(%x) : (vector<2xbf16>) -> (vector<2xbf16>, vector<2xi1>)
  %chosen = arith.select %grew, %squares, %x : vector<2xi1>, vector<2xbf16>
  vector.print %chosen : vector<2xbf16> // prints: ( 0.5, 9 )
  %f = arith.extf %squares : vector<2xbf16> to vector<2xf32>
  %roots = math.sqrt %f : vector<2xf32>
  %fused = vector.fma %roots, %roots, %f : vector<2xf32>
  vector.print %fused : vector<2xf32> // prints: ( 0.5, 18 )
  %powers = math.exp2 %f : vector<2xf32>
  vector.print %powers : vector<2xf32> // prints: ( 1.18921, 512 )
  %n = arith.constant dense<[-128, 7]> : vector<2xi8>
  %d = arith.constant dense<[-1, -2]> : vector<2xi8>
  %rest = arith.remsi %n, %d : vector<2xi8>
  vector.print %rest : vector<2xi8> // prints: ( 0, 1 )
  %low, %high = arith.mulsi_extended %n, %d : vector<2xi8>
  vector.print %high : vector<2xi8> // prints: ( 0, -1 )
  %zeros = math.ctlz %n : vector<2xi8>
  vector.print %zeros : vector<2xi8> // prints: ( 0, 5 )
  return
}

// -----

// Reductions and products.
#product = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (j, i)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}
func.func @main() {
  %v = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : vector<2x3xi8>
  %pair = arith.constant dense<[10, 20]> : vector<2xi8>
  %row = vector.extract %v[1] : vector<3xi8> from vector<2x3xi8>
  %least = vector.reduction <minsi>, %row : vector<3xi8> into i8
  vector.print %least : i8 // prints: -6
  %unsigned = vector.bitcast %row : vector<3xi8> to vector<3xui8>
  %most = vector.reduction <maxui>, %unsigned : vector<3xui8> into ui8
  vector.print %most : ui8 // prints: 250
  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %floats = arith.constant dense<[-4.0, 5.0, -2.0]> : vector<3xf32>
  %greatest = vector.mask %some { vector.reduction <maximumf>, %floats : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %greatest : f32 // prints: -2
  %sums = vector.multi_reduction <add>, %v, %pair [1] : vector<2x3xi8> to vector<2xi8>
  vector.print %sums : vector<2xi8> // prints: ( 16, 23 )
  %running, %last = vector.scan <add>, %v, %pair {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  vector.print %running : vector<2x3xi8> // prints: ( ( 1, 3, 6 ), ( 4, 9, 3 ) )
  %before, %end = vector.scan <add>, %v, %pair {inclusive = false, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  vector.print %before : vector<2x3xi8> // prints: ( ( 10, 11, 13 ), ( 20, 24, 29 ) )
  vector.print %end : vector<2xi8> // prints: ( 13, 29 )
  %corner = vector.constant_mask [2, 2] : vector<2x3xi1>
  %outer = vector.mask %corner { vector.outerproduct %pair, %row, %v : vector<2xi8>, vector<3xi8> } : vector<2x3xi1> -> vector<2x3xi8>
  vector.print %outer : vector<2x3xi8> // prints: ( ( 41, 52, 3 ), ( 84, 105, -6 ) )
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %promoted = vector.contract #product %v, %outer, %ones : vector<2x3xi8>, vector<2x3xi8> into vector<2x2xi32>
  vector.print %promoted : vector<2x2xi32> // prints: ( ( 155, 407 ), ( 277, 898 ) )
  return
}

// -----

// Memory.
memref.global "private" @digits : memref<3x4xi16> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i16
  %others = arith.constant dense<[-5, -6, -7]> : vector<3xi16>
  %some = arith.constant dense<[true, false, true]> : vector<3xi1>
  %offsets = arith.constant dense<[5, 100, -1]> : vector<3xi8>
  %m = memref.get_global @digits : memref<3x4xi16>
  %block = vector.load %m[%c1, %c2] : memref<3x4xi16>, vector<2x2xi16>
  vector.print %block : vector<2x2xi16> // prints: ( ( 6, 7 ), ( 10, 11 ) )
  %across = affine.vector_load %m[1, 2] : memref<3x4xi16>, vector<3xi16>
  vector.print %across : vector<3xi16> // prints: ( 6, 7, 8 )
  %masked = vector.maskedload %m[%c1, %c2], %some, %others : memref<3x4xi16>, vector<3xi1>, vector<3xi16> into vector<3xi16>
  vector.print %masked : vector<3xi16> // prints: ( 6, -6, 8 )
  %lower = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<3x4xi16> to memref<2x4xi16, strided<[4, 1], offset: 4>>
  %viewed = vector.maskedload %lower[%c0, %c2], %some, %others : memref<2x4xi16, strided<[4, 1], offset: 4>>, vector<3xi1>, vector<3xi16> into vector<3xi16>
  vector.print %viewed : vector<3xi16> // prints: ( 6, -6, 8 )
  %expanded = vector.expandload %m[%c2, %c2], %some, %others : memref<3x4xi16>, vector<3xi1>, vector<3xi16> into vector<3xi16>
  vector.print %expanded : vector<3xi16> // prints: ( 10, -6, 11 )
  %gathered = vector.gather %m[%c1, %c0] [%offsets], %some, %others : memref<3x4xi16>, vector<3xi8>, vector<3xi1>, vector<3xi16> into vector<3xi16>
  vector.print %gathered : vector<3xi16> // prints: ( 9, -6, 3 )
  %turned = vector.transfer_read %m[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi16>, vector<3x2xi16>
  vector.print %turned : vector<3x2xi16> // prints: ( ( 6, 10 ), ( 7, 11 ), ( -1, -1 ) )
  %sevens = arith.constant dense<7> : vector<3x2xi16>
  %repeated = vector.mask %some, %sevens {
    vector.transfer_read %m[%c1, %c1], %pad {in_bounds = [false, true], permutation_map = affine_map<(i, j) -> (i, 0)>} : memref<3x4xi16>, vector<3x2xi16>
  } : vector<3xi1> -> vector<3x2xi16>
  vector.print %repeated : vector<3x2xi16> // prints: ( ( 5, 5 ), ( 7, 7 ), ( -1, -1 ) )

  vector.store %block, %m[%c0, %c0] : memref<3x4xi16>, vector<2x2xi16>
  vector.compressstore %m[%c0, %c2], %some, %others : memref<3x4xi16>, vector<3xi1>, vector<3xi16>
  vector.maskedstore %m[%c2, %c0], %some, %others : memref<3x4xi16>, vector<3xi1>, vector<3xi16>
  vector.scatter %m[%c1, %c2] [%offsets], %some, %masked : memref<3x4xi16>, vector<3xi8>, vector<3xi1>, vector<3xi16>
  vector.transfer_write %gathered, %m[%c1, %c2] : vector<3xi16>, memref<3x4xi16>
  %rows = vector.type_cast %m : memref<3x4xi16> to memref<3xvector<4xi16>>
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<3x4xi16>, vector<3x4xi16>
  vector.print %all : vector<3x4xi16> // prints: ( ( 6, 7, -5, -7 ), ( 10, 8, 9, -6 ), ( -5, 9, -7, 6 ) )
  %first = memref.load %rows[%c0] : memref<3xvector<4xi16>>
  %tail = vector.transfer_read %rows[%c2], %first : memref<3xvector<4xi16>>, vector<2x4xi16>
  vector.print %tail : vector<2x4xi16> // prints: ( ( -5, 9, -7, 6 ), ( 6, 7, -5, -7 ) )

  %flags = memref.alloca() : memref<3xi1>
  affine.vector_store %some, %flags[0] : memref<3xi1>, vector<3xi1>
  %flag = memref.load %flags[%c2] : memref<3xi1>
  vector.print %flag : i1 // prints: 1
  return
}

// -----

// Vectors so long that their ops become loops.
func.func @main() {
  %zero = arith.constant 0 : index
  %zeros = arith.constant dense<0> : vector<15xindex>
  %step = vector.step : vector<1050xindex>
  %grid = vector.shape_cast %step : vector<1050xindex> to vector<15x70xindex>
  %turned = vector.transpose %grid, [1, 0] : vector<15x70xindex> to vector<70x15xindex>
  %lane = vector.extract %turned[3, 2] : index from vector<70x15xindex>
  vector.print %lane : index // prints: 143
  %cleared = vector.insert %zeros, %turned[69] : vector<15xindex> into vector<70x15xindex>
  %sums = vector.multi_reduction <add>, %cleared, %zeros [0] : vector<70x15xindex> to vector<15xindex>
  %sum = vector.extract %sums[1] : index from vector<15xindex>
  vector.print %sum : index // prints: 7176
  return
}
