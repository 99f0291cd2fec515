// The sum of the values of n expression trees, each of which is built, evaluated twice and freed.
// Exercises enums, matches and boxes.

!expr = !data.enum<"Expr", Number(i64), Variable,
  Sum(!data.box<!data.self<"Expr">>, !data.box<!data.self<"Expr">>),
  Product(!data.box<!data.self<"Expr">>, !data.box<!data.self<"Expr">>)>
!child = !data.box<!expr>

func.func private @grow(%depth: i64, %seed: i64) -> !child {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %flag = arith.andi %seed, %four : i64
  %first_kind = arith.cmpi eq, %flag, %zero : i64
  %is_leaf = arith.cmpi eq, %depth, %zero : i64
  %expr = scf.if %is_leaf -> !expr {
    %leaf = scf.if %first_kind -> !expr {
      %number = data.variant Number(%seed) : !expr
      scf.yield %number : !expr
    } else {
      %variable = data.variant Variable : !expr
      scf.yield %variable : !expr
    }
    scf.yield %leaf : !expr
  } else {
    %below = arith.subi %depth, %one : i64
    %left_seed = arith.muli %seed, %three : i64
    %left = func.call @grow(%below, %left_seed) : (i64, i64) -> !child
    %right_seed = arith.addi %seed, %depth : i64
    %right = func.call @grow(%below, %right_seed) : (i64, i64) -> !child
    %node = scf.if %first_kind -> !expr {
      %sum = data.variant Sum(%left, %right) : !expr
      scf.yield %sum : !expr
    } else {
      %product = data.variant Product(%left, %right) : !expr
      scf.yield %product : !expr
    }
    scf.yield %node : !expr
  }
  %box = data.box %expr : !child
  return %box : !child
}

func.func private @value(%box: !own.ref<!child>, %x: i64) -> i64 {
  %expr = data.deref %box : !own.ref<!child>
  %value = data.match %expr : !own.ref<!expr> -> i64
  case Number(%borrowed) {
    %number = own.copy %borrowed : !own.ref<i64>
    data.yield %number : i64
  }
  case Variable {
    data.yield %x : i64
  }
  case Sum(%left, %right) {
    %l = func.call @value(%left, %x) : (!own.ref<!child>, i64) -> i64
    %r = func.call @value(%right, %x) : (!own.ref<!child>, i64) -> i64
    %sum = arith.addi %l, %r : i64
    data.yield %sum : i64
  }
  case Product(%left, %right) {
    %l = func.call @value(%left, %x) : (!own.ref<!child>, i64) -> i64
    %r = func.call @value(%right, %x) : (!own.ref<!child>, i64) -> i64
    %product = arith.muli %l, %r : i64
    data.yield %product : i64
  }
  return %value : i64
}

func.func @run(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %depth = arith.constant 8 : i64
  %total = scf.for %i = %zero to %n step %one iter_args(%sum = %zero) -> i64 : i64 {
    %tree = func.call @grow(%depth, %i) : (i64, i64) -> !child
    %seen = own.borrow %tree : !child
    %first = func.call @value(%seen, %one) : (!own.ref<!child>, i64) -> i64
    %second = func.call @value(%seen, %first) : (!own.ref<!child>, i64) -> i64
    %next = arith.addi %sum, %second : i64
    scf.yield %next : i64
  }
  return %total : i64
}
