// Gauss-Jordan elimination, a row at a time, run by the compiler: the program holds only the inverse.
// The first assignment leaves the argument as it was, and the rest work in place.
//
//   function b = inverse(a)
//     n = size(a, 1); a(:, n+1 : 2*n) = identity(n)
//     for k = 1:n
//       a(k, :) = a(k, :) / a(k, k)
//       for i = 1:n
//         if i != k, a(i, :) = a(i, :) - a(i, k) * a(k, :); end
//       end
//     end
//     b = a(:, n+1 : end)
//
// expect: [2 -1 0; -1 2 -1; 0 -1 2] [3 2 1; 2 4 2; 1 2 3] true
!int = !data.integer
!matrix = !data.rc<!data.struct<"Matrix", sizes: !data.list<index>, elements: !data.list<f64>>>
!range = !data.struct<"Range", base: !int, limit: !int, step: !int, count: index>

numeric.prelude

func.func private @eliminate(%a: !matrix, %k: !int, %rows: !range, %all: !range) -> !matrix {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %pivot = dyn.call "index"(%a, %k, %k) : (!matrix, !int, !int) -> f64
  %raw = dyn.call "index"(%a, %k, %all) : (!matrix, !int, !range) -> !matrix
  %unit = dyn.call "/"(%raw, %pivot) : (!matrix, f64) -> !matrix
  %scaled = dyn.call "assign"(%a, %unit, %k, %all) : (!matrix, !matrix, !int, !range) -> !matrix
  %count = dyn.call "count"(%rows) : (!range) -> index
  %cleared = scf.for %position = %start to %count step %next iter_args(%m = %scaled) -> !matrix {
    %i = dyn.call "item"(%rows, %position) : (!range, index) -> !int
    %is_other = dyn.call "!="(%i, %k) : (!int, !int) -> i1
    %now = scf.if %is_other -> !matrix {
      %factor = dyn.call "index"(%m, %i, %k) : (!matrix, !int, !int) -> f64
      %row = dyn.call "index"(%m, %i, %all) : (!matrix, !int, !range) -> !matrix
      %multiple = dyn.call "*"(%factor, %unit) : (f64, !matrix) -> !matrix
      %rest = dyn.call "-"(%row, %multiple) : (!matrix, !matrix) -> !matrix
      %changed = dyn.call "assign"(%m, %rest, %i, %all) : (!matrix, !matrix, !int, !range) -> !matrix
      scf.yield %changed : !matrix
    } else {
      scf.yield %m : !matrix
    }
    scf.yield %now : !matrix
  }
  return %cleared : !matrix
}

func.func private @inverse(%a: !matrix) -> !matrix {
  %start = arith.constant 0 : index
  %next = arith.constant 1 : index
  %one = data.integer "1"
  %n = dyn.call "size"(%a, %one) : (!matrix, !int) -> !int
  %after = dyn.call "+"(%n, %one) : (!int, !int) -> !int
  %width = dyn.call "+"(%n, %n) : (!int, !int) -> !int
  %rows = dyn.call "range"(%one, %n) : (!int, !int) -> !range
  %right = dyn.call "range"(%after, %width) : (!int, !int) -> !range
  %all = dyn.call "range"(%one, %width) : (!int, !int) -> !range
  %identity = dyn.call "identity"(%n) : (!int) -> !matrix
  %wide = dyn.call "assign"(%a, %identity, %rows, %right) : (!matrix, !matrix, !range, !range) -> !matrix
  %count = dyn.call "count"(%rows) : (!range) -> index
  %solved = scf.for %position = %start to %count step %next iter_args(%m = %wide) -> !matrix {
    %k = dyn.call "item"(%rows, %position) : (!range, index) -> !int
    %cleared = func.call @eliminate(%m, %k, %rows, %all) : (!matrix, !int, !range, !range) -> !matrix
    scf.yield %cleared : !matrix
  }
  %b = dyn.call "index"(%solved, %rows, %right) : (!matrix, !range, !range) -> !matrix
  return %b : !matrix
}

func.func @main() -> i1 {
  %a, %b = comptime.eval -> (!matrix, !matrix) {
    %o = arith.constant 0.0 : f64
    %d = arith.constant 2.0 : f64
    %e = arith.constant -1.0 : f64
    %n = arith.constant 3 : i64
    %elements = dyn.call "row"(%d, %e, %o, %e, %d, %e, %o, %e, %d) : (f64, f64, f64, f64, f64, f64, f64, f64, f64) -> !matrix
    %springs = dyn.call "reshape"(%elements, %n, %n) : (!matrix, i64, i64) -> !matrix
    %inverse = func.call @inverse(%springs) : (!matrix) -> !matrix
    comptime.yield %springs, %inverse : !matrix, !matrix
  }
  %three = arith.constant 3 : i64
  %four = arith.constant 4 : i64
  %tolerance = arith.constant 1.0e-12 : f64
  %quarters = dyn.call "*"(%four, %b) : (i64, !matrix) -> !matrix
  dyn.call "print"(%a, %quarters) : (!matrix, !matrix) -> ()
  %product = dyn.call "*"(%a, %b) : (!matrix, !matrix) -> !matrix
  %identity = dyn.call "identity"(%three) : (i64) -> !matrix
  %difference = dyn.call "-"(%product, %identity) : (!matrix, !matrix) -> !matrix
  %error = dyn.call "abs"(%difference) : (!matrix) -> !matrix
  %close = dyn.call "<"(%error, %tolerance) : (!matrix, f64) -> !matrix
  %all_close = dyn.call "truth"(%close) : (!matrix) -> i1
  return %all_close : i1
}
