// A map grows, loses every third key, and still finds the rest.
// expect: 200 30000 true false

!map = !data.map<!data.string, index>

func.func private @get(%map: !own.ref<!map>, %n: index) -> index {
  %key = data.string_from_int %n : index
  %found = data.map_lookup %map[%key] : !own.ref<!map>, !data.string
  own.drop %key : !data.string
  %value = data.match %found : !own.ref<!data.optional<index>> -> index
  case Some(%held) {
    %copy = own.copy %held : !own.ref<index>
    data.yield %copy : index
  }
  default(%none) {
    %zero = arith.constant 0 : index
    data.yield %zero : index
  }
  return %value : index
}

func.func @main() -> (index, index, i1, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = arith.constant 300 : index
  %map = data.map : !map
  %m = own.borrow_mut %map : !map
  scf.for %i = %c0 to %n step %c1 {
    %key = data.string_from_int %i : index
    %place = data.map_entry %m[%key] or %c1 : !own.mut<!map>
    %old = data.map_insert %m[%key], %i : !own.mut<!map>
  }
  scf.for %i = %c0 to %n step %c3 {
    %key = data.string_from_int %i : index
    %gone = data.map_remove %m[%key] : !own.mut<!map>, !data.string
  }
  %length = data.map_length %map : !map
  %r = own.borrow %map : !map
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%sofar = %c0) -> index {
    %value = func.call @get(%r, %i) : (!own.ref<!map>, index) -> index
    %next = arith.addi %sofar, %value : index
    scf.yield %next : index
  }
  %copy = own.copy %map : !map
  %equal = data.equal %map, %copy : !map, !map
  %other = own.borrow_mut %copy : !map
  %one = data.string "1"
  %old = data.map_insert %other[%one], %c3 : !own.mut<!map>
  %still = data.equal %map, %copy : !map, !map
  return %length, %sum, %equal, %still : index, index, i1, i1
}
