// The ways to place 6 queens on a board of 6 rows and n columns.
// Exercises calls that take a memref and many arguments, and small helpers that branch.

func.func private @distance(%a: i32, %b: i32) -> i32 {
  %less = arith.cmpi slt, %a, %b : i32
  %d = scf.if %less -> i32 {
    %up = arith.subi %b, %a overflow<nsw> : i32
    scf.yield %up : i32
  } else {
    %down = arith.subi %a, %b overflow<nsw> : i32
    scf.yield %down : i32
  }
  return %d : i32
}

func.func private @attacks(%row: i32, %column: i32, %other_row: i32, %other_column: i32) -> i1 {
  %same = arith.cmpi eq, %column, %other_column : i32
  %attacks = scf.if %same -> i1 {
    scf.yield %same : i1
  } else {
    %rows = func.call @distance(%row, %other_row) : (i32, i32) -> i32
    %columns = func.call @distance(%column, %other_column) : (i32, i32) -> i32
    %diagonal = arith.cmpi eq, %rows, %columns : i32
    scf.yield %diagonal : i1
  }
  return %attacks : i1
}

func.func private @is_safe(%board: memref<6xi32>, %row: i32, %column: i32, %from: i32) -> i1 {
  %done = arith.cmpi eq, %from, %row : i32
  %safe = scf.if %done -> i1 {
    scf.yield %done : i1
  } else {
    %at = arith.index_cast %from : i32 to index
    %other = memref.load %board[%at] : memref<6xi32>
    %attacked = func.call @attacks(%row, %column, %from, %other) : (i32, i32, i32, i32) -> i1
    %rest = scf.if %attacked -> i1 {
      %false = arith.constant false
      scf.yield %false : i1
    } else {
      %one = arith.constant 1 : i32
      %next = arith.addi %from, %one overflow<nsw> : i32
      %later = func.call @is_safe(%board, %row, %column, %next) : (memref<6xi32>, i32, i32, i32) -> i1
      scf.yield %later : i1
    }
    scf.yield %rest : i1
  }
  return %safe : i1
}

func.func private @place(%board: memref<6xi32>, %row: i32, %columns: i32) -> i64 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rows = arith.constant 6 : i32
  %full = arith.cmpi eq, %row, %rows : i32
  %ways = scf.if %full -> i64 {
    %single = arith.constant 1 : i64
    scf.yield %single : i64
  } else {
    %none = arith.constant 0 : i64
    %all = scf.for %column = %zero to %columns step %one iter_args(%so_far = %none) -> i64 : i32 {
      %safe = func.call @is_safe(%board, %row, %column, %zero) : (memref<6xi32>, i32, i32, i32) -> i1
      %sum = scf.if %safe -> i64 {
        %at = arith.index_cast %row : i32 to index
        memref.store %column, %board[%at] : memref<6xi32>
        %next = arith.addi %row, %one overflow<nsw> : i32
        %below = func.call @place(%board, %next, %columns) : (memref<6xi32>, i32, i32) -> i64
        %more = arith.addi %so_far, %below overflow<nsw> : i64
        scf.yield %more : i64
      } else {
        scf.yield %so_far : i64
      }
      scf.yield %sum : i64
    }
    scf.yield %all : i64
  }
  return %ways : i64
}

func.func @run(%n: i64) -> i64 {
  %zero = arith.constant 0 : i32
  %columns = arith.trunci %n : i64 to i32
  %board = memref.alloca() : memref<6xi32>
  %ways = func.call @place(%board, %zero, %columns) : (memref<6xi32>, i32, i32) -> i64
  return %ways : i64
}
