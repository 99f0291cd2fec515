// Newton's method for a square root, written once. Each type of argument gets an instance with no box in it:
// a real, a complex number, and a fraction, which this program adds to the lattice below the reals.
//
// expect: 1.41421 1+2i 1572584048032918633353217/1111984844349868137938112 2.82843
!int = !data.integer
!fraction = !data.struct<"Fraction", above: !int, below: !int>
!T = !dyn.param<"T">

numeric.prelude

func.func private @root(%a: !T, %guess: !T, %two: !T) -> !T {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rounds = arith.constant 6 : index
  %root = scf.for %i = %zero to %rounds step %one iter_args(%x = %guess) -> !T {
    %other = dyn.call "/"(%a, %x) : (!T, !T) -> !T
    %sum = dyn.call "+"(%x, %other) : (!T, !T) -> !T
    %mean = dyn.call "/"(%sum, %two) : (!T, !T) -> !T
    scf.yield %mean : !T
  }
  return %root : !T
}

dyn.type !fraction : f64

dyn.conversion @to_real
func.func private @to_real(%x: !fraction) -> f64 {
  %above, %below = data.unpack %x : !fraction
  %real = dyn.call "/"(%above, %below) : (!int, !int) -> f64
  return %real : f64
}

func.func private @reduced(%above: !int, %below: !int) -> !fraction {
  %common, %nothing = scf.while (%a = %above, %b = %below) : (!int, !int) -> (!int, !int) {
    %goes_on = dyn.call "truth"(%b) : (!int) -> i1
    scf.condition(%goes_on) %a, %b : !int, !int
  } do {
  ^euclid(%a: !int, %b: !int):
    %rest = dyn.call "mod"(%a, %b) : (!int, !int) -> !int
    scf.yield %b, %rest : !int, !int
  }
  %top = dyn.call "div"(%above, %common) : (!int, !int) -> !int
  %bottom = dyn.call "div"(%below, %common) : (!int, !int) -> !int
  %x = data.pack(%top, %bottom) : !fraction
  return %x : !fraction
}

dyn.overload "+" = @add
func.func private @add(%x: !fraction, %y: !fraction) -> !fraction {
  %a, %b = data.unpack %x : !fraction
  %c, %d = data.unpack %y : !fraction
  %ad = dyn.call "*"(%a, %d) : (!int, !int) -> !int
  %bc = dyn.call "*"(%b, %c) : (!int, !int) -> !int
  %above = dyn.call "+"(%ad, %bc) : (!int, !int) -> !int
  %below = dyn.call "*"(%b, %d) : (!int, !int) -> !int
  %sum = call @reduced(%above, %below) : (!int, !int) -> !fraction
  return %sum : !fraction
}

dyn.overload "/" = @divide
func.func private @divide(%x: !fraction, %y: !fraction) -> !fraction {
  %a, %b = data.unpack %x : !fraction
  %c, %d = data.unpack %y : !fraction
  %above = dyn.call "*"(%a, %d) : (!int, !int) -> !int
  %below = dyn.call "*"(%b, %c) : (!int, !int) -> !int
  %quotient = call @reduced(%above, %below) : (!int, !int) -> !fraction
  return %quotient : !fraction
}

dyn.overload "write" = @write
func.func private @write(%x: !fraction) {
  %above, %below = data.unpack %x : !fraction
  dyn.call "write"(%above) : (!int) -> ()
  vector.print str "/"
  dyn.call "write"(%below) : (!int) -> ()
  return
}

func.func @main() {
  %one = arith.constant 1.0 : f64
  %two = arith.constant 2.0 : f64
  %real = dyn.call @root(%two, %one, %two) : (f64, f64, f64) -> f64
  dyn.call "print"(%real) : (f64) -> ()

  // The reals are cast to the join, which is complex<f64>.
  %square = complex.constant [-3.0, 4.0] : complex<f64>
  %complex = dyn.call @root(%square, %two, %two) : (complex<f64>, f64, f64) -> complex<f64>
  dyn.call "print"(%complex) : (complex<f64>) -> ()

  %int_one = data.integer "1"
  %int_two = data.integer "2"
  %exact_one = data.pack(%int_one, %int_one) : !fraction
  %exact_two = data.pack(%int_two, %int_one) : !fraction
  %exact = dyn.call @root(%exact_two, %exact_one, %exact_two) : (!fraction, !fraction, !fraction) -> !fraction
  dyn.call "print"(%exact) : (!fraction) -> ()

  // Fractions have no "*" of their own, so that of the reals is the most specific.
  %double = dyn.call "*"(%exact, %exact_two) : (!fraction, !fraction) -> f64
  dyn.call "print"(%double) : (f64) -> ()
  return
}
