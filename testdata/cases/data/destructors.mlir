// Each function is public and is given its numbers, so folding sees it without knowing them.
// expect: 0 0 21 132 12 321 12 1
memref.global "private" @journal : memref<i64> = dense<0>
!noisy = !data.struct<"Noisy", digit: i64, destructor @record>
!two = !data.tuple<!noisy, !noisy>

func.func private @record(%digit: i64) {
  %ten = arith.constant 10 : i64
  %journal = memref.get_global @journal : memref<i64>
  %old = memref.load %journal[] : memref<i64>
  %shifted = arith.muli %old, %ten : i64
  %new = arith.addi %shifted, %digit : i64
  memref.store %new, %journal[] : memref<i64>
  return
}
func.func private @turn_page() -> i64 {
  %blank = arith.constant 0 : i64
  %journal = memref.get_global @journal : memref<i64>
  %page = memref.load %journal[] : memref<i64>
  memref.store %blank, %journal[] : memref<i64>
  return %page : i64
}

// Neither op is dead, though nothing uses its result.
func.func @forget(%noisy: !noisy, %p: i1) {
  scf.if %p {
    %unused = data.unpack %noisy : !noisy
  } else {
    func.call @unpacks(%noisy) : (!noisy) -> ()
  }
  return
}
func.func @unpacks(%noisy: !noisy) {
  %unused = data.unpack %noisy : !noisy
  return
}
// A load does not move past a drop.
func.func @seen_in_between(%a: !noisy, %b: !noisy) -> i64 {
  %journal = memref.get_global @journal : memref<i64>
  own.drop %b : !noisy
  %before = memref.load %journal[] : memref<i64>
  own.drop %a : !noisy
  %after = memref.load %journal[] : memref<i64>
  %page = call @turn_page() : () -> i64
  return %after : i64
}
func.func @replaces(%a: !noisy, %b: !noisy, %c: !noisy) {
  %two = data.pack(%a, %b) : !two
  %other = data.with %two[0], %c : !two
  return
}
func.func @sets(%a: !noisy, %b: !noisy) {
  %v = data.var : !data.var<!noisy>
  data.set %a, %v : !data.var<!noisy>
  data.set %b, %v : !data.var<!noisy>
  return
}
func.func @takes(%a: !noisy, %b: !noisy, %c: !noisy) {
  return
}
func.func @on_one_path(%a: !noisy, %b: !noisy, %p: i1) {
  scf.if %p {
    %moved = data.box %a : !data.box<!noisy>
  }
  return
}
func.func @makes(%digit: i64) {
  %noisy = data.pack(%digit) : !noisy
  return
}
func.func private @new(%digit: i64) -> !noisy {
  %noisy = data.pack(%digit) : !noisy
  return %noisy : !noisy
}

func.func @main() -> (i64, i64, i64, i64, i64, i64, i64, i64) {
  %yes = arith.constant true
  %no = arith.constant false
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %a0 = call @new(%one) : (i64) -> !noisy
  call @forget(%a0, %yes) : (!noisy, i1) -> ()
  %r0 = call @turn_page() : () -> i64
  %a1 = call @new(%one) : (i64) -> !noisy
  call @forget(%a1, %no) : (!noisy, i1) -> ()
  %r1 = call @turn_page() : () -> i64
  %a2 = call @new(%one) : (i64) -> !noisy
  %b2 = call @new(%two) : (i64) -> !noisy
  %r2 = call @seen_in_between(%a2, %b2) : (!noisy, !noisy) -> i64
  %a3 = call @new(%one) : (i64) -> !noisy
  %b3 = call @new(%two) : (i64) -> !noisy
  %c3 = call @new(%three) : (i64) -> !noisy
  call @replaces(%a3, %b3, %c3) : (!noisy, !noisy, !noisy) -> ()
  %r3 = call @turn_page() : () -> i64
  %a4 = call @new(%one) : (i64) -> !noisy
  %b4 = call @new(%two) : (i64) -> !noisy
  call @sets(%a4, %b4) : (!noisy, !noisy) -> ()
  %r4 = call @turn_page() : () -> i64
  %a5 = call @new(%one) : (i64) -> !noisy
  %b5 = call @new(%two) : (i64) -> !noisy
  %c5 = call @new(%three) : (i64) -> !noisy
  call @takes(%a5, %b5, %c5) : (!noisy, !noisy, !noisy) -> ()
  %r5 = call @turn_page() : () -> i64
  %a6 = call @new(%one) : (i64) -> !noisy
  %b6 = call @new(%two) : (i64) -> !noisy
  call @on_one_path(%a6, %b6, %yes) : (!noisy, !noisy, i1) -> ()
  %r6 = call @turn_page() : () -> i64
  call @makes(%one) : (i64) -> ()
  %r7 = call @turn_page() : () -> i64
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7 : i64, i64, i64, i64, i64, i64, i64, i64
}
