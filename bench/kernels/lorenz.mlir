// A point of the Lorenz attractor after n steps of the midpoint method.
// Exercises f64 arithmetic, and calls that give several results.

func.func private @slope(%x: f64, %y: f64, %z: f64) -> (f64, f64, f64) {
  %sigma = arith.constant 10.0 : f64
  %rho = arith.constant 28.0 : f64
  %beta = arith.constant 2.625 : f64
  %gap = arith.subf %y, %x : f64
  %dx = arith.mulf %sigma, %gap : f64
  %room = arith.subf %rho, %z : f64
  %drive = arith.mulf %x, %room : f64
  %dy = arith.subf %drive, %y : f64
  %xy = arith.mulf %x, %y : f64
  %loss = arith.mulf %beta, %z : f64
  %dz = arith.subf %xy, %loss : f64
  return %dx, %dy, %dz : f64, f64, f64
}

func.func @run(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %start = arith.constant 1.0 : f64
  %h = arith.constant 0.00390625 : f64
  %half = arith.constant 0.001953125 : f64
  %scale = arith.constant 1000.0 : f64
  %end:4 = scf.for %i = %zero to %n step %one iter_args(%x = %start, %y = %start, %z = %start, %sum = %zero) -> (f64, f64, f64, i64) : i64 {
    %a:3 = func.call @slope(%x, %y, %z) : (f64, f64, f64) -> (f64, f64, f64)
    %ax = arith.mulf %half, %a#0 : f64
    %mx = arith.addf %x, %ax : f64
    %ay = arith.mulf %half, %a#1 : f64
    %my = arith.addf %y, %ay : f64
    %az = arith.mulf %half, %a#2 : f64
    %mz = arith.addf %z, %az : f64
    %b:3 = func.call @slope(%mx, %my, %mz) : (f64, f64, f64) -> (f64, f64, f64)
    %bx = arith.mulf %h, %b#0 : f64
    %nx = arith.addf %x, %bx : f64
    %by = arith.mulf %h, %b#1 : f64
    %ny = arith.addf %y, %by : f64
    %bz = arith.mulf %h, %b#2 : f64
    %nz = arith.addf %z, %bz : f64
    %right = arith.cmpf ogt, %nx, %ny : f64
    %next = scf.if %right -> i64 {
      %scaled = arith.mulf %nz, %scale : f64
      %height = arith.fptosi %scaled : f64 to i64
      %more = arith.addi %sum, %height : i64
      scf.yield %more : i64
    } else {
      scf.yield %sum : i64
    }
    scf.yield %nx, %ny, %nz, %next : f64, f64, f64, i64
  }
  return %end#3 : i64
}
