// Locations keep the chain of calls.
func.func private @inner(%x: i8) -> i8 {
  %r = arith.muli %x, %x : i8 loc("inner")
  return %r : i8
}
func.func private @outer(%x: i8) -> i8 {
  %r = call @inner(%x) : (i8) -> i8 loc("outer")
  return %r : i8
}
func.func @f(%x: i8) -> i8 {
  %r = call @outer(%x) : (i8) -> i8 loc("f")
  return %r : i8
}
// folds to
func.func @f(%x: i8) -> i8 {
  %r = arith.muli %x, %x : i8 loc(callsite(callsite("inner" at "outer") at "f"))
  return %r : i8
}
// -----
// Several blocks join the caller's, or get a region of their own.
func.func private @show(%c: i1, %x: i8) -> i8 {
  cf.cond_br %c, ^loud, ^quiet
^loud:
  vector.print %x : i8
  return %x : i8
^quiet:
  %r = arith.muli %x, %x : i8
  return %r : i8
}
func.func @f(%c: i1, %d: i1, %x: i8) -> i8 {
  %a = call @show(%c, %x) : (i1, i8) -> i8
  scf.if %d {
    %b = func.call @show(%c, %a) : (i1, i8) -> i8
  }
  return %a : i8
}
// folds to
func.func @f(%c: i1, %d: i1, %x: i8) -> i8 {
  cf.cond_br %c, ^loud, ^quiet
^loud:
  vector.print %x : i8
  cf.br ^bb_1(%x : i8)
^quiet:
  %r = arith.muli %x, %x : i8
  cf.br ^bb_1(%r : i8)
^bb_1(%_1: i8):
  scf.if %d {
    %_3 = scf.execute_region -> i8 {
      cf.cond_br %c, ^loud, ^quiet
    ^loud:
      vector.print %_1 : i8
      scf.yield %_1 : i8
    ^quiet:
      %r_2 = arith.muli %_1, %_1 : i8
      scf.yield %r_2 : i8
    }
  }
  return %_1 : i8
}
// -----
// Stack memory would pile up in a loop, and attributes would be lost.
func.func private @use(memref<i8>)
func.func private @stack() {
  %m = memref.alloca() : memref<i8>
  call @use(%m) : (memref<i8>) -> ()
  return
}
func.func private @allowed(%x: i8) -> i8 attributes {assay.allow = ["division-by-zero"]} {
  %r = arith.divui %x, %x : i8
  return %r : i8
}
func.func private @marked(%x: i8 {llvm.signext}) -> i8 {
  return %x : i8
}
func.func @f(%c: i1, %x: i8) -> i8 {
  cf.br ^again
^again:
  call @stack() : () -> ()
  cf.cond_br %c, ^again, ^done
^done:
  %a = call @allowed(%x) : (i8) -> i8
  %b = call @marked(%a) : (i8) -> i8
  return %b : i8
}
// -----
// What all calls pass decides the callee's branches, and what it returns decides the caller's.
func.func private @digit(%base: i32, %x: i32) -> i32 attributes {no_inline} {
  %c16 = arith.constant 16 : i32
  %fits = arith.cmpi ule, %base, %c16 : i32
  cf.assert %fits, "has digits"
  %d = arith.remui %x, %base : i32
  %r = arith.minui %d, %c16 : i32
  return %r : i32
}
func.func @f(%x: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %c10 = arith.constant 10 : i32
  %a = call @digit(%c8, %x) : (i32, i32) -> i32
  %b = call @digit(%c10, %x) : (i32, i32) -> i32
  return %a, %b : i32, i32
}
// folds to
func.func private @digit(%base: i32, %x: i32) -> i32 attributes {no_inline} {
  %d = arith.remui %x, %base : i32
  return %d : i32
}
func.func @f(%x: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %c10 = arith.constant 10 : i32
  %a = call @digit(%c8, %x) : (i32, i32) -> i32
  %b = call @digit(%c10, %x) : (i32, i32) -> i32
  return %a, %b : i32, i32
}
// -----
// A function whose address is taken may be given anything.
func.func private @check(%c: i1) attributes {no_inline} {
  cf.assert %c, "holds"
  vector.print %c : i1
  return
}
func.func @f() -> ((i1) -> ()) {
  %true = arith.constant true
  %g = func.constant @check : (i1) -> ()
  call @check(%true) : (i1) -> ()
  return %g : (i1) -> ()
}
// folds to
func.func private @check(%c: i1) attributes {no_inline} {
  cf.assert %c, "holds"
  vector.print %c : i1
  return
}
func.func @f() -> ((i1) -> ()) {
  %true = arith.constant true
  %g = constant @check : (i1) -> ()
  call @check(%true) : (i1) -> ()
  return %g : (i1) -> ()
}
// -----
// A constant that cuts away most of a callee earns a copy, which keeps the attributes.
func.func @g(%long: i1, %x: i8) -> i8 attributes {my.mark} {
  %r = scf.if %long -> (i8) {
    vector.print %x : i8
    vector.print %x : i8
    scf.yield %x : i8
  } else {
    %s = arith.muli %x, %x : i8
    scf.yield %s : i8
  }
  return %r : i8
}
func.func @f(%x: i8) -> i8 {
  %false = arith.constant false
  %r = call @g(%false, %x) : (i1, i8) -> i8
  return %r : i8
}
// folds to
func.func @g(%long: i1, %x: i8) -> i8 attributes {my.mark} {
  %r = scf.if %long -> (i8) {
    vector.print %x : i8
    vector.print %x : i8
    scf.yield %x : i8
  } else {
    %s = arith.muli %x, %x : i8
    scf.yield %s : i8
  }
  return %r : i8
}
func.func private @g_specialized0(%x: i8) -> i8 attributes {my.mark} {
  %s = arith.muli %x, %x : i8
  return %s : i8
}
func.func @f(%x: i8) -> i8 {
  %r = call @g_specialized0(%x) : (i8) -> i8
  return %r : i8
}
// -----
// Stack memory would pile up in a recursion too.
func.func private @use(memref<128xi64>)
func.func private @stack() {
  %m = memref.alloca() : memref<128xi64>
  call @use(%m) : (memref<128xi64>) -> ()
  return
}
func.func @again() {
  call @stack() : () -> ()
  call @again() : () -> ()
  return
}
// -----
// An indirect call that has been inlined is still known to write nothing.
memref.global @total22 : memref<i64> = dense<1>
func.func private @f7() {
  %23 = memref.get_global @total22 : memref<i64>
  %c0_i64 = arith.constant 0 : i64
  memref.store %c0_i64, %23[] : memref<i64>
  return
}
func.func @f41(%42: i64, %43: i64) -> i64 {
  return %42 : i64
}
func.func @f44(%45: i64, %46: i64) -> i64 {
  return %45 : i64
}
memref.global @in67 : memref<i1> = dense<false>
func.func private @f39() -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %56 = constant @f41 : (i64, i64) -> i64
  %66 = constant @f44 : (i64, i64) -> i64
  %68 = memref.get_global @in67 : memref<i1>
  %69 = memref.load %68[] : memref<i1>
  %70 = arith.select %69, %56, %66 : (i64, i64) -> i64
  %71 = call_indirect %70(%c0_i64, %c0_i64) : (i64, i64) -> i64
  return %71 : i64
}
func.func @main() -> i64 {
  call @f7() : () -> ()
  %_0 = call @f39() : () -> i64
  %96 = memref.get_global @total22 : memref<i64>
  %97 = memref.load %96[] : memref<i64>
  %108 = arith.addi %97, %_0 : i64
  return %108 : i64
}
// folds to
memref.global @total22 : memref<i64> = dense<1>
func.func @f41(%42: i64, %43: i64) -> i64 {
  return %42 : i64
}
func.func @f44(%45: i64, %46: i64) -> i64 {
  return %45 : i64
}
memref.global @in67 : memref<i1> = dense<false>
func.func @main() -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %56 = constant @f41 : (i64, i64) -> i64
  %66 = constant @f44 : (i64, i64) -> i64
  %23 = memref.get_global @total22 : memref<i64>
  memref.store %c0_i64, %23[] : memref<i64>
  %68 = memref.get_global @in67 : memref<i1>
  %69 = memref.load %68[] : memref<i1>
  %70 = arith.select %69, %56, %66 : (i64, i64) -> i64
  %71 = call_indirect %70(%c0_i64, %c0_i64) : (i64, i64) -> i64
  return %71 : i64
}
// -----
// A call that inlining brings out is specialised like the one before it.
memref.global @total26 : memref<i64> = dense<1>
func.func @f32(%33: i32) {
  call @f32(%33) : (i32) -> ()
  return
}
func.func @f19(%20: i32) {
  %c0_i32 = arith.constant 0 : i32
  %24 = arith.cmpi sle, %20, %c0_i32 : i32
  cf.cond_br %24, ^bb21, ^bb22
^bb21:
  %27 = memref.get_global @total26 : memref<i64>
  %c0_i64 = arith.constant 0 : i64
  memref.store %c0_i64, %27[] : memref<i64>
  return
^bb22:
  call @f32(%20) : (i32) -> ()
  return
}
func.func @f14(%17: index) -> i64 {
  %c0_i32 = arith.constant 0 : i32
  call @f19(%c0_i32) : (i32) -> ()
  %121 = arith.index_cast %17 : index to i64
  return %121 : i64
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %_0 = call @f14(%c0) : (index) -> i64
  return
}
// folds to
memref.global @total26 : memref<i64> = dense<1>
func.func @f32(%33: i32) {
  call @f32(%33) : (i32) -> ()
  return
}
func.func @f19(%20: i32) {
  %c0_i32 = arith.constant 0 : i32
  %c0_i64 = arith.constant 0 : i64
  %24 = arith.cmpi sle, %20, %c0_i32 : i32
  cf.cond_br %24, ^bb21, ^bb22
^bb21:
  %27 = memref.get_global @total26 : memref<i64>
  memref.store %c0_i64, %27[] : memref<i64>
  return
^bb22:
  call @f32(%20) : (i32) -> ()
  return
}
func.func @f14(%17: index) -> i64 {
  %c0_i64 = arith.constant 0 : i64
  %27 = memref.get_global @total26 : memref<i64>
  memref.store %c0_i64, %27[] : memref<i64>
  %121 = arith.index_cast %17 : index to i64
  return %121 : i64
}
func.func @main() {
  %c0_i64 = arith.constant 0 : i64
  %27 = memref.get_global @total26 : memref<i64>
  memref.store %c0_i64, %27[] : memref<i64>
  return
}
