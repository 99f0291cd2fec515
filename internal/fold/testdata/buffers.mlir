// A buffer that a callee fills through a view, and that is read at an unknown place, becomes a global.
func.func private @fill(%m: memref<2xi16, strided<[1], offset: ?>>, %from: i16) attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %twice = arith.addi %from, %from : i16
  memref.store %from, %m[%c0] : memref<2xi16, strided<[1], offset: ?>>
  memref.store %twice, %m[%c1] : memref<2xi16, strided<[1], offset: ?>>
  return
}
func.func @f(%i: index) -> i16 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4) {alignment = 32} : memref<?xi16>
  scf.for %at = %c0 to %c4 step %c2 {
    %half = memref.subview %m[%at] [2] [1] : memref<?xi16> to memref<2xi16, strided<[1], offset: ?>>
    %from = arith.index_cast %at : index to i16
    func.call @fill(%half, %from) : (memref<2xi16, strided<[1], offset: ?>>, i16) -> ()
  }
  %r = memref.load %m[%i] : memref<?xi16>
  memref.dealloc %m : memref<?xi16>
  return %r : i16
}
// folds to
memref.global "private" constant @__f_table0 : memref<4xi16> = dense<[0, 0, 2, 4]> {alignment = 32 : i64}
func.func @f(%i: index) -> i16 {
  %_0 = memref.get_global @__f_table0 : memref<4xi16>
  %r = memref.load %_0[%i] : memref<4xi16>
  return %r : i16
}
// -----
// One loop of jumps fills a buffer, and the next changes it.
func.func @f(%at: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xindex>
  cf.br ^fill(%c0 : index)
^fill(%i: index):
  memref.store %i, %m[%i] : memref<4xindex>
  %i1 = arith.addi %i, %c1 : index
  %unfilled = arith.cmpi ult, %i1, %c4 : index
  cf.cond_br %unfilled, ^fill(%i1 : index), ^square(%c0 : index)
^square(%j: index):
  %v = memref.load %m[%j] : memref<4xindex>
  %w = arith.muli %v, %v : index
  memref.store %w, %m[%j] : memref<4xindex>
  %j1 = arith.addi %j, %c1 : index
  %more = arith.cmpi ult, %j1, %c4 : index
  cf.cond_br %more, ^square(%j1 : index), ^done
^done:
  %r = memref.load %m[%at] : memref<4xindex>
  return %r : index
}
// folds to
memref.global "private" constant @__f_table0 : memref<4xindex> = dense<[0, 1, 4, 9]>
func.func @f(%at: index) -> index {
  %m = memref.get_global @__f_table0 : memref<4xindex>
  %r = memref.load %m[%at] : memref<4xindex>
  return %r : index
}
// -----
// Memory that is returned, or changed later, stays. What was read from it before is still known.
func.func @f(%x: index) -> (index, memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  %r = memref.load %m[%c1] : memref<4xindex>
  memref.store %x, %m[%x] : memref<4xindex>
  return %r, %m : index, memref<4xindex>
}
// folds to
func.func @f(%x: index) -> (index, memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  memref.store %x, %m[%x] : memref<4xindex>
  return %c1, %m : index, memref<4xindex>
}
// -----
// A splat is read without being spelt out, and one that is changed in one place is not made a table.
memref.global "private" constant @huge : memref<4000000000xi32> = dense<7>
memref.global "private" constant @large : memref<65536xi32> = dense<7>
func.func @f(%i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %huge = memref.get_global @huge : memref<4000000000xi32>
  %a = memref.load %huge[%i] : memref<4000000000xi32>
  %large = memref.get_global @large : memref<65536xi32>
  %m = memref.alloca() : memref<65536xi32>
  memref.copy %large, %m : memref<65536xi32> to memref<65536xi32>
  memref.store %one, %m[%c0] : memref<65536xi32>
  %b = memref.load %m[%i] : memref<65536xi32>
  return %a, %b : i32, i32
}
// folds to
memref.global "private" constant @large : memref<65536xi32> = dense<7>
func.func @f(%i: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %c7_i32 = arith.constant 7 : i32
  %large = memref.get_global @large : memref<65536xi32>
  %m = memref.alloca() : memref<65536xi32>
  memref.copy %large, %m : memref<65536xi32> to memref<65536xi32>
  memref.store %one, %m[%c0] : memref<65536xi32>
  %b = memref.load %m[%i] : memref<65536xi32>
  return %c7_i32, %b : i32, i32
}
// -----
// A private global that nothing writes is a constant, also through a view.
memref.global "private" @unwritten : memref<2x2xi8> = dense<[[1, 2], [3, 4]]>
memref.global "private" @written : memref<i8> = dense<5>
memref.global @public : memref<i8> = dense<6>
func.func @set(%x: i8) {
  %m = memref.get_global @written : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return
}
func.func @f() -> (i8, i8, i8) {
  %c2 = arith.constant 2 : index
  %u = memref.get_global @unwritten : memref<2x2xi8>
  %row = memref.collapse_shape %u [[0, 1]] : memref<2x2xi8> into memref<4xi8>
  %a = memref.load %row[%c2] : memref<4xi8>
  %w = memref.get_global @written : memref<i8>
  %b = memref.load %w[] : memref<i8>
  %p = memref.get_global @public : memref<i8>
  %c = memref.load %p[] : memref<i8>
  return %a, %b, %c : i8, i8, i8
}
// folds to
memref.global "private" @written : memref<i8> = dense<5>
memref.global @public : memref<i8> = dense<6>
func.func @set(%x: i8) {
  %m = memref.get_global @written : memref<i8>
  memref.store %x, %m[] : memref<i8>
  return
}
func.func @f() -> (i8, i8, i8) {
  %a = arith.constant 3 : i8
  %w = memref.get_global @written : memref<i8>
  %b = memref.load %w[] : memref<i8>
  %p = memref.get_global @public : memref<i8>
  %c = memref.load %p[] : memref<i8>
  return %a, %b, %c : i8, i8, i8
}
// -----
// Unknown values are forwarded through a private buffer, past other writes and calls.
func.func private @any()
func.func @f(%x: i8, %y: i8, %other: memref<i8>) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xi8>
  memref.store %x, %m[%c0] : memref<2xi8>
  memref.store %y, %m[%c1] : memref<2xi8>
  memref.store %y, %other[] : memref<i8>
  call @any() : () -> ()
  %a = memref.load %m[%c0] : memref<2xi8>
  %b = memref.load %m[%c1] : memref<2xi8>
  return %a, %b : i8, i8
}
// folds to
func.func private @any()
func.func @f(%x: i8, %y: i8, %other: memref<i8>) -> (i8, i8) {
  memref.store %y, %other[] : memref<i8>
  call @any() : () -> ()
  return %x, %y : i8, i8
}
// -----
// Nothing is forwarded past a store at an unknown place, one later in a loop, or one to what may be the same memory.
func.func @f(%x: i8, %y: i8, %i: index, %p: memref<i8>, %q: memref<i8>) -> (i8, i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.alloca() : memref<2xi8>
  memref.store %x, %m[%c0] : memref<2xi8>
  memref.store %y, %m[%i] : memref<2xi8>
  %a = memref.load %m[%c0] : memref<2xi8>
  scf.for %j = %c0 to %i step %c1 {
    %v = memref.load %m[%c0] : memref<2xi8>
    vector.print %v : i8
    memref.store %y, %m[%c0] : memref<2xi8>
  }
  memref.store %x, %p[] : memref<i8>
  memref.store %y, %q[] : memref<i8>
  %b = memref.load %p[] : memref<i8>
  return %a, %b : i8, i8
}
// -----
// A free that may be of other memory keeps the buffer.
func.func @f(%c: i1, %i: index, %other: memref<1xindex>) -> index {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<1xindex>
  memref.store %c0, %m[%c0] : memref<1xindex>
  %either = arith.select %c, %m, %other : memref<1xindex>
  %r = memref.load %either[%i] : memref<1xindex>
  memref.dealloc %either : memref<1xindex>
  return %r : index
}
// -----
// A global lies row by row, so it cannot stand for memory whose type hides another order.
func.func private @transposed() -> memref<*xindex> attributes {no_inline} {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  %t = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [1, 2] : memref<4xindex> to memref<2x2xindex, strided<[1, 2]>>
  %u = memref.cast %t : memref<2x2xindex, strided<[1, 2]>> to memref<*xindex>
  return %u : memref<*xindex>
}
func.func @read(%u: memref<*xindex>, %x: index) -> index attributes {no_inline} {
  %t = memref.cast %u : memref<*xindex> to memref<2x2xindex, strided<[1, 2]>>
  %r = memref.load %t[%x, %x] : memref<2x2xindex, strided<[1, 2]>>
  return %r : index
}
func.func @f(%x: index) -> index {
  %u = call @transposed() : () -> memref<*xindex>
  %r = call @read(%u, %x) : (memref<*xindex>, index) -> index
  return %r : index
}
// -----
// A buffer that is allocated first may be filled in an unknown loop,
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloc() : memref<4xindex>
  scf.for %j = %c0 to %n step %c1 {
    scf.for %i = %c0 to %c4 step %c1 {
      memref.store %i, %m[%i] : memref<4xindex>
    }
    %v = memref.load %m[%j] : memref<4xindex>
    vector.print %v : index
  }
  memref.dealloc %m : memref<4xindex>
  return
}
// folds to
memref.global "private" constant @__f_table0 : memref<4xindex> = dense<[0, 1, 2, 3]>
func.func @f(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = memref.get_global @__f_table0 : memref<4xindex>
  scf.for %j = %c0 to %n step %c1 {
    %v = memref.load %m[%j] : memref<4xindex>
    vector.print %v : index
  }
  return
}
// -----
// or by a loop of jumps behind an unknown branch.
func.func @f(%c: i1, %x: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xindex>
  cf.cond_br %c, ^early, ^start
^early:
  return %x : index
^start:
  cf.br ^fill(%c0 : index)
^fill(%i: index):
  memref.store %i, %m[%i] : memref<4xindex>
  %next = arith.addi %i, %c1 : index
  %more = arith.cmpi ult, %next, %c4 : index
  cf.cond_br %more, ^fill(%next : index), ^read
^read:
  %r = memref.load %m[%x] : memref<4xindex>
  return %r : index
}
// folds to
memref.global "private" constant @__f_table0 : memref<4xindex> = dense<[0, 1, 2, 3]>
func.func @f(%c: i1, %x: index) -> index {
  %m = memref.get_global @__f_table0 : memref<4xindex>
  cf.cond_br %c, ^early, ^start
^early:
  return %x : index
^start:
  %r = memref.load %m[%x] : memref<4xindex>
  return %r : index
}
// -----
// It stays if a trip reads what the one before wrote, or changes it by a reference from that trip.
func.func @f(%n: index, %first: memref<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xindex>
  %last = scf.for %j = %c0 to %n step %c1 iter_args(%old = %first) -> memref<4xindex> {
    scf.for %i = %c0 to %c4 step %c1 {
      memref.store %i, %m[%i] : memref<4xindex>
    }
    memref.store %n, %old[%c1] : memref<4xindex>
    %v = memref.load %m[%c1] : memref<4xindex>
    vector.print %v : index
    scf.yield %m : memref<4xindex>
  }
  %k = memref.alloca() : memref<index>
  scf.for %j = %c0 to %n step %c1 {
    %v = memref.load %k[] : memref<index>
    memref.store %c4, %k[] : memref<index>
    %later = arith.cmpi ne, %j, %c0 : index
    scf.if %later {
      vector.print %v : index
    }
  }
  return
}
// -----
// A reader that must run, because it changes a global, does not keep the table from being made.
memref.global @place : memref<index> = dense<0>
func.func private @step(%m: memref<4xindex>) attributes {no_inline} {
  %place = memref.get_global @place : memref<index>
  %i = memref.load %place[] : memref<index>
  %v = memref.load %m[%i] : memref<4xindex>
  memref.store %v, %place[] : memref<index>
  return
}
func.func @f() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %m = memref.alloca() : memref<4xindex>
  scf.for %i = %c0 to %c4 step %c1 {
    memref.store %i, %m[%i] : memref<4xindex>
  }
  call @step(%m) : (memref<4xindex>) -> ()
  return
}
// folds to
memref.global @place : memref<index> = dense<0>
func.func private @step(%m: memref<4xindex>) attributes {no_inline} {
  %place = memref.get_global @place : memref<index>
  %i = memref.load %place[] : memref<index>
  %v = memref.load %m[%i] : memref<4xindex>
  memref.store %v, %place[] : memref<index>
  return
}
memref.global "private" constant @__f_table0 : memref<4xindex> = dense<[0, 1, 2, 3]>
func.func @f() {
  %m = memref.get_global @__f_table0 : memref<4xindex>
  call @step(%m) : (memref<4xindex>) -> ()
  return
}
// -----
// Any view of a splat holds its number, however large that is. One of another type need not.
memref.global "private" constant @ones : memref<1000000x1000000xi8> = dense<1>
func.func @f(%i: index) -> (i8, i16) {
  %ones = memref.get_global @ones : memref<1000000x1000000xi8>
  %row = memref.subview %ones[%i, 0] [1, 8] [1, 1] : memref<1000000x1000000xi8> to memref<8xi8, strided<[1], offset: ?>>
  %a = memref.load %row[%i] : memref<8xi8, strided<[1], offset: ?>>
  %bytes = memref.collapse_shape %ones [[0, 1]] : memref<1000000x1000000xi8> into memref<1000000000000xi8>
  %pairs = memref.view %bytes[%i][] : memref<1000000000000xi8> to memref<8xi16>
  %b = memref.load %pairs[%i] : memref<8xi16>
  return %a, %b : i8, i16
}
// folds to
memref.global "private" constant @ones : memref<1000000x1000000xi8> = dense<1>
func.func @f(%i: index) -> (i8, i16) {
  %c1_i8 = arith.constant 1 : i8
  %ones = memref.get_global @ones : memref<1000000x1000000xi8>
  %bytes = memref.collapse_shape %ones [[0, 1]] : memref<1000000x1000000xi8> into memref<1000000000000xi8>
  %pairs = memref.view %bytes[%i][] : memref<1000000000000xi8> to memref<8xi16>
  %b = memref.load %pairs[%i] : memref<8xi16>
  return %c1_i8, %b : i8, i16
}
