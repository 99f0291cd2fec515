func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %x = mem.load %p[5] : i32 // fault: out-of-bounds
  return
}

// -----

func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %back = arith.constant -1 : index
  %q = mem.offset %p, %back
  %x = mem.load %q : i8 // fault: out-of-bounds
  return
}

// -----

func.func @main() {
  %p = mem.sentinel 0
  %x = mem.load %p[300] : i8 // fault: out-of-bounds
  return
}

// -----

func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %n = arith.constant 7 : i32
  mem.free %p
  mem.store %n, %p : i32 // fault: use-after-free
  return
}

// -----

// The block has been through every generation since.
func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %n = arith.constant 7 : i32
  mem.free %p
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 300000 : index
  scf.for %i = %c0 to %trips step %c1 {
    %q = mem.alloc %size
    mem.free %q
  }
  mem.store %n, %p : i32 // fault: use-after-free
  return
}

// -----

func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %n = arith.constant 7 : i32
  %q = mem.realloc %p, %size
  mem.store %n, %p : i32 // fault: use-after-free
  return
}

// -----

func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  mem.free %p
  mem.free %p // fault: double-free
  return
}

// -----

func.func @main() {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %one = arith.constant 1 : index
  %q = mem.offset %p, %one
  mem.free %q // fault: invalid-free
  return
}

// -----

func.func @main() {
  %p = mem.slot i32
  mem.free %p // fault: invalid-free
  return
}

// -----

func.func @leak() -> !mem.ptr {
  %p = mem.slot i32
  return %p : !mem.ptr
}
func.func @main() {
  %n = arith.constant 7 : i32
  %p = func.call @leak() : () -> !mem.ptr
  %q = func.call @leak() : () -> !mem.ptr
  mem.store %n, %q : i32 // fault: use-after-free
  return
}

// -----

mem.global "private" constant @g = [1 : i32]
func.func @main() {
  %n = arith.constant 7 : i32
  %p = mem.address_of @g
  mem.store %n, %p : i32 // fault: constant-write
  return
}

// -----

func.func @main() {
  %size = arith.constant -8 : index
  %p = mem.alloc %size // fault: negative-size
  return
}

// -----

// A block that is used again is unwritten again.
func.func @main() {
  %size = arith.constant 8 : index
  %n = arith.constant 7 : i32
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 2000 : index
  scf.for %i = %c0 to %trips step %c1 {
    %q = mem.alloc %size
    mem.store %n, %q : i32
    mem.free %q
  }
  %p = mem.alloc %size
  %x = mem.load %p : i32
  %y = arith.divui %n, %x : i32 // fault: uninitialized
  return
}

// -----

// Allocations of nothing are bounded too.
// memory: 1000
func.func @main() {
  %size = arith.constant 0 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %trips = arith.constant 300000 : index
  scf.for %i = %c0 to %trips step %c1 {
    %q = mem.alloc %size // fault: memory-quota
  }
  return
}

// -----

// gives: 7 : i32
func.func @main() -> i32 {
  %size = arith.constant 8 : index
  %p = mem.alloc %size
  %n = arith.constant 7 : i32
  mem.store %n, %p[4] : i32
  %more = arith.constant 100 : index
  %q = mem.realloc %p, %more
  %x = mem.load %q[4] : i32
  %null = mem.sentinel 0
  mem.free %null
  mem.free %q
  return %x : i32
}

// -----

// A match on a pointer is one branch.
// gives: 46 : i32
// spends: {Steps:69 Branches:8 Iterations:4 Depth:2 Memory:180}
!maybe = !data.optional<!data.box<i32>>
func.func @or_ten(%maybe: !maybe) -> i32 {
  %n = data.match %maybe : !maybe -> i32
  case Some(%box) {
    %held = data.unbox %box : !data.box<i32>
    data.yield %held : i32
  }
  case None {
    %ten = arith.constant 10 : i32
    data.yield %ten : i32
  }
  return %n : i32
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c4 = arith.constant 4 : i32
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%total = %c0) -> i32 : i32 {
    %box = data.box %i : !data.box<i32>
    %some = data.variant Some(%box) : !maybe
    %none = data.variant None : !maybe
    %a = func.call @or_ten(%some) : (!maybe) -> i32
    %b = func.call @or_ten(%none) : (!maybe) -> i32
    %both = arith.addi %a, %b : i32
    %next = arith.addi %total, %both : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// -----

// A trace shows the arguments as they were written, and no frame of the runtime.
!entry = !data.struct<"Entry", id: i32, items: !data.list<i32>>
func.func @item(%unit: !data.tuple<>, %entry: !entry, %i: index) -> i32 {
  %id, %items = data.unpack %entry : !entry
  %item = data.list_get %items[%i] : !data.list<i32> // fault: out-of-bounds
  return %item : i32
}
func.func @main() -> i32 {
  %id = arith.constant 1 : i32
  %i = arith.constant 3 : index
  %unit = data.pack() : !data.tuple<>
  %items = data.list(%id) : !data.list<i32>
  %entry = data.pack(%id, %items) : !entry
  %item = call @item(%unit, %entry, %i) : (!data.tuple<>, !entry, index) -> i32 // note: called from @main as @item(<data.tuple>, <Entry>, 3)
  return %item : i32
}
