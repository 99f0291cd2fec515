// The outcome of a call is matched like any enum, whichever way the callee fails.
!Opened = !data.result<i32, !data.string>
!Pair = !data.tuple<i32, i32>
!Divided = !data.result<!Pair, i8>

func.func private @open(%n: i32) -> i32 attributes {assay.fails = #fail.value<-1 : i32>} { return %n : i32 }

func.func private @divide(%a: i32, %b: i32) -> (i32, i32) attributes {assay.fails = #fail.panic<i8>} {
  %zero = arith.constant 0 : i32
  %by_zero = arith.cmpi eq, %b, %zero : i32
  scf.if %by_zero {
    %code = arith.constant 33 : i8
    fail.panic %code : i8
  }
  %quotient = arith.divsi %a, %b : i32
  %remainder = arith.remsi %a, %b : i32
  return %quotient, %remainder : i32, i32
}

func.func private @show(%a: i32, %b: i32) {
  %opened = fail.outcome -> !Opened {
    %descriptor = func.call @open(%a) : (i32) -> i32
    fail.yield %descriptor : i32
  }
  data.match %opened : !Opened
  case Ok(%descriptor) {
    vector.print %descriptor : i32
  }
  case Err(%message) {
    data.string_print %message : !data.string
    vector.print str "\n"
  }
  %divided = fail.outcome -> !Divided {
    %q, %r = func.call @divide(%a, %b) : (i32, i32) -> (i32, i32)
    fail.yield %q, %r : i32, i32
  }
  fail.try {
    %pair = fail.unwrap %divided : !Divided
    %q, %r = data.unpack %pair : !Pair
    vector.print %q : i32
    vector.print %r : i32
  } catch (%code: i8) {
    vector.print %code : i8
  }
  return
}

// expect: 17 3 2 @open failed 33
func.func @main() {
  %17 = arith.constant 17 : i32
  %5 = arith.constant 5 : i32
  %minus_one = arith.constant -1 : i32
  %zero = arith.constant 0 : i32
  call @show(%17, %5) : (i32, i32) -> ()
  call @show(%minus_one, %zero) : (i32, i32) -> ()
  return
}
