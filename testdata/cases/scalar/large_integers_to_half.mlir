// A number with few significant bits still overflows an f16, however it is widened later.
// expect: true true 65504 true
memref.global @odd : memref<i32> = dense<1>
func.func @main() -> (i1, i1, f32, i1) {
  %cell = memref.get_global @odd : memref<i32>
  %one = memref.load %cell[] : memref<i32>
  %c31 = arith.constant 31 : i32
  %c65519 = arith.constant 65519 : i32
  %top = arith.shli %one, %c31 : i32
  %edge = arith.muli %one, %c65519 : i32
  %a = arith.uitofp %top : i32 to f16
  %b = arith.sitofp %top : i32 to f16
  %c = arith.sitofp %edge : i32 to f16
  %tops = vector.broadcast %top : i32 to vector<2xi32>
  %halves = arith.uitofp %tops : vector<2xi32> to vector<2xf16>
  %singles = arith.extf %halves : vector<2xf16> to vector<2xf32>
  %x = arith.extf %a : f16 to f32
  %y = arith.extf %b : f16 to f32
  %z = arith.extf %c : f16 to f32
  %w = vector.extract %singles[1] : f32 from vector<2xf32>
  %far = arith.constant 1.0e20 : f32
  %below = arith.negf %far : f32
  %unsigned = arith.cmpf ogt, %x, %far : f32
  %signed = arith.cmpf olt, %y, %below : f32
  %lane = arith.cmpf ogt, %w, %far : f32
  return %unsigned, %signed, %z, %lane : i1, i1, f32, i1
}
