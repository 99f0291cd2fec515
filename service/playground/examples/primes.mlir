// The comptime region runs as the module is verified.
// Folding leaves only its result.
func.func private @is_prime(%n: i32) -> i1 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %least = scf.while (%d = %two) : (i32) -> i32 {
    %rest = arith.remui %n, %d : i32
    %again = arith.cmpi ne, %rest, %zero : i32
    scf.condition(%again) %d : i32
  } do {
  ^next(%d: i32):
    %larger = arith.addi %d, %one : i32
    scf.yield %larger : i32
  }
  %prime = arith.cmpi eq, %least, %n : i32
  return %prime : i1
}

func.func @main() -> i32 {
  %count = comptime.eval -> (i32) {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %end = arith.constant 1000 : i32
    %all = scf.for %n = %two to %end step %one
        iter_args(%so_far = %zero) -> (i32) : i32 {
      %prime = func.call @is_prime(%n) : (i32) -> i1
      %bit = arith.extui %prime : i1 to i32
      %next = arith.addi %so_far, %bit : i32
      scf.yield %next : i32
    }
    comptime.yield %all : i32
  }
  return %count : i32
}
