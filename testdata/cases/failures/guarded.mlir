// What follows a certain failure never runs, so it gets no warning; and an unused call that fails is not folded away.
func.func private @stop() attributes {assay.fails = #fail.always} { return }

func.func private @ratio(%a: i32, %b: i32) -> i32 attributes {assay.fails = #fail.value<-1 : i32>} {
  %zero = arith.constant 0 : i32
  %by_zero = arith.cmpi eq, %b, %zero : i32
  scf.if %by_zero {
    func.call @stop() : () -> ()
  }
  %q = arith.divui %a, %b : i32
  return %q : i32
}

// expect: 1
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %failed = fail.try -> (i32) {
    %unused = func.call @ratio(%one, %zero) : (i32, i32) -> i32
    fail.yield %zero : i32
  } catch {
    fail.yield %one : i32
  }
  return %failed : i32
}
