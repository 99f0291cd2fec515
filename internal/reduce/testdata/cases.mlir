// An op comes out of its loop, its branch and its function.
// keeps: arith.remui
// ops: 3
func.func private @helper(%a: i32, %b: i32, %unused: f32) -> (i32, i32) {
  %c = arith.cmpi ult, %a, %b : i32
  %r = scf.if %c -> i32 {
    %x = arith.remui %a, %b : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  return %r, %a : i32, i32
}
func.func @f(%n: index, %x: i32, %y: f32) -> i32 {
  %c1 = arith.constant 1 : index
  %s = scf.for %i = %c1 to %n step %c1 iter_args(%t = %x) -> i32 {
    %u:2 = func.call @helper(%t, %x, %y) : (i32, i32, f32) -> (i32, i32)
    scf.yield %u#0 : i32
  }
  return %s : i32
}
// -----
// The numbers that reach an op become constants.
// keeps: arith.muli
// returns: 1001 : i64
// ops: 5
func.func @main() -> i64 {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c14 = arith.constant 14 : i64
  %sum = scf.for %i = %c0 to %c14 step %c1 iter_args(%t = %c0) -> i64 : i64 {
    %u = arith.addi %t, %i : i64
    scf.yield %u : i64
  }
  %c3 = arith.constant 3 : i64
  %eleven = arith.subi %c14, %c3 : i64
  %product = arith.muli %sum, %eleven : i64
  return %product : i64
}
// -----
// Blocks go, with their arguments.
// keeps: vector.print
// ops: 3
func.func @f(%c: i1, %n: i32) {
  cf.switch %n : i32, [default: ^a(%n, %c : i32, i1), 1: ^b(%n : i32), 2: ^done]
^a(%x: i32, %again: i1):
  cf.cond_br %again, ^b(%x : i32), ^done
^b(%y: i32):
  vector.print %y : i32
  cf.br ^a(%y, %c : i32, i1)
^done:
  return
}
// -----
// A loop stops carrying what does not matter.
// keeps: scf.for
// keeps: scf.yield
// keeps: f32) {
// ops: 4
func.func @f(%n: index, %x: i32, %y: f32) -> (i32, f32) {
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %y) -> (i32, f32) {
    %c = arith.addi %a, %a : i32
    scf.yield %c, %b : i32, f32
  }
  return %r#0, %r#1 : i32, f32
}
// -----
// Unknown ops and types shrink too.
// keeps: my.use
// ops: 2
!thing = !my.thing<4>
"my.scope"() ({
  %a = "my.make"() {note = "x"} : () -> !thing loc("a.c":1:2)
  %b = "my.change"(%a) : (!thing) -> !thing
  "my.use"(%b) : (!thing) -> ()
  "my.end"() : () -> ()
}) : () -> ()
// -----
// Data gives way to the least of its type, so what remains still runs. Its alias stays.
// keeps: data.tag
// keeps: !tree =
// returns: 0 : i32
// ops: 4
!tree = !data.enum<"Tree", Leaf, Fork(!data.string, !data.box<!data.self<"Tree">>)>
func.func private @prune(%tree: !tree) -> !tree {
  %rest = data.match %tree : !tree -> !tree
  case Leaf {
    %leaf = data.variant Leaf : !tree
    data.yield %leaf : !tree
  }
  case Fork(%name, %box) {
    %inner = data.unbox %box : !data.box<!tree>
    data.yield %inner : !tree
  }
  return %rest : !tree
}
func.func @main() -> i32 {
  %static = data.constant(["Fork", "a", [["Leaf"]]]) : !own.ref<!tree>
  %tree = own.copy %static : !own.ref<!tree>
  %rest = call @prune(%tree) : (!tree) -> !tree
  %tag = data.tag %rest : !tree
  return %tag : i32
}
