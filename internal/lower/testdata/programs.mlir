// After every stage each part is valid, and its @main prints the same. The
// ops in a "gone" mark are absent from the stage that the mark names onwards.

// gone: expand scf.for scf.if scf.while scf.index_switch arith.floordivsi
func.func private @outside()
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %minus = arith.constant -3 : index
  %sum = scf.for %i = %c0 to %c4 step %c1 iter_args(%acc = %c0) -> index {
    %x = scf.index_switch %i -> index
    case 2 {
      %q = arith.floordivsi %i, %minus : index
      scf.yield %q : index
    }
    default {
      scf.yield %i : index
    }
    %next = arith.addi %acc, %x : index
    scf.yield %next : index
  }
  scf.while (%n = %sum) : (index) -> index {
    %more = arith.cmpi sgt, %n, %c0 : index
    scf.condition(%more) %n : index
  } do {
  ^bb0(%n: index):
    %odd = arith.index_cast %n : index to i1
    scf.if %odd {
      vector.print %n : index
    }
    %less = arith.subi %n, %c1 : index
    scf.yield %less : index
  }
  return
}
module @nested {
  func.func @f(%c: i1) {
    scf.if %c {
    }
    return
  }
}

// -----

// gone: expand memref.subview memref.alloca_scope memref.realloc
// gone: atomics arith.ceildivsi
memref.global @g : memref<4xi32> = dense<[1, 2, 30, 4]>
func.func @main() {
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7 : i32
  %g = memref.get_global @g : memref<4xi32>
  %small = memref.alloc() : memref<4xi32>
  memref.copy %g, %small : memref<4xi32> to memref<4xi32>
  %m = memref.realloc %small : memref<4xi32> to memref<8xi32>
  memref.alloca_scope {
    %even = memref.subview %m[0] [2] [2] : memref<8xi32> to memref<2xi32, strided<[2]>>
    %old = memref.generic_atomic_rmw %even[%c1] : memref<2xi32, strided<[2]>> {
    ^bb0(%x: i32):
      %q = arith.ceildivsi %x, %seven : i32
      memref.atomic_yield %q : i32
    }
    %again = memref.generic_atomic_rmw %even[%c1] : memref<2xi32, strided<[2]>> {
    ^bb0(%x: i32):
      %q = scf.execute_region -> i32 {
        scf.yield %old : i32
      }
      memref.atomic_yield %q : i32
    }
    vector.print %old : i32
    vector.print %again : i32
  }
  return
}

// -----
// gone: handles own.alloc own.borrow own.load
func.func private @zeros(%n: index) -> !own.array<f32> attributes {assay.effects = ["alloc", "trap"]} {
  %a = own.alloc %n : !own.array<f32>
  return %a : !own.array<f32>
}
func.func private @outside(!own.mut<!own.array<f32>>)
func.func @main() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = call @zeros(%c2) : (index) -> !own.array<f32>
  %r = own.borrow %a : !own.array<f32>
  %x = own.load %r[%c1] : !own.ref<!own.array<f32>>
  vector.print %x : f32
  return
}
