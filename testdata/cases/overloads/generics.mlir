!T = !dyn.param<"T">
!U = !dyn.param<"U">
!Both = !dyn.join<!T, !U>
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

func.func private @twice(%x: !T) -> !T {
  %r = dyn.call "add"(%x, %x) : (!T, !T) -> !T
  return %r : !T
}

func.func private @choose(%first: i1, %a: !T, %b: !U) -> !Both {
  %r = scf.if %first -> !Both {
    %x = dyn.cast %a : !T to !Both
    scf.yield %x : !Both
  } else {
    %y = dyn.cast %b : !U to !Both
    scf.yield %y : !Both
  }
  return %r : !Both
}

func.func private @append(%list: !own.mut<!data.list<!T>>, %x: !T) {
  data.list_push %list, %x : !own.mut<!data.list<!T>>
  return
}

func.func private @apply(%f: (!T) -> !U, %x: !T) -> !U {
  %r = call_indirect %f(%x) : (!T) -> !U
  return %r : !U
}

func.func private @four_times(%x: !T) -> !T {
  %f = constant @twice : (!T) -> !T
  %once = call @twice(%x) : (!T) -> !T
  %r = dyn.call @apply(%f, %once) : ((!T) -> !T, !T) -> !T
  return %r : !T
}

// expect: 6 1 3 3 12 1 true
func.func @main() -> (i32, f64, f64, f64, i32, f64, i1) {
  %three = arith.constant 3 : i32
  %half = arith.constant 0.5 : f64
  %yes = arith.constant true
  %zero = arith.constant 0 : index
  %a = dyn.call @twice(%three) : (i32) -> i32
  %b = dyn.call @twice(%half) : (f64) -> f64
  %c = dyn.call @choose(%yes, %three, %half) : (i1, i32, f64) -> f64
  %list = data.list() : !data.list<f64>
  %m = own.borrow_mut %list : !data.list<f64>
  dyn.call @append(%m, %three) : (!own.mut<!data.list<f64>>, i32) -> ()
  %d = data.list_get %list[%zero] : !data.list<f64>
  %e = dyn.call @four_times(%three) : (i32) -> i32
  %box = dyn.box %half : f64
  %f = dyn.call @twice(%box) : (!dyn.any) -> f64
  %mixed = dyn.call @choose(%yes, %yes, %half) : (i1, i1, f64) -> !dyn.any
  %g = dyn.is %mixed : i1
  return %a, %b, %c, %d, %e, %f, %g : i32, f64, f64, f64, i32, f64, i1
}
