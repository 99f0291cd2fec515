// Every evaluation has fuel, and a region may ask for less.
// An odd number that steps by two never reaches zero.
func.func @main() -> i32 {
  %last = comptime.eval -> (i32) attributes {max_iterations = 10000} {
    %start = arith.constant 99 : i32
    %zero = arith.constant 0 : i32
    %two = arith.constant 2 : i32
    cf.br ^again(%start : i32)
  ^again(%n: i32):
    %next = arith.subi %n, %two : i32
    %done = arith.cmpi eq, %next, %zero : i32
    cf.cond_br %done, ^end, ^again(%next : i32)
  ^end:
    comptime.yield %next : i32
  }
  return %last : i32
}
