// A numeric loop as a front end for an untyped language writes it: every value is a box and every operator
// a call of an overload set. Inference leaves only reals; see `assay lower --stage infer`.
//
//   function steps = escape(cx, cy)
//     x = 0; y = 0; steps = 0;
//     while steps < 100 && x*x + y*y <= 4
//       [x, y] = deal(x*x - y*y + cx, 2*x*y + cy); steps += 1;
//
// expect: 5284
!any = !dyn.any
!var = !data.var<!dyn.any>

numeric.prelude

func.func private @escape(%cx: !any, %cy: !any) -> !any {
  %0 = arith.constant 0.0 : f64
  %1 = arith.constant 1.0 : f64
  %2 = arith.constant 2.0 : f64
  %4 = arith.constant 4.0 : f64
  %100 = arith.constant 100.0 : f64
  %zero = dyn.box %0 : f64
  %one = dyn.box %1 : f64
  %two = dyn.box %2 : f64
  %four = dyn.box %4 : f64
  %most = dyn.box %100 : f64
  %steps = data.var : !var
  data.set %zero, %steps : !var
  %last:4 = scf.while (%x = %zero, %y = %zero) : (!any, !any) -> (!any, !any, !any, !any) {
    %xx = dyn.call "*"(%x, %x) : (!any, !any) -> !any
    %yy = dyn.call "*"(%y, %y) : (!any, !any) -> !any
    %norm = dyn.call "+"(%xx, %yy) : (!any, !any) -> !any
    %taken = data.get %steps : !var
    %early = dyn.call "<"(%taken, %most) : (!any, !any) -> !any
    %near = dyn.call "<="(%norm, %four) : (!any, !any) -> !any
    %both = dyn.call "and"(%early, %near) : (!any, !any) -> !any
    %goes_on = dyn.call "truth"(%both) : (!any) -> i1
    scf.condition(%goes_on) %x, %y, %xx, %yy : !any, !any, !any, !any
  } do {
  ^step(%x: !any, %y: !any, %xx: !any, %yy: !any):
    %real = dyn.call "-"(%xx, %yy) : (!any, !any) -> !any
    %next_x = dyn.call "+"(%real, %cx) : (!any, !any) -> !any
    %twice = dyn.call "*"(%two, %x) : (!any, !any) -> !any
    %imaginary = dyn.call "*"(%twice, %y) : (!any, !any) -> !any
    %next_y = dyn.call "+"(%imaginary, %cy) : (!any, !any) -> !any
    %taken = data.get %steps : !var
    %more = dyn.call "+"(%taken, %one) : (!any, !any) -> !any
    data.set %more, %steps : !var
    scf.yield %next_x, %next_y : !any, !any
  }
  %result = data.get %steps : !var
  return %result : !any
}

// The place of line %i of %size, from -2 to 2.
func.func private @coordinate(%i: i32, %size: i32) -> !any {
  %2 = arith.constant 2.0 : f64
  %4 = arith.constant 4.0 : f64
  %position = arith.sitofp %i : i32 to f64
  %lines = arith.sitofp %size : i32 to f64
  %share = dyn.call "/"(%position, %lines) : (f64, f64) -> !any
  %offset = dyn.call "*"(%4, %share) : (f64, !any) -> !any
  %place = dyn.call "-"(%offset, %2) : (!any, f64) -> !any
  return %place : !any
}

// Adds up the steps of each point of a square grid.
func.func @run(%size: i32) -> i64 {
  %first = arith.constant 0 : i32
  %step = arith.constant 1 : i32
  %0 = arith.constant 0.0 : f64
  %zero = dyn.box %0 : f64
  %total = data.var : !var
  data.set %zero, %total : !var
  scf.for %row = %first to %size step %step : i32 {
    %cy = func.call @coordinate(%row, %size) : (i32, i32) -> !any
    scf.for %column = %first to %size step %step : i32 {
      %cx = func.call @coordinate(%column, %size) : (i32, i32) -> !any
      %steps = func.call @escape(%cx, %cy) : (!any, !any) -> !any
      %before = data.get %total : !var
      %after = dyn.call "+"(%before, %steps) : (!any, !any) -> !any
      data.set %after, %total : !var
    }
  }
  %boxed = data.get %total : !var
  %real = dyn.cast %boxed : !any to f64
  %whole = arith.fptosi %real : f64 to i64
  return %whole : i64
}

func.func @main() -> i64 {
  %size = arith.constant 20 : i32
  %total = call @run(%size) : (i32) -> i64
  return %total : i64
}
