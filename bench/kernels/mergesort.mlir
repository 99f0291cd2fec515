// A checksum of n numbers after a merge sort that gives each run a new array.
// Exercises handles: allocation, moves, borrows and drops.

!buf = !own.array<i32>

func.func private @merge(%left: !own.ref<!buf>, %right: !own.ref<!buf>, %out: !own.mut<!buf>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %lefts = own.length %left : !own.ref<!buf>
  %rights = own.length %right : !own.ref<!buf>
  %all = own.length %out : !own.mut<!buf>
  %end:2 = scf.for %k = %c0 to %all step %c1 iter_args(%i = %c0, %j = %c0) -> (index, index) {
    %right_done = arith.cmpi eq, %j, %rights : index
    %left_first = scf.if %right_done -> i1 {
      scf.yield %right_done : i1
    } else {
      %has_left = arith.cmpi ult, %i, %lefts : index
      %lower = scf.if %has_left -> i1 {
        %x = own.load %left[%i] : !own.ref<!buf>
        %y = own.load %right[%j] : !own.ref<!buf>
        %ordered = arith.cmpi sle, %x, %y : i32
        scf.yield %ordered : i1
      } else {
        scf.yield %has_left : i1
      }
      scf.yield %lower : i1
    }
    %next:2 = scf.if %left_first -> (index, index) {
      %x = own.load %left[%i] : !own.ref<!buf>
      own.store %x, %out[%k] : !own.mut<!buf>
      %next_i = arith.addi %i, %c1 : index
      scf.yield %next_i, %j : index, index
    } else {
      %y = own.load %right[%j] : !own.ref<!buf>
      own.store %y, %out[%k] : !own.mut<!buf>
      %next_j = arith.addi %j, %c1 : index
      scf.yield %i, %next_j : index, index
    }
    scf.yield %next#0, %next#1 : index, index
  }
  return
}

func.func private @sorted(%items: !own.ref<!buf>, %from: index, %count: index) -> !buf {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %result = own.alloc %count : !buf
  %out = own.borrow_mut %result : !buf
  %single = arith.cmpi eq, %count, %c1 : index
  scf.if %single {
    %x = own.load %items[%from] : !own.ref<!buf>
    own.store %x, %out[%c0] : !own.mut<!buf>
  } else {
    %half = arith.divui %count, %c2 : index
    %middle = arith.addi %from, %half : index
    %rest = arith.subi %count, %half : index
    %left = func.call @sorted(%items, %from, %half) : (!own.ref<!buf>, index, index) -> !buf
    %right = func.call @sorted(%items, %middle, %rest) : (!own.ref<!buf>, index, index) -> !buf
    %l = own.borrow %left : !buf
    %r = own.borrow %right : !buf
    func.call @merge(%l, %r, %out) : (!own.ref<!buf>, !own.ref<!buf>, !own.mut<!buf>) -> ()
  }
  return %result : !buf
}

func.func @run(%n: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %prime = arith.constant 31 : i64
  %seed = arith.constant 1 : i32
  %multiplier = arith.constant 1664525 : i32
  %increment = arith.constant 1013904223 : i32
  %eight = arith.constant 8 : i32
  %count = arith.index_cast %n : i64 to index
  %items = own.alloc %count : !buf
  %fill = own.borrow_mut %items : !buf
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%random = %seed) -> i32 {
    %product = arith.muli %random, %multiplier : i32
    %next = arith.addi %product, %increment : i32
    %item = arith.shrui %next, %eight : i32
    own.store %item, %fill[%i] : !own.mut<!buf>
    scf.yield %next : i32
  }
  %unsorted = own.borrow %items : !buf
  %result = func.call @sorted(%unsorted, %c0, %count) : (!own.ref<!buf>, index, index) -> !buf
  %read = own.borrow %result : !buf
  %checksum = scf.for %i = %c0 to %count step %c1 iter_args(%sum = %zero) -> i64 {
    %item = own.load %read[%i] : !own.ref<!buf>
    %term = arith.extui %item : i32 to i64
    %scaled = arith.muli %sum, %prime : i64
    %next = arith.addi %scaled, %term : i64
    scf.yield %next : i64
  }
  return %checksum : i64
}
