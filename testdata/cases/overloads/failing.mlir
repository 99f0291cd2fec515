// What is an error with static types fails at run time with boxes, and can be caught.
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

func.func private @left(%a: i32, %b: !dyn.any) {
  return
}
func.func private @right(%a: !dyn.any, %b: i32) {
  return
}
dyn.overload "pair" = @left
dyn.overload "pair" = @right

// Only a dispatch needs the instance for strings, so that is no mistake.
func.func private @twice(%x: !T) -> !dyn.any attributes {assay.fails = #fail.panic<!data.string>} {
  %r = dyn.call "add"(%x, %x) : (!T, !T) -> !dyn.any
  return %r : !dyn.any
}

// Its failure is no message, so the dispatch cannot be a function.
func.func private @refuse(%x: i32) attributes {assay.fails = #fail.panic<i32>} {
  fail.panic %x : i32
  return
}

func.func private @attempt(%which: index, %text: !dyn.any, %n: !dyn.any) {
  fail.try {
    scf.index_switch %which
    case 0 {
      dyn.call "add"(%n, %text) : (!dyn.any, !dyn.any) -> !dyn.any
      scf.yield
    }
    case 1 {
      dyn.call "pair"(%n, %n) : (!dyn.any, !dyn.any) -> ()
      scf.yield
    }
    case 2 {
      dyn.cast %n : !dyn.any to i8
      scf.yield
    }
    case 3 {
      dyn.cast %text : !dyn.any to !number
      scf.yield
    }
    case 4 {
      dyn.call @twice(%text) : (!dyn.any) -> !dyn.any
      scf.yield
    }
    case 5 {
      dyn.call @twice(%n) : (!dyn.any) -> !data.string
      scf.yield
    }
    case 6 {
      dyn.call "add"(%n, %n) : (!dyn.any, !dyn.any) -> i8
      scf.yield
    }
    case 7 {
      dyn.call @refuse(%n) : (!dyn.any) -> ()
      scf.yield
    }
    default {
      dyn.call @refuse(%text) : (!dyn.any) -> ()
    }
  } catch (%message: !data.string) {
    %end = data.string ";\n"
    data.string_print %message : !data.string
    data.string_print %end : !data.string
  } catch (%code: i32) {
    vector.print %code : i32
  }
  return
}

// expect: no overload of "add" takes (i32, string); no overload of "pair" is the most specific for (i32, i32); cannot cast i32 to i8; cannot cast string to number; no overload of "add" takes (string, string); cannot cast i32 to string; @add_integers gives (i32), which cannot be cast to (i8); 5 @refuse does not take (string);
func.func @main() {
  %five = arith.constant 5 : i32
  %word = data.string "five"
  %n = dyn.box %five : i32
  %text = dyn.box %word : !data.string
  affine.for %i = 0 to 9 {
    func.call @attempt(%i, %text, %n) : (index, !dyn.any, !dyn.any) -> ()
  }
  return
}
