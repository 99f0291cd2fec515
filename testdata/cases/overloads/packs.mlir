!T = !dyn.param<"T">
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

func.func private @digits(%all: !dyn.pack<i32>) -> i32 {
  %zero = arith.constant 0 : i32
  %ten = arith.constant 10 : i32
  %r = dyn.each %i, %digit in %all : !dyn.pack<i32> iter_args(%sum = %zero) -> (i32) {
    %shifted = arith.muli %sum, %ten : i32
    %next = arith.addi %shifted, %digit : i32
    dyn.yield %next : i32
  }
  return %r : i32
}

// Each element has a T of its own.
func.func private @weighted(%all: !dyn.pack<!T>) -> (f64, index) {
  %zero = arith.constant 0.0 : f64
  %r = dyn.each %i, %x in %all : !dyn.pack<!T> iter_args(%sum = %zero) -> (f64) {
    %double = dyn.call "add"(%x, %x) : (!T, !T) -> f64
    %place = arith.index_cast %i : index to i32
    %both = dyn.call "add"(%double, %place) : (f64, i32) -> f64
    %next = arith.addf %sum, %both : f64
    dyn.yield %next : f64
  }
  %n = dyn.count %all : !dyn.pack<!T>
  return %r, %n : f64, index
}

dyn.overload "sum" = @sum_one
dyn.overload "sum" = @sum_more
func.func private @sum_one(%x: !T) -> !T {
  return %x : !T
}
func.func private @sum_more(%x: !dyn.any, %rest: !dyn.pack<!dyn.any>) -> !dyn.any {
  %tail = dyn.call "sum"(%rest) : (!dyn.pack<!dyn.any>) -> !dyn.any
  %r = dyn.call "add"(%x, %tail) : (!dyn.any, !dyn.any) -> !dyn.any
  return %r : !dyn.any
}

// What one walk does to an element, the next does not see.
func.func private @lengths(%all: !dyn.pack<!data.string>) {
  %byte = arith.constant 33 : i8
  dyn.each %i, %text in %all : !dyn.pack<!data.string> {
    %m = own.borrow_mut %text : !data.string
    data.string_push %m, %byte : !own.mut<!data.string>
  }
  dyn.each %i, %text in %all : !dyn.pack<!data.string> {
    %n = data.string_length %text : !data.string
    vector.print %n : index
  }
  return
}

// expect: 2 0 12121212 0 10 3 3.5
func.func @main() -> (i32, f64, index, f64) {
  %one = arith.constant 1 : i8
  %two = arith.constant 2 : i32
  %half = arith.constant 0.5 : f64
  %text = data.string "ab"
  dyn.call @lengths(%text) : (!data.string) -> ()
  %x = dyn.box %one : i8
  %y = dyn.box %two : i32
  %none = dyn.call @digits() : () -> i32
  %a = dyn.call @digits(%x, %y, %x, %y, %x, %y, %one, %y) : (!dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any, i8, !dyn.any) -> i32
  vector.print %none : i32
  vector.print %a : i32
  %b, %n = dyn.call @weighted(%one, %y, %half) : (i8, !dyn.any, f64) -> (f64, index)
  %c = dyn.call "sum"(%one, %two, %half) : (i8, i32, f64) -> f64
  return %none, %b, %n, %c : i32, f64, index, f64
}
