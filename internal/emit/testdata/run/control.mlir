// Each part is a program. Its @main prints the "prints" lines, evaluated and compiled.

// Both edges of a branch, and several of a switch, reach one block with different values.
func.func @pick(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^join(%a : i32), ^join(%b : i32)
^join(%r: i32):
  return %r : i32
}
func.func @cases(%x: i128) -> i32 {
  %c1 = arith.constant 1 : i32
  %c2 = arith.constant 2 : i32
  %c3 = arith.constant 3 : i32
  cf.switch %x : i128, [
    default: ^join(%c1 : i32),
    -5: ^join(%c2 : i32),
    7: ^join(%c3 : i32),
    7: ^shadowed(%c2 : i32),
    8: ^bare,
    9: ^bare
  ]
^shadowed(%s: i32):
  cf.br ^join(%s : i32)
^bare:
  %c4 = arith.constant 4 : i32
  return %c4 : i32
^join(%r: i32):
  return %r : i32
^unreached:
  %u = arith.addi %u, %u : i32
  cf.br ^join(%u : i32)
}
func.func @main() {
  %no = arith.constant false
  %yes = arith.constant true
  %a = arith.constant 10 : i32
  %b = arith.constant 20 : i32
  %0 = call @pick(%yes, %a, %b) : (i1, i32, i32) -> i32
  %1 = call @pick(%no, %a, %b) : (i1, i32, i32) -> i32
  vector.print %0 : i32 // prints: 10
  vector.print %1 : i32 // prints: 20
  %from = arith.constant -5 : i128
  %to = arith.constant 10 : i128
  %step = arith.constant 1 : i128
  scf.for %i = %from to %to step %step : i128 {
    %r = func.call @cases(%i) : (i128) -> i32
    vector.print %r : i32 punctuation <no_punctuation>
  }
  vector.print punctuation <newline> // prints: 211111111111344
  return
}

// -----

// A loop swaps its arguments, and a block comes before the one that dominates it.
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant 3 : i32
  cf.br ^loop(%c0, %c1, %c3 : i32, i32, i32)
^done:
  return %a, %b : i32, i32
^loop(%a: i32, %b: i32, %n: i32):
  %m = arith.subi %n, %c1 : i32
  %more = arith.cmpi ne, %n, %c0 : i32
  cf.cond_br %more, ^loop(%b, %a, %m : i32, i32, i32), ^done
}
// prints: 1
// prints: 0

// -----

// Functions are values, and give several results.
func.func private @twice(%x: bf16) -> (bf16, i1) {
  %y = arith.addf %x, %x : bf16
  %t = arith.constant true
  return %y, %t : bf16, i1
}
func.func private @square(%x: bf16) -> (bf16, i1) {
  %y = arith.mulf %x, %x : bf16
  %f = arith.constant false
  return %y, %f : bf16, i1
}
func.func @choose(%c: i1) -> ((bf16) -> (bf16, i1)) {
  %twice = func.constant @twice : (bf16) -> (bf16, i1)
  %square = func.constant @square : (bf16) -> (bf16, i1)
  %f = arith.select %c, %twice, %square : (bf16) -> (bf16, i1)
  return %f : (bf16) -> (bf16, i1)
}
func.func private @main() -> (bf16, i1) {
  %no = arith.constant false
  %x = arith.constant 1.5 : bf16
  %f = call @choose(%no) : (i1) -> ((bf16) -> (bf16, i1))
  %r:2 = func.call_indirect %f(%x) : (bf16) -> (bf16, i1)
  return %r#0, %r#1 : bf16, i1
}
// prints: 2.25
// prints: 0

// -----

// Each step of an f16 chain is rounded: 2048 + 1 is 2048 again.
func.func @chain(%x: f16, %y: f16) -> f16 attributes {no_inline} {
  %0 = arith.addf %x, %y : f16
  %1 = arith.addf %0, %y : f16
  return %1 : f16
}
func.func @main() -> f16 {
  %x = arith.constant 2048.0 : f16
  %y = arith.constant 1.0 : f16
  %r = call @chain(%x, %y) : (f16, f16) -> f16
  return %r : f16 // prints: 2048
}

// -----

// Constants keep every bit, a signalling NaN's included.
func.func @same(%x: bf16) -> bf16 attributes {no_inline} {
  return %x : bf16
}
func.func @main() -> (i16, i16, i32, i32, i64, i128) {
  %h = arith.constant 0x7C01 : f16
  %b = arith.constant 0x7F81 : bf16
  %s = arith.constant 0xFF800001 : f32
  %tenth = arith.constant 0.1 : f32
  %d = arith.constant 0x7FF0000000000001 : f64
  %q = arith.constant 0x3FFF0000000000000000000000000001 : f128
  %passed = call @same(%b) : (bf16) -> bf16
  %0 = arith.bitcast %h : f16 to i16 // prints: 31745
  %1 = arith.bitcast %passed : bf16 to i16 // prints: 32641
  %2 = arith.bitcast %s : f32 to i32 // prints: -8388607
  %3 = arith.bitcast %tenth : f32 to i32 // prints: 1036831949
  %4 = arith.bitcast %d : f64 to i64 // prints: 9218868437227405313
  %5 = arith.bitcast %q : f128 to i128 // prints: 85065399433376081038215121361612832769
  return %0, %1, %2, %3, %4, %5 : i16, i16, i32, i32, i64, i128
}

// -----

func.func @main() {
  %true = arith.constant true
  %i8 = arith.constant -1 : i8
  %index = arith.constant -1 : index
  %none = arith.constant 0 : i0
  %least = arith.constant -170141183460469231731687303715884105728 : i128
  %zeros = arith.constant 1000000000000000000000000000 : i100
  %small = arith.constant 0 : i65
  %f8 = arith.constant -0.375 : f8E4M3FN
  %large = arith.constant 1234567.0 : f32
  %inf = arith.constant 0xFFF0000000000000 : f64
  vector.print %true : i1 // prints: 1
  vector.print %i8 : i8 // prints: -1
  vector.print %index : index // prints: 18446744073709551615
  vector.print %none : i0 // prints: 0
  vector.print %least : i128 // prints: -170141183460469231731687303715884105728
  vector.print %zeros : i100 // prints: 1000000000000000000000000000
  vector.print punctuation <open>
  vector.print %small : i65 punctuation <comma>
  vector.print %f8 : f8E4M3FN punctuation <close>
  vector.print str "\n" // prints: ( 0, -0.375 )
  vector.print %large : f32 // prints: 1.23457e+06
  vector.print %inf : f64 // prints: -inf
  vector.print str "%d %s %n \"q\" \\ é\n" // prints: %d %s %n "q" \ é
  return
}
