// A mark "trap" has the message with which compiled code aborts.

func.func @main() {
  %n = arith.constant 4 : index
  %a = own.alloc %n : !own.array<i64>
  %r = own.borrow %a : !own.array<i64>
  %v = own.load %r[%n] : !own.ref<!own.array<i64>> // trap: own.load: the index is out of bounds
  return
}

// -----
func.func @main() {
  %n = arith.constant 4 : index
  %a = own.alloc %n : !own.array<i64>
  %m = own.borrow_mut %a : !own.array<i64>
  %i = arith.constant -1 : index
  %v = arith.constant 1 : i64
  own.store %v, %m[%i] : !own.mut<!own.array<i64>> // trap: own.store: the index is out of bounds
  return
}

// -----
func.func @main() {
  %n = arith.constant -1 : index
  %a = own.alloc %n : !own.array<i64> // trap: own.alloc: the size is negative
  return
}

// -----
// The size in bytes would wrap around to 8.
func.func @main() {
  %n = arith.constant 0x2000000000000001 : index
  %a = own.alloc %n : !own.array<i64> // trap: own.alloc: the size is too large
  return
}

// -----
// This is more than any address space.
func.func @main() {
  %n = arith.constant 0x0400000000000000 : index
  %a = own.alloc %n : !own.array<i64> // trap: own.alloc: out of memory
  return
}

// -----

// trap: the index is out of bounds for the list
func.func @main() {
  %i = arith.constant 1 : index
  %list = data.list(%i) : !data.list<index>
  %element = data.list_get %list[%i] : !data.list<index>
  return
}

// -----

// trap: a published cell cannot be set
func.func @main() {
  %true = arith.constant true
  %cell = data.constant([false]) : !own.ref<!data.cell<i1>>
  %old = data.cell_set %cell, %true : !own.ref<!data.cell<i1>>
  return
}
