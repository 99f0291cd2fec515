// examples/overloads/mandelbrot.mlir, as a typed language would have it.
func.func private @escape(%cx: f64, %cy: f64) -> i64 {
  %zero = arith.constant 0.0 : f64
  %two = arith.constant 2.0 : f64
  %four = arith.constant 4.0 : f64
  %none = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %most = arith.constant 100 : i64
  %last:5 = scf.while (%steps = %none, %x = %zero, %y = %zero) : (i64, f64, f64) -> (i64, f64, f64, f64, f64) {
    %xx = arith.mulf %x, %x : f64
    %yy = arith.mulf %y, %y : f64
    %norm = arith.addf %xx, %yy : f64
    %early = arith.cmpi slt, %steps, %most : i64
    %near = arith.cmpf ole, %norm, %four : f64
    %goes_on = arith.andi %early, %near : i1
    scf.condition(%goes_on) %steps, %x, %y, %xx, %yy : i64, f64, f64, f64, f64
  } do {
  ^step(%steps: i64, %x: f64, %y: f64, %xx: f64, %yy: f64):
    %real = arith.subf %xx, %yy : f64
    %next_x = arith.addf %real, %cx : f64
    %twice = arith.mulf %two, %x : f64
    %imaginary = arith.mulf %twice, %y : f64
    %next_y = arith.addf %imaginary, %cy : f64
    %more = arith.addi %steps, %one : i64
    scf.yield %more, %next_x, %next_y : i64, f64, f64
  }
  return %last#0 : i64
}

func.func private @coordinate(%i: i32, %size: i32) -> f64 {
  %two = arith.constant 2.0 : f64
  %four = arith.constant 4.0 : f64
  %position = arith.sitofp %i : i32 to f64
  %lines = arith.sitofp %size : i32 to f64
  %share = arith.divf %position, %lines : f64
  %offset = arith.mulf %four, %share : f64
  %place = arith.subf %offset, %two : f64
  return %place : f64
}

func.func @run(%size: i32) -> i64 {
  %first = arith.constant 0 : i32
  %step = arith.constant 1 : i32
  %none = arith.constant 0 : i64
  %total = scf.for %row = %first to %size step %step iter_args(%above = %none) -> i64 : i32 {
    %cy = func.call @coordinate(%row, %size) : (i32, i32) -> f64
    %with_row = scf.for %column = %first to %size step %step iter_args(%before = %above) -> i64 : i32 {
      %cx = func.call @coordinate(%column, %size) : (i32, i32) -> f64
      %steps = func.call @escape(%cx, %cy) : (f64, f64) -> i64
      %after = arith.addi %before, %steps : i64
      scf.yield %after : i64
    }
    scf.yield %with_row : i64
  }
  return %total : i64
}
