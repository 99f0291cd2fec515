// Boxes that a region gives become static data, with their sharing and their cycles.
!T = !dyn.param<"T">
!list = !data.list<!dyn.any>
!cell = !data.cell<!dyn.any>
!number = !dyn.abstract<"number">
dyn.type i8 : i32
dyn.type i32 : f64
dyn.type f64 : !number
dyn.conversion @widen
dyn.conversion @to_real

func.func private @widen(%x: i8) -> i32 {
  %r = arith.extsi %x : i8 to i32
  return %r : i32
}
func.func private @to_real(%x: i32) -> f64 {
  %r = arith.sitofp %x : i32 to f64
  return %r : f64
}

dyn.overload "add" = @add_integers
dyn.overload "add" = @add_reals
func.func private @add_integers(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}
func.func private @add_reals(%a: f64, %b: f64) -> f64 {
  %r = arith.addf %a, %b : f64
  return %r : f64
}

func.func private @sum(%box: !dyn.any) -> !dyn.any {
  %isList = dyn.is %box : !list
  %r = scf.if %isList -> !dyn.any {
    %list = dyn.cast %box : !dyn.any to !list
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %n = data.list_length %list : !list
    %zero = arith.constant 0 : i8
    %start = dyn.box %zero : i8
    %total = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> !dyn.any {
      %element = data.list_get %list[%i] : !list
      %part = func.call @sum(%element) : (!dyn.any) -> !dyn.any
      %next = dyn.call "add"(%sum, %part) : (!dyn.any, !dyn.any) -> !dyn.any
      scf.yield %next : !dyn.any
    }
    scf.yield %total : !dyn.any
  } else {
    scf.yield %box : !dyn.any
  }
  return %r : !dyn.any
}

// Each instance has a region of its own.
func.func private @square_of_count(%all: !dyn.pack<!T>) -> index {
  %n = dyn.count %all : !dyn.pack<!T>
  %r = comptime.eval -> (index) {
    %square = arith.muli %n, %n : index
    comptime.yield %square : index
  }
  return %r : index
}

// expect: 5 10 true 1 4 9
func.func @main() -> (f64, f64, i1, index, index, f64) {
  %two = arith.constant 2 : i32
  %known = dyn.call "add"(%two, %two) : (i32, i32) -> i32
  %tree, %ring = comptime.eval -> (!dyn.any, !dyn.any) {
    %half = arith.constant 0.5 : f64
    %x = dyn.box %two : i32
    %y = dyn.box %half : f64
    %inner = data.list(%x, %y) : !list
    %shared = dyn.box %inner : !list
    %outer = data.list(%shared, %shared) : !list
    %box = dyn.box %outer : !list
    %cell = data.cell %x : !cell
    %around = dyn.box %cell : !cell
    %old = data.cell_set %cell, %around : !cell
    comptime.yield %box, %around : !dyn.any, !dyn.any
  }
  %bigger = comptime.eval -> (!dyn.any) {
    %list = data.list(%tree, %tree) : !list
    %box = dyn.box %list : !list
    comptime.yield %box : !dyn.any
  }
  %a = dyn.call @sum(%tree) : (!dyn.any) -> f64
  %b = dyn.call @sum(%bigger) : (!dyn.any) -> f64
  %cell = dyn.unbox %ring : !cell
  %next = data.cell_get %cell : !cell
  %again = dyn.unbox %next : !cell
  %same = data.same %cell, %again : !cell, !cell
  %c = dyn.call @square_of_count(%two) : (i32) -> index
  %d = dyn.call @square_of_count(%two, %a) : (i32, f64) -> index
  %spelt = data.constant([!list, [[i8, 4 : i8], [!list, [[f64, 5.0]]]]]) : !own.ref<!dyn.any>
  %copy = own.copy %spelt : !own.ref<!dyn.any>
  %e = dyn.call @sum(%copy) : (!dyn.any) -> f64
  return %a, %b, %same, %c, %d, %e : f64, f64, i1, index, index, f64
}
