module {
  func.func @lanes(%x: f32, %i: index, %row: vector<4xf32>, %grid: vector<2x4xf32>, %dot: vector<f32>) {
    %0 = vector.broadcast %x : f32 to vector<2x[4]xf32>
    %1 = vector.broadcast %row : vector<4xf32> to vector<3x4xf32>
    %2 = vector.from_elements %x, %x : vector<1x2xf32>
    %3:4 = vector.to_elements %row : vector<4xf32>
    %4 = vector.extract %grid[1, %i] : f32 from vector<2x4xf32>
    %5 = vector.extract %grid[-1] : vector<4xf32> from vector<2x4xf32>
    %6 = vector.extract %dot[] : f32 from vector<f32>
    %7 = vector.insert %row, %grid [%i] : vector<4xf32> into vector<2x4xf32>
    %8 = vector.step : vector<4xindex>
    return
  }
  func.func @scalable(%row: vector<4xf32>, %long: vector<[8]xf32>) {
    %0 = vector.vscale
    %1 = vector.scalable.extract %long[4] : vector<4xf32> from vector<[8]xf32>
    %2 = vector.scalable.insert %row, %long[8] : vector<4xf32> into vector<[8]xf32>
    return
  }
  func.func @rearrange(%row: vector<4xf32>, %grid: vector<2x4xf32>, %dot: vector<f32>) {
    %0 = vector.shape_cast %grid : vector<2x4xf32> to vector<8xf32>
    %1 = vector.bitcast %grid : vector<2x4xf32> to vector<2x16xi8>
    %2 = vector.shuffle %row, %row [0, 7, -1] : vector<4xf32>, vector<4xf32>
    %3 = vector.shuffle %dot, %dot [1, 0] {note} : vector<f32>, vector<f32>
    %4 = vector.transpose %grid, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %5 = vector.interleave %dot, %dot : vector<f32> -> vector<2xf32>
    %6:2 = vector.deinterleave %grid : vector<2x4xf32> -> vector<2x2xf32>
    %7 = vector.extract_strided_slice %grid {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
    %8 = vector.insert_strided_slice %row, %grid {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
    return
  }
  func.func @combine(%x: f32, %pair: vector<2xf32>, %row: vector<4xf32>, %grid: vector<2x4xf32>) {
    %0 = vector.fma %row, %row, %row : vector<4xf32>
    %1 = vector.reduction <maxnumf>, %row : vector<4xf32> into f32
    %2 = vector.reduction <add>, %row, %x fastmath<reassoc> : vector<4xf32> into f32
    %3 = vector.multi_reduction <mul>, %grid, %row [0] : vector<2x4xf32> to vector<4xf32>
    %4:2 = vector.scan <add>, %grid, %pair {inclusive = true, reduction_dim = 1 : i64} : vector<2x4xf32>, vector<2xf32>
    %5 = vector.outerproduct %row, %x : vector<4xf32>, f32
    %6 = vector.outerproduct %pair, %row, %grid {kind = #vector.kind<minimumf>} : vector<2xf32>, vector<4xf32>
    %7 = vector.contract {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0)>], iterator_types = ["parallel", "reduction"]} %grid, %row, %pair {note} : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
    return
  }
  func.func @memory(%m: memref<8x8xf32>, %t: tensor<?xf32>, %i: index, %row: vector<4xf32>, %mask: vector<4xi1>, %at: vector<4xi32>) {
    %0 = vector.load %m[%i, %i] {alignment = 16 : i64, nontemporal = true} : memref<8x8xf32>, vector<2x4xf32>
    vector.store %row, %m[%i, %i] : memref<8x8xf32>, vector<4xf32>
    %1 = vector.maskedload %m[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %m[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
    %2 = vector.expandload %m[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %m[%i, %i], %mask, %row : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
    %3 = vector.gather %t[%i] [%at], %mask, %row : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    %4 = vector.scatter %t[%i] [%at], %mask, %row : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
    %5 = vector.type_cast %m : memref<8x8xf32> to memref<vector<8x8xf32>>
    return
  }
  func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?xf32>, %rows: memref<?xvector<4xf32>>, %i: index, %x: f32, %row: vector<4xf32>) {
    %0 = vector.create_mask %i, %i : vector<4x2xi1>
    %1 = vector.constant_mask [3] : vector<4xi1>
    %2 = vector.transfer_read %m[%i, %i], %x, %0 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : memref<?x?xf32>, vector<2x4xf32>
    %3 = vector.transfer_read %rows[%i], %row : memref<?xvector<4xf32>>, vector<2x4xf32>
    vector.transfer_write %row, %m[%i, %i], %1 : vector<4xf32>, memref<?x?xf32>
    %4 = vector.transfer_write %row, %t[%i] : vector<4xf32>, tensor<?xf32>
    %5 = vector.mask %1, %row { vector.transfer_read %t[%i], %x : tensor<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %1 { vector.transfer_write %row, %m[%i, %i] : vector<4xf32>, memref<?x?xf32> } {note} : vector<4xi1>
    %6 = vector.mask %1 {
      vector.yield %row : vector<4xf32>
    } : vector<4xi1> -> vector<4xf32>
    return
  }
}
