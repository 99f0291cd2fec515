// Below the depth at which a drop stops recursing, the elements of lists and the values of maps still go in order.
// expect: 600 0

!ticket = !data.struct<"Ticket", number: i32, destructor @punch>
!tree = !data.enum<"Tree", Leaf(!ticket), Row(!data.list<!data.self<"Tree">>), Table(!data.map<i32, !data.self<"Tree">>)>
!table = !data.map<i32, !tree>

memref.global "private" @tally : memref<2xi32> = dense<0>

func.func private @punch(%number: i32) {
  %punched = arith.constant 0 : index
  %wrong = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %tally = memref.get_global @tally : memref<2xi32>
  %due = memref.atomic_rmw addi %one, %tally[%punched] : (i32, memref<2xi32>) -> i32
  %gap = arith.xori %due, %number : i32
  %before = memref.atomic_rmw ori %gap, %tally[%wrong] : (i32, memref<2xi32>) -> i32
  return
}

func.func private @leaf(%number: i32) -> !tree {
  %ticket = data.pack(%number) : !ticket
  %leaf = data.variant Leaf(%ticket) : !tree
  return %leaf : !tree
}

func.func @main() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %middle = arith.constant 300 : i32
  %end = arith.constant 600 : i32
  %last = arith.constant 599 : i32
  %nothing = data.list() : !data.list<!tree>
  %empty = data.variant Row(%nothing) : !tree
  %tree = scf.for %high = %middle to %end step %one iter_args(%inner = %empty) -> !tree : i32 {
    %low = arith.subi %last, %high : i32
    %left = func.call @leaf(%low) : (i32) -> !tree
    %right = func.call @leaf(%high) : (i32) -> !tree
    %list = data.list(%left, %inner) : !data.list<!tree>
    %row = data.variant Row(%list) : !tree
    %map = data.map : !table
    %m = own.borrow_mut %map : !table
    %a = data.map_insert %m[%high], %row : !own.mut<!table>
    %b = data.map_insert %m[%low], %right : !own.mut<!table>
    %table = data.variant Table(%map) : !tree
    scf.yield %table : !tree
  }
  own.drop %tree : !tree
  %punched = arith.constant 0 : index
  %wrong = arith.constant 1 : index
  %tally = memref.get_global @tally : memref<2xi32>
  %count = memref.load %tally[%punched] : memref<2xi32>
  %disorder = memref.load %tally[%wrong] : memref<2xi32>
  return %count, %disorder : i32, i32
}
