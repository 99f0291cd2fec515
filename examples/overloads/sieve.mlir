// The sieve of Eratosthenes on a row, with a range as a subscript, and then the twin primes,
// which are appended to a row that starts empty.
//
//   prime = zeros(1, n) + 1; prime(1) = 0
//   for p = 2:sqrt(n)
//     if prime(p), prime(p*p : p : end) = 0; end
//   end
//   primes = find(prime); twins = []
//   for p = primes(2:end)
//     if prime(p - 2), twins(end + 1) = p - 2; end
//   end
//
// expect: 46 primes, up to 199 [3 5 11 17 29 41 59 71 101 107 137 149 179 191 197]
!any = !dyn.any
!var = !data.var<!any>

numeric.prelude

func.func private @sieve(%n: i64) -> !any {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %prime = data.var : !var
  %zeros = dyn.call "zeros"(%one, %n) : (i64, i64) -> !any
  %ones = dyn.call "+"(%zeros, %one) : (!any, i64) -> !any
  %from_two = dyn.call "assign"(%ones, %zero, %one) : (!any, i64, i64) -> !any
  data.set %from_two, %prime : !var
  %root = dyn.call "sqrt"(%n) : (i64) -> !any
  %factors = dyn.call "range"(%two, %root) : (i64, !any) -> !any
  %count = dyn.call "count"(%factors) : (!any) -> index
  scf.for %i = %start to %count step %next {
    %p = dyn.call "item"(%factors, %i) : (!any, index) -> !any
    %marks = data.get %prime : !var
    %mark = dyn.call "index"(%marks, %p) : (!any, !any) -> !any
    %is_prime = dyn.call "truth"(%mark) : (!any) -> i1
    scf.if %is_prime {
      %old = data.take %prime : !var
      %square = dyn.call "*"(%p, %p) : (!any, !any) -> !any
      %end = dyn.call "end"(%old, %one, %one) : (!any, i64, i64) -> !any
      %multiples = dyn.call "range"(%square, %p, %end) : (!any, !any, !any) -> !any
      %new = dyn.call "assign"(%old, %zero, %multiples) : (!any, i64, !any) -> !any
      data.set %new, %prime : !var
    }
  }
  %result = data.take %prime : !var
  return %result : !any
}

func.func @main() {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %n = arith.constant 200 : i64
  %prime = call @sieve(%n) : (i64) -> !any
  %primes = dyn.call "find"(%prime) : (!any) -> !any
  %end = dyn.call "end"(%primes, %one, %one) : (!any, i64, i64) -> !any
  %largest = dyn.call "index"(%primes, %end) : (!any, !any) -> !any
  %words = data.string "primes, up to"
  dyn.call "print"(%end, %words, %largest) : (!any, !data.string, !any) -> ()

  %rest = dyn.call "range"(%two, %end) : (i64, !any) -> !any
  %odd = dyn.call "index"(%primes, %rest) : (!any, !any) -> !any
  %count = dyn.call "count"(%odd) : (!any) -> index
  %none = dyn.call "row"() : () -> !any
  %twins = scf.for %i = %start to %count step %next iter_args(%found = %none) -> !any {
    %p = dyn.call "item"(%odd, %i) : (!any, index) -> !any
    %before = dyn.call "-"(%p, %two) : (!any, i64) -> !any
    %mark = dyn.call "index"(%prime, %before) : (!any, !any) -> !any
    %is_twin = dyn.call "truth"(%mark) : (!any) -> i1
    %now = scf.if %is_twin -> !any {
      %last = dyn.call "end"(%found, %one, %one) : (!any, i64, i64) -> !any
      %place = dyn.call "+"(%last, %one) : (!any, i64) -> !any
      %longer = dyn.call "assign"(%found, %before, %place) : (!any, !any, !any) -> !any
      scf.yield %longer : !any
    } else {
      scf.yield %found : !any
    }
    scf.yield %now : !any
  }
  dyn.call "print"(%twins) : (!any) -> ()
  return
}
