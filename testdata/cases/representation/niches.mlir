// An enum that is one pointer still tells its arms apart: from each other, from an absent field,
// and as the key of a map, whether that is built by the program or is static data.
// expect: 10 20 30 40 10 20 30 40 4
!name = !data.enum<"Name", Unknown, Given(!data.string), Withheld>
!field = !data.optional<!name>
!map = !data.map<!field, i32>

func.func private @find(%map: !own.ref<!map>, %key: !field) -> i32 {
  %found = data.map_lookup %map[%key] : !own.ref<!map>, !field
  %held = data.payload %found[Some] : !own.ref<!data.optional<i32>>
  %value = own.copy %held : !own.ref<i32>
  return %value : i32
}

func.func @main() -> (i32, i32, i32, i32, i32, i32, i32, i32, index) {
  %text = data.string "Ada"
  %given = data.variant Given(%text) : !name
  %unknown = data.variant Unknown : !name
  %withheld = data.variant Withheld : !name
  %k0 = data.variant Some(%unknown) : !field
  %k1 = data.variant Some(%given) : !field
  %k2 = data.variant Some(%withheld) : !field
  %k3 = data.variant None : !field
  %v0 = arith.constant 10 : i32
  %v1 = arith.constant 20 : i32
  %v2 = arith.constant 30 : i32
  %v3 = arith.constant 40 : i32
  %map = data.map : !map
  %m = own.borrow_mut %map : !map
  data.map_insert %m[%k0], %v0 : !own.mut<!map>
  data.map_insert %m[%k1], %v1 : !own.mut<!map>
  data.map_insert %m[%k2], %v2 : !own.mut<!map>
  data.map_insert %m[%k3], %v3 : !own.mut<!map>
  %built = own.borrow %map : !map
  %static = data.constant([[["None"], 40 : i32], [["Some", ["Withheld"]], 30 : i32],
                           [["Some", ["Given", "Ada"]], 20 : i32], [["Some", ["Unknown"]], 10 : i32]]) : !own.ref<!map>
  %a0 = func.call @find(%built, %k0) : (!own.ref<!map>, !field) -> i32
  %a1 = func.call @find(%built, %k1) : (!own.ref<!map>, !field) -> i32
  %a2 = func.call @find(%built, %k2) : (!own.ref<!map>, !field) -> i32
  %a3 = func.call @find(%built, %k3) : (!own.ref<!map>, !field) -> i32
  %b0 = func.call @find(%static, %k0) : (!own.ref<!map>, !field) -> i32
  %b1 = func.call @find(%static, %k1) : (!own.ref<!map>, !field) -> i32
  %b2 = func.call @find(%static, %k2) : (!own.ref<!map>, !field) -> i32
  %b3 = func.call @find(%static, %k3) : (!own.ref<!map>, !field) -> i32
  %length = data.map_length %built : !own.ref<!map>
  return %a0, %a1, %a2, %a3, %b0, %b1, %b2, %b3, %length : i32, i32, i32, i32, i32, i32, i32, i32, index
}
