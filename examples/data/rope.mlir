// The Fibonacci word 0100101001001..., as a rope that the compiler builds. Each word is the last
// followed by the one before, so trillions of letters take some sixty nodes, as long as the
// static data keeps their sharing.
//
// expect: 6557470319842 382 true
!node = !data.enum<"Rope", Letter(i64), Join(i64, !data.rc<!data.self<"Rope">>, !data.rc<!data.self<"Rope">>)>
!rope = !data.rc<!node>

func.func private @length(%rope: !own.ref<!rope>) -> i64 {
  %node = data.deref %rope : !own.ref<!rope>
  %length = data.match %node : !own.ref<!node> -> i64
  case Letter(%letter) {
    %one = arith.constant 1 : i64
    data.yield %one : i64
  }
  case Join(%total, %left, %right) {
    %n = own.copy %total : !own.ref<i64>
    data.yield %n : i64
  }
  return %length : i64
}

func.func private @letter(%letter: i64) -> !rope {
  %node = data.variant Letter(%letter) : !node
  %rope = data.share %node : !rope
  return %rope : !rope
}

func.func private @join(%left: !rope, %right: !rope) -> !rope {
  %l = own.borrow %left : !rope
  %r = own.borrow %right : !rope
  %m = func.call @length(%l) : (!own.ref<!rope>) -> i64
  %n = func.call @length(%r) : (!own.ref<!rope>) -> i64
  %total = arith.addi %m, %n : i64
  %node = data.variant Join(%total, %left, %right) : !node
  %rope = data.share %node : !rope
  return %rope : !rope
}

func.func private @at(%rope: !own.ref<!rope>, %i: i64) -> i64 {
  %node = data.deref %rope : !own.ref<!rope>
  %found = data.match %node : !own.ref<!node> -> i64
  case Letter(%letter) {
    %copy = own.copy %letter : !own.ref<i64>
    data.yield %copy : i64
  }
  case Join(%total, %left, %right) {
    %split = func.call @length(%left) : (!own.ref<!rope>) -> i64
    %early = arith.cmpi ult, %i, %split : i64
    %letter = scf.if %early -> i64 {
      %first = func.call @at(%left, %i) : (!own.ref<!rope>, i64) -> i64
      scf.yield %first : i64
    } else {
      %rest = arith.subi %i, %split : i64
      %second = func.call @at(%right, %rest) : (!own.ref<!rope>, i64) -> i64
      scf.yield %second : i64
    }
    data.yield %letter : i64
  }
  return %found : i64
}

// Gives the word's length, how many of a thousand letters far into it are 1, and whether its two parts share a node.
func.func @main() -> (i64, i64, i1) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %word = comptime.eval -> (!own.ref<!rope>) {
    %steps = arith.constant 61 : i64
    %a = func.call @letter(%zero) : (i64) -> !rope
    %b = func.call @letter(%one) : (i64) -> !rope
    %words:2 = scf.for %i = %zero to %steps step %one iter_args(%last = %a, %before = %b) -> (!rope, !rope) : i64 {
      %next = func.call @join(%last, %before) : (!rope, !rope) -> !rope
      scf.yield %next, %last : !rope, !rope
    }
    comptime.yield %words#0 : !rope
  }
  %length = func.call @length(%word) : (!own.ref<!rope>) -> i64

  %from = arith.constant 1000000000000 : i64
  %to = arith.constant 1000000001000 : i64
  %ones = scf.for %i = %from to %to step %one iter_args(%sum = %zero) -> i64 : i64 {
    %letter = func.call @at(%word, %i) : (!own.ref<!rope>, i64) -> i64
    %more = arith.addi %sum, %letter : i64
    scf.yield %more : i64
  }

  %root = data.deref %word : !own.ref<!rope>
  %total, %left, %right = data.payload %root[Join] : !own.ref<!node>
  %below = data.deref %left : !own.ref<!rope>
  %part, %start, %middle = data.payload %below[Join] : !own.ref<!node>
  %shared = data.same %start, %right : !own.ref<!rope>, !own.ref<!rope>
  return %length, %ones, %shared : i64, i64, i1
}
