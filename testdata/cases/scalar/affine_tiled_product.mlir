// A tiled matrix product whose tiles do not divide the size, and a reduction of it.
// expect: 1125 20
func.func @product(%a: memref<?x?xi64>, %c: memref<?x?xi64>, %n: index) {
  affine.for %ii = 0 to %n step 2 {
    affine.parallel (%i, %j) = (%ii, 0) to (min(%ii + 2, symbol(%n)), symbol(%n)) {
      %zero = arith.constant 0 : i64
      %dot = affine.for %k = 0 to %n iter_args(%sum = %zero) -> i64 {
        %x = affine.load %a[%i, %k] : memref<?x?xi64>
        %y = affine.load %a[symbol(%n) - 1 - %k, %j] : memref<?x?xi64>
        %term = arith.muli %x, %y : i64
        %next = arith.addi %sum, %term : i64
        affine.yield %next : i64
      }
      affine.store %dot, %c[%i, %j] : memref<?x?xi64>
    }
  }
  return
}

func.func @main() -> (i64, i64) {
  %n = arith.constant 5 : index
  %a = memref.alloc(%n, %n) : memref<?x?xi64>
  %c = memref.alloc(%n, %n) : memref<?x?xi64>
  affine.for %place = 0 to 25 {
    %i, %j = affine.delinearize_index %place into (%n, %n) : index, index
    %v = affine.apply affine_map<(d0, d1) -> ((d0 - d1 * 2) mod 5 + 1)>(%i, %j)
    %w = arith.index_cast %v : index to i64
    affine.store %w, %a[%i, %j] : memref<?x?xi64>
  }
  call @product(%a, %c, %n) : (memref<?x?xi64>, memref<?x?xi64>, index) -> ()
  %total, %off = affine.parallel (%i, %j) = (0, 0) to (5, 5) reduce ("addi", "addi") -> (i64, i64) {
    %v = affine.load %c[%i, %j] : memref<?x?xi64>
    %counts = affine.if affine_set<(d0, d1) : (d0 - d1 == 0)>(%i, %j) -> i64 {
      %zero = arith.constant 0 : i64
      affine.yield %zero : i64
    } else {
      %one = arith.constant 1 : i64
      affine.yield %one : i64
    }
    affine.yield %v, %counts : i64, i64
  }
  memref.dealloc %a : memref<?x?xi64>
  memref.dealloc %c : memref<?x?xi64>
  return %total, %off : i64, i64
}
