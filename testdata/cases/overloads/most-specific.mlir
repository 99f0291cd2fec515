// The same overload runs whether or not the arguments are boxed.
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

func.func private @untyped(%a: !dyn.any, %b: !number) -> (f64, i1, i1) attributes {no_inline} {
  %sum = dyn.call "add"(%a, %b) : (!dyn.any, !number) -> !dyn.any
  %whole = dyn.is %sum : i32
  %number = dyn.is %sum : !number
  %real = dyn.cast %sum : !dyn.any to f64
  return %real, %whole, %number : f64, i1, i1
}

// expect: 200 100.5 200 true true 100.5 false true
func.func @main() -> (i32, f64, f64, i1, i1, f64, i1, i1) {
  %small = arith.constant 100 : i8
  %half = arith.constant 0.5 : f64
  %a = dyn.call "add"(%small, %small) : (i8, i8) -> i32
  %b = dyn.call "add"(%small, %half) : (i8, f64) -> f64
  %x = dyn.box %small : i8
  %y = dyn.cast %small : i8 to !number
  %z = dyn.cast %half : f64 to !number
  %c:3 = call @untyped(%x, %y) : (!dyn.any, !number) -> (f64, i1, i1)
  %d:3 = call @untyped(%x, %z) : (!dyn.any, !number) -> (f64, i1, i1)
  return %a, %b, %c#0, %c#1, %c#2, %d#0, %d#1, %d#2 : i32, f64, f64, i1, i1, f64, i1, i1
}
