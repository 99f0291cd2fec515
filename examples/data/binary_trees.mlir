// Grows perfect binary trees, counts their nodes and frees them, while one large tree stays alive.
// A tree is one pointer, which is null if it is empty, and a node is two: just as in C.
// expect: 4398

!tree = !data.enum<"Tree", Empty, Node(!data.box<!data.tuple<!data.self<"Tree">, !data.self<"Tree">>>)>
!children = !data.tuple<!tree, !tree>

func.func private @grow(%depth: i32) -> !tree {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %is_leaf = arith.cmpi eq, %depth, %zero : i32
  %left, %right = scf.if %is_leaf -> (!tree, !tree) {
    %l = data.variant Empty : !tree
    %r = data.variant Empty : !tree
    scf.yield %l, %r : !tree, !tree
  } else {
    %below = arith.subi %depth, %one : i32
    %l = func.call @grow(%below) : (i32) -> !tree
    %r = func.call @grow(%below) : (i32) -> !tree
    scf.yield %l, %r : !tree, !tree
  }
  %children = data.pack(%left, %right) : !children
  %box = data.box %children : !data.box<!children>
  %tree = data.variant Node(%box) : !tree
  return %tree : !tree
}

func.func private @count(%tree: !own.ref<!tree>) -> i64 {
  %nodes = data.match %tree : !own.ref<!tree> -> i64
  case Empty {
    %zero = arith.constant 0 : i64
    data.yield %zero : i64
  }
  case Node(%box) {
    %one = arith.constant 1 : i64
    %children = data.deref %box : !own.ref<!data.box<!children>>
    %left, %right = data.unpack %children : !own.ref<!children>
    %l = func.call @count(%left) : (!own.ref<!tree>) -> i64
    %r = func.call @count(%right) : (!own.ref<!tree>) -> i64
    %below = arith.addi %l, %r : i64
    %all = arith.addi %below, %one : i64
    data.yield %all : i64
  }
  return %nodes : i64
}

// The tree is dropped as this returns.
func.func private @count_new(%depth: i32) -> i64 {
  %tree = func.call @grow(%depth) : (i32) -> !tree
  %seen = own.borrow %tree : !tree
  %nodes = func.call @count(%seen) : (!own.ref<!tree>) -> i64
  return %nodes : i64
}

// Makes about as many nodes at each depth from 4 up, and returns how many there were in all.
func.func @run(%deepest: i32) -> i64 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %shallowest = arith.constant 4 : i32
  %beyond = arith.addi %deepest, %one : i32
  %stretched = func.call @count_new(%beyond) : (i32) -> i64
  %lasting = func.call @grow(%deepest) : (i32) -> !tree
  %passing = scf.for %depth = %shallowest to %beyond step %two iter_args(%total = %stretched) -> i64 : i32 {
    %spare = arith.subi %deepest, %depth : i32
    %shift = arith.addi %spare, %shallowest : i32
    %trees = arith.shli %one, %shift : i32
    %sum = scf.for %i = %zero to %trees step %one iter_args(%so_far = %total) -> i64 : i32 {
      %nodes = func.call @count_new(%depth) : (i32) -> i64
      %more = arith.addi %so_far, %nodes : i64
      scf.yield %more : i64
    }
    scf.yield %sum : i64
  }
  %seen = own.borrow %lasting : !tree
  %kept = func.call @count(%seen) : (!own.ref<!tree>) -> i64
  %all = arith.addi %passing, %kept : i64
  return %all : i64
}

func.func @main() -> i64 {
  %depth = arith.constant 6 : i32
  %nodes = func.call @run(%depth) : (i32) -> i64
  return %nodes : i64
}
