// Memory and functions that are reached through data are not lost sight of.
// expect: 5 7 9 1 0 1
!holder = !data.struct<"Holder", name: !data.string, place: memref<i32>>
!guard = !data.struct<"Guard", place: memref<i32>, value: i32, destructor @restore>
!action = !data.tuple<() -> ()>
memref.global "private" @count : memref<i32> = dense<0>

func.func private @restore(%place: memref<i32>, %value: i32) {
  memref.store %value, %place[] : memref<i32>
  return
}
func.func @through_a_field(%n: i32) -> i32 {
  %local = memref.alloca() : memref<i32>
  %name = data.string "local"
  %holder = data.pack(%name, %local) : !holder
  %again = data.field %holder[place] : !holder
  memref.store %n, %again[] : memref<i32>
  %seen = memref.load %local[] : memref<i32>
  return %seen : i32
}
func.func @through_a_replaced_field(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %first = memref.alloca() : memref<i32>
  %second = memref.alloca() : memref<i32>
  memref.store %zero, %second[] : memref<i32>
  %name = data.string "first"
  %holder = data.pack(%name, %first) : !holder
  %m = own.borrow_mut %holder : !holder
  %field = data.field %m[place] : !own.mut<!holder>
  own.assign %second, %field : !own.mut<memref<i32>>
  %again = data.field %holder[place] : !holder
  memref.store %n, %again[] : memref<i32>
  %seen = memref.load %second[] : memref<i32>
  return %seen : i32
}
func.func @through_a_destructor(%n: i32) -> i32 {
  %local = memref.alloca() : memref<i32>
  scf.execute_region {
    %guard = data.pack(%local, %n) : !guard
    scf.yield
  }
  %seen = memref.load %local[] : memref<i32>
  return %seen : i32
}

func.func private @idle() {
  return
}
func.func private @tick() {
  %one = arith.constant 1 : i32
  %count = memref.get_global @count : memref<i32>
  memref.store %one, %count[] : memref<i32>
  return
}
func.func @only_idle_is_named_by_an_op() -> (() -> ()) {
  %f = constant @idle : () -> ()
  return %f : () -> ()
}
func.func @perform(%action: !own.ref<!action>) {
  %field = data.field %action[0] : !own.ref<!action>
  %f = own.copy %field : !own.ref<() -> ()>
  call_indirect %f() : () -> ()
  return
}
func.func @a_literal_changes(%byte: i8) -> (index, index) {
  %s = data.string ""
  %before = data.string_length %s : !data.string
  %m = own.borrow_mut %s : !data.string
  data.string_push %m, %byte : !own.mut<!data.string>
  %after = data.string_length %s : !data.string
  return %before, %after : index, index
}

func.func @main() -> (i32, i32, i32, i32, index, index) {
  %five = arith.constant 5 : i32
  %seven = arith.constant 7 : i32
  %nine = arith.constant 9 : i32
  %byte = arith.constant 65 : i8
  %a = call @through_a_field(%five) : (i32) -> i32
  %b = call @through_a_replaced_field(%seven) : (i32) -> i32
  %c = call @through_a_destructor(%nine) : (i32) -> i32
  %action = data.constant([@tick]) : !own.ref<!action>
  call @perform(%action) : (!own.ref<!action>) -> ()
  %count = memref.get_global @count : memref<i32>
  %d = memref.load %count[] : memref<i32>
  %e, %f = call @a_literal_changes(%byte) : (i8) -> (index, index)
  return %a, %b, %c, %d, %e, %f : i32, i32, i32, i32, index, index
}
