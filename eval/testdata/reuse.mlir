// The interpreter uses its own memory again. No program may be able to tell.

// A borrow stays ended, however many have been made since.
!buf = !own.array<i32>
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000 : index
  %a = own.alloc %c1 : !buf
  %stale = own.borrow %a : !buf
  own.drop %a : !buf // note: dropped here
  scf.for %i = %c0 to %many step %c1 {
    %b = own.alloc %c1 : !buf
  }
  %x = own.load %stale[%c0] : !own.ref<!buf> // fault: borrow-conflict
  return
}

// -----

// Only a view still leads to the freed buffer.
func.func private @dangling() -> memref<1xi32, strided<[1], offset: 1>> {
  %m = memref.alloc() : memref<2xi32>
  %v = memref.subview %m[1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: 1>>
  memref.dealloc %m : memref<2xi32> // note: freed here
  return %v : memref<1xi32, strided<[1], offset: 1>>
}
func.func private @churn() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000 : index
  %first = memref.alloc() : memref<2xi32>
  scf.for %i = %c0 to %many step %c1 {
    %m = memref.alloc() : memref<2xi32>
    memref.dealloc %m : memref<2xi32>
  }
  return
}
func.func @main() {
  %c0 = arith.constant 0 : index
  %v = call @dangling() : () -> memref<1xi32, strided<[1], offset: 1>>
  call @churn() : () -> ()
  %x = memref.load %v[%c0] : memref<1xi32, strided<[1], offset: 1>> // fault: use-after-free
  return
}

// -----

// Only memory still leads to the first view.
// gives: 1 : index
!row = memref<?xi32, strided<[1]>>
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000 : index
  %m = memref.alloc() : memref<1000xi32>
  %views = memref.alloc() : memref<1000x!row>
  scf.for %i = %c0 to %many step %c1 {
    %v = memref.subview %m[0] [%i] [1] : memref<1000xi32> to !row
    memref.store %v, %views[%i] : memref<1000x!row>
  }
  %v = memref.load %views[%c1] : memref<1000x!row>
  %n = memref.dim %v, %c0 : !row
  return %n : index
}

// -----

// Each array starts as zeros.
// gives: 0 : index
!buf = !own.array<index>
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %many = arith.constant 1000 : index
  %all = scf.for %i = %c0 to %many step %c1 iter_args(%sum = %c0) -> index {
    %a = own.alloc %c1 : !buf
    %m = own.borrow_mut %a : !buf
    %x = own.load %m[%c0] : !own.mut<!buf>
    own.store %many, %m[%c0] : !own.mut<!buf>
    %next = arith.addi %sum, %x : index
    scf.yield %next : index
  }
  return %all : index
}

// -----

// Each stack buffer starts unwritten.
func.func private @peek(%writes: i1) -> i1 {
  %slot = memref.alloca() : memref<i1> // note: allocated here
  scf.if %writes {
    memref.store %writes, %slot[] : memref<i1>
  }
  %x = memref.load %slot[] : memref<i1>
  return %x : i1
}
func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %x = call @peek(%true) : (i1) -> i1
  %y = call @peek(%x) : (i1) -> i1
  %z = call @peek(%false) : (i1) -> i1
  cf.assert %z, "" // fault: uninitialized
  return
}

// -----

// A stack buffer ends with its frame, even if an instruction made the return.
func.func private @leak() -> memref<i1> {
  %slot = memref.alloca() : memref<i1>
  return %slot : memref<i1> // note: its scope ended here
}
func.func @main() {
  %first = call @leak() : () -> memref<i1>
  %second = call @leak() : () -> memref<i1>
  %x = memref.load %second[] : memref<i1> // fault: use-after-free
  return
}

// -----

// A variable that is read, written and only then used keeps its old value.
// gives: 1 : i32, 2 : i32
func.func @main() -> (i32, i32) {
  %one = arith.constant 1 : i32
  %slot = memref.alloca() : memref<i32>
  memref.store %one, %slot[] : memref<i32>
  %old = memref.load %slot[] : memref<i32>
  %two = arith.addi %one, %one : i32
  memref.store %two, %slot[] : memref<i32>
  %kept = arith.muli %old, %one : i32
  %new = memref.load %slot[] : memref<i32>
  return %kept, %new : i32, i32
}
