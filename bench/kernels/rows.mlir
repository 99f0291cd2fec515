// A checksum of a 16 x 8 grid after n rounds that each mix one row into another.
// Exercises views, and helpers that keep their variables on the stack as a simple front end leaves them.
!row = memref<8xi32, strided<[1], offset: ?>>

func.func private @weigh(%row: !row) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %one = arith.constant 1 : i32
  %factor = arith.constant 33 : i32
  %hash = memref.alloca() : memref<i32>
  memref.store %one, %hash[] : memref<i32>
  scf.for %i = %c0 to %c8 step %c1 {
    %old = memref.load %hash[] : memref<i32>
    %scaled = arith.muli %old, %factor : i32
    %item = memref.load %row[%i] : !row
    %new = arith.xori %scaled, %item : i32
    memref.store %new, %hash[] : memref<i32>
  }
  %result = memref.load %hash[] : memref<i32>
  return %result : i32
}

func.func private @stir(%row: !row, %weight: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %three = arith.constant 3 : i32
  %carry = memref.alloca() : memref<i32>
  memref.store %weight, %carry[] : memref<i32>
  scf.for %i = %c0 to %c8 step %c1 {
    %in = memref.load %carry[] : memref<i32>
    %item = memref.load %row[%i] : !row
    %sum = arith.addi %item, %in : i32
    memref.store %sum, %row[%i] : !row
    %out = arith.shrui %sum, %three : i32
    memref.store %out, %carry[] : memref<i32>
  }
  return
}

func.func @run(%n: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %blank = arith.constant 0 : i32
  %top = arith.constant 28 : i32
  %zero = arith.constant 0 : i64
  %grid = memref.alloc() : memref<16x8xi32>
  scf.for %i = %c0 to %c16 step %c1 {
    scf.for %j = %c0 to %c8 step %c1 {
      memref.store %blank, %grid[%i, %j] : memref<16x8xi32>
    }
  }
  %rounds = arith.index_cast %n : i64 to index
  %total = scf.for %t = %c0 to %rounds step %c1 iter_args(%sum = %zero) -> i64 {
    %from = arith.remui %t, %c16 : index
    %source = memref.subview %grid[%from, 0] [1, 8] [1, 1] : memref<16x8xi32> to !row
    %weight = func.call @weigh(%source) : (!row) -> i32
    %choice = arith.shrui %weight, %top : i32
    %to = arith.index_castui %choice : i32 to index
    %target = memref.subview %grid[%to, 0] [1, 8] [1, 1] : memref<16x8xi32> to !row
    func.call @stir(%target, %weight) : (!row, i32) -> ()
    %term = arith.extui %weight : i32 to i64
    %more = arith.addi %sum, %term : i64
    scf.yield %more : i64
  }
  memref.dealloc %grid : memref<16x8xi32>
  return %total : i64
}
