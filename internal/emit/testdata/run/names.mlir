// Nothing that compiled code calls for itself reaches the module's own definitions.
memref.global "private" @free : memref<i32> = dense<3>
memref.global @stdout : memref<i32> = dense<4>
func.func @malloc(%x: i32) -> i32 { return %x : i32 }
func.func @calloc() { return }
func.func @printf() { return }
func.func @puts() { return }
func.func private @memmove() { return }
func.func @memcpy() { return }
func.func @memset() { return }
func.func @_start() { return }
func.func @__divti3() { return }
func.func @fmod(%x: f64, %y: f64) -> f64 {
  %r = arith.remf %x, %y : f64
  return %r : f64
}
func.func @abs(%x: i32) -> i32 { return %x : i32 }
func.func private @sqrt(%x: f64) -> f64 { return %x : f64 }
func.func @work(%n: index, %x: i128, %y: i128) -> (i8, i128) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i8
  %a = memref.alloc(%n) : memref<?xi8>
  %b = memref.alloc(%n) : memref<?xi8>
  scf.for %i = %c0 to %n step %c1 {
    memref.store %seven, %a[%i] : memref<?xi8>
  }
  memref.copy %a, %b : memref<?xi8> to memref<?xi8>
  %last = arith.subi %n, %c1 : index
  %r = memref.load %b[%last] : memref<?xi8>
  memref.dealloc %a : memref<?xi8>
  memref.dealloc %b : memref<?xi8>
  %q = arith.divsi %x, %y : i128
  return %r, %q : i8, i128
}
func.func @main() -> (i8, i128, f64, f64, i32, i32, i32) {
  vector.print str "text\n" // prints: text
  %n = arith.constant 1000 : index
  %x = arith.constant -90 : i128
  %y = arith.constant 9 : i128
  // prints: 7
  %r:2 = call @work(%n, %x, %y) : (index, i128, i128) -> (i8, i128) // prints: -10
  %nine = arith.constant 9.0 : f64
  %four = arith.constant 4.0 : f64
  %2 = call @fmod(%nine, %four) : (f64, f64) -> f64 // prints: 1
  %3 = call @sqrt(%nine) : (f64) -> f64 // prints: 9
  %minus = arith.constant -2 : i32
  %4 = call @abs(%minus) : (i32) -> i32 // prints: -2
  %5 = call @malloc(%minus) : (i32) -> i32 // prints: -2
  %free = memref.get_global @free : memref<i32>
  %6 = memref.load %free[] : memref<i32> // prints: 3
  return %r#0, %r#1, %2, %3, %4, %5, %6 : i8, i128, f64, f64, i32, i32, i32
}

// -----

// Declarations with other signatures do not disturb the emitter's own calls.
func.func private @malloc(f32) -> f32
func.func private @printf()
memref.global @free : memref<4xi32>
func.func private @llvm.memmove.p0.p0.i64(i1)
func.func @main() -> i32 {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  %x = arith.constant 5 : i32
  memref.store %x, %a[] : memref<i32>
  memref.copy %a, %b : memref<i32> to memref<i32>
  %r = memref.load %b[] : memref<i32> // prints: 5
  memref.dealloc %a : memref<i32>
  memref.dealloc %b : memref<i32>
  return %r : i32
}

// -----

func.func @"1a"() { vector.print str "a" return }
func.func @"0"() { vector.print str "b" return }
func.func @"x\22 () {\0A\\"() { vector.print str "c" return }
func.func @"nul\00"() { vector.print str "d" return }
func.func @"nul%00"() { vector.print str "e" return }
func.func @llvm.trap() { vector.print str "f" return }
func.func @".text"() { vector.print str "g" return }
func.func @"f@VERSION"() { vector.print str "h" return }
func.func @assay.user.main() { vector.print str "i" return }
func.func @assay.text.a() { vector.print str "j" return }
func.func @"é"() { vector.print str "k" return }
func.func @"\01main"() { vector.print str "l" return }
func.func @main() {
  call @"1a"() : () -> ()
  call @"0"() : () -> ()
  call @"x\22 () {\0A\\"() : () -> ()
  call @"nul\00"() : () -> ()
  call @"nul%00"() : () -> ()
  call @llvm.trap() : () -> ()
  call @".text"() : () -> ()
  call @"f@VERSION"() : () -> ()
  call @assay.user.main() : () -> ()
  call @assay.text.a() : () -> ()
  call @"é"() : () -> ()
  call @"\01main"() : () -> ()
  vector.print punctuation <newline> // prints: abcdefghijkl
  return
}
