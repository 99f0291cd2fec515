// The Lucas-Lehmer test, as a front end without types would write it. The same "*" and "mod"
// work on one word while the numbers are small, and on the heap from 2^62 on.
//
//   for p = 3:2:130
//     m = 2^p - 1; s = 4
//     for i = 3:p, s = mod(s * s - 2, m); end
//     if not s, print(p, m); end
//   end
//
// expect: 3 7 5 31 7 127 13 8191 17 131071 19 524287 31 2147483647 61 2305843009213693951 89 618970019642690137449562111 107 162259276829213363391578010288127 127 170141183460469231731687303715884105727
!any = !dyn.any

numeric.prelude

func.func private @residue(%p: !any, %m: !any) -> !any {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %two = data.integer "2"
  %three = data.integer "3"
  %four = data.integer "4"
  %seed = dyn.box %four : !data.integer
  %rounds = dyn.call "range"(%three, %p) : (!data.integer, !any) -> !any
  %count = dyn.call "count"(%rounds) : (!any) -> index
  %last = scf.for %i = %start to %count step %next iter_args(%s = %seed) -> !any {
    %square = dyn.call "*"(%s, %s) : (!any, !any) -> !any
    %less = dyn.call "-"(%square, %two) : (!any, !data.integer) -> !any
    %reduced = dyn.call "mod"(%less, %m) : (!any, !any) -> !any
    scf.yield %reduced : !any
  }
  return %last : !any
}

func.func @main() {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %limit = arith.constant 130 : i64
  %exponents = dyn.call "range"(%three, %two, %limit) : (i64, i64, i64) -> !any
  %count = dyn.call "count"(%exponents) : (!any) -> index
  scf.for %i = %start to %count step %next {
    %p = dyn.call "item"(%exponents, %i) : (!any, index) -> !any
    %power = dyn.call "^"(%two, %p) : (i64, !any) -> !any
    %m = dyn.call "-"(%power, %one) : (!any, i64) -> !any
    %s = func.call @residue(%p, %m) : (!any, !any) -> !any
    %is_prime = dyn.call "not"(%s) : (!any) -> i1
    scf.if %is_prime {
      dyn.call "print"(%p, %m) : (!any, !any) -> ()
    }
  }
  return
}
