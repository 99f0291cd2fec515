// Arrays, memrefs, complex numbers and integers with a sign are parts like any other, in a union and on the heap.
// expect: 9 3 8 2.5
!view = memref<2xi32, strided<[2], offset: ?>>
!mixed = !data.struct<"Mixed", array: !own.array<i32>, view: !view, z: complex<f32>, small: ui8>
!either = !data.result<!mixed, i8>

func.func private @hide(%either: !either) -> !data.box<!either> attributes {no_inline} {
  %box = data.box %either : !data.box<!either>
  return %box : !data.box<!either>
}

func.func @main() -> (i32, index, i32, f32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %eight = arith.constant 8 : i32
  %nine = arith.constant 9 : i32
  %z = complex.constant [1.5 : f32, 2.5 : f32] : complex<f32>
  %byte = data.constant(200 : ui8) : !own.ref<ui8>
  %small = own.copy %byte : !own.ref<ui8>
  %array = own.alloc %c3 : !own.array<i32>
  %buffer = memref.alloc() : memref<4xi32>
  %view = memref.subview %buffer[%c1] [2] [2] : memref<4xi32> to !view
  %mixed = data.pack(%array, %view, %z, %small) : !mixed
  %ok = data.variant Ok(%mixed) : !either
  %box = func.call @hide(%ok) : (!either) -> !data.box<!either>

  %m = own.borrow_mut %box : !data.box<!either>
  %inside = data.deref %m : !own.mut<!data.box<!either>>
  %payload = data.payload %inside[Ok] : !own.mut<!either>
  %elements = data.field %payload[array] : !own.mut<!mixed>
  own.store %nine, %elements[%c1] : !own.mut<!own.array<i32>>
  memref.store %eight, %buffer[%c3] : memref<4xi32>

  %either = data.unbox %box : !data.box<!either>
  %back = data.payload %either[Ok] : !either
  %a, %v, %w, %s = data.unpack %back : !mixed
  %seen = own.borrow %a : !own.array<i32>
  %element = own.load %seen[%c1] : !own.ref<!own.array<i32>>
  %length = own.length %seen : !own.ref<!own.array<i32>>
  %stored = memref.load %v[%c1] : !view
  %im = complex.im %w : complex<f32>
  memref.dealloc %buffer : memref<4xi32>
  return %element, %length, %stored, %im : i32, index, i32, f32
}
