// args: 7
// expect: 7 : index, 1 : index
// prints: 7
// fold-keeps: scf.if vector.print
// fold-removes: scf.yield else
func.func @main(%n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %c = arith.cmpi ne, %n, %zero : index
  %same, %constant, %unused = scf.if %c -> (index, index, index) {
    vector.print %n : index
    %one = arith.constant 1 : index
    scf.yield %n, %one, %n : index, index, index
  } else {
    %one = arith.constant 1 : index
    scf.yield %n, %one, %zero : index, index, index
  }
  return %same, %constant : index, index
}
// -----
// args: 7 8
// expect: 7 : index
// fold-keeps: arith.select
// fold-removes: scf.if
func.func @main(%a: index, %b: index) -> index {
  %c = arith.cmpi slt, %a, %b : index
  %r = scf.if %c -> index {
    scf.yield %a : index
  } else {
    scf.yield %b : index
  }
  return %r : index
}
// -----
// args: 7
// expect: 7 : index, 7 : index
// fold-removes: scf.index_switch
func.func @main(%n: index) -> (index, index) {
  %a = scf.index_switch %n -> index
  default { scf.yield %n : index }
  %b = scf.index_switch %n -> index
  case 1 { scf.yield %n : index }
  default { scf.yield %n : index }
  return %a, %b : index, index
}
// -----
// args: 7
// expect: 7 : index
// prints: 0
// fold-removes: scf.for
func.func @main(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %never = scf.for %i = %n to %n step %one iter_args(%x = %n) -> index {
    vector.print %x : index
    scf.yield %i : index
  }
  scf.for %i = %zero to %one step %one {
    vector.print %i : index
  }
  return %never : index
}
// -----
// A loop of one trip stays if it frees stack.
// prints: 0
// fold-keeps: scf.for
func.func private @escape(%m: memref<index>) attributes {no_inline} {
  %v = memref.load %m[] : memref<index>
  vector.print %v : index
  memref.store %v, %m[] : memref<index>
  return
}
func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %one step %one {
    %m = memref.alloca() : memref<index>
    memref.store %i, %m[] : memref<index>
    func.call @escape(%m) : (memref<index>) -> ()
  }
  return
}
// -----
// args: 3
// expect: 3 : index, 3 : index, 9 : index
// fold-keeps: ->(index)
func.func @main(%n: index) -> (index, index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r:4 = scf.for %i = %zero to %n step %one iter_args(%kept = %n, %unread = %n, %reset = %n, %sum = %zero) -> (index, index, index, index) {
    %next = arith.addi %sum, %kept : index
    scf.yield %kept, %i, %n, %next : index, index, index, index
  }
  return %r#0, %r#2, %r#3 : index, index, index
}
// -----
// args: 7
// expect: 7 : index
// prints: 5
// fold-removes: scf.while
func.func @main(%n: index) -> index {
  %five = arith.constant 5 : index
  %three = arith.constant 3 : index
  %r = scf.while (%i = %five) : (index) -> index {
    vector.print %i : index
    %more = arith.cmpi slt, %i, %three : index
    scf.condition(%more) %n : index
  } do {
  ^body(%j: index):
    scf.yield %j : index
  }
  return %r : index
}
// -----
// args: 3
// expect: 3 : index, 3 : index
// fold-keeps: :(index)->index
func.func @main(%n: index) -> (index, index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r:2 = scf.while (%i = %zero, %limit = %n) : (index, index) -> (index, index) {
    %more = arith.cmpi slt, %i, %limit : index
    scf.condition(%more) %limit, %i : index, index
  } do {
  ^body(%passed: index, %j: index):
    %next = arith.addi %j, %one : index
    scf.yield %next, %passed : index, index
  }
  return %r#0, %r#1 : index, index
}
// -----
// Loops that may not end stay, though nothing uses them.
// args: 1
// fold-keeps: scf.while scf.execute_region
func.func @main(%n: index) {
  %zero = arith.constant 0 : index
  %again = arith.cmpi eq, %n, %zero : index
  scf.while : () -> () { scf.condition(%again) } do { scf.yield }
  scf.execute_region {
    cf.br ^loop
  ^loop:
    cf.cond_br %again, ^loop, ^done
  ^done:
    scf.yield
  }
  return
}
// -----
// args: 7
// expect: 7 : index
// fold-removes: cf.cond_br cf.switch cf.assert
func.func @main(%n: index) -> index {
  %yes = arith.constant true
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : i8
  cf.assert %yes, "holds"
  %c = arith.cmpi eq, %n, %zero : index
  cf.cond_br %c, ^a(%n : index), ^a(%n : index)
^a(%x: index):
  cf.cond_br %yes, ^b, ^end(%zero : index)
^b:
  cf.switch %two : i8, [default: ^end(%zero : index), 1: ^end(%zero : index), 2: ^end(%x : index), 2: ^end(%zero : index)]
^end(%r: index):
  return %r : index
}
// -----
// args: 7
// expect: 7 : index
// fold-removes: call_indirect unrealized_conversion_cast
func.func private @identity(%n: index) -> index {
  return %n : index
}
func.func @main(%n: index) -> index {
  %there:2 = builtin.unrealized_conversion_cast %n : index to i32, i32
  %back = builtin.unrealized_conversion_cast %there#0, %there#1 : i32, i32 to index
  %f = constant @identity : (index) -> index
  %r = call_indirect %f(%back) : (index) -> index
  return %r : index
}
// -----
// In a graph region, an op's results may flow back into it.
// fold-keeps: scf.for scf.if unrealized_conversion_cast
%n = arith.constant 0 : index
%yes = arith.constant true
%a = scf.for %i = %n to %n step %n iter_args(%x = %a) -> index {
  scf.yield %i : index
}
%b = scf.if %yes -> index {
  scf.yield %b : index
} else {
  scf.yield %n : index
}
%c = builtin.unrealized_conversion_cast %c : index to index
"test.use"(%a, %b, %c) : (index, index, index) -> ()
func.func @main() {
  return
}
