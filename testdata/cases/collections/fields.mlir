// A field that owns something is copied when it is read, and dropped when it is replaced.
// expect: 2 3 true false 4

!record = !data.struct<"Record", name: !data.string, cells: !own.array<i16>, weight: f32, level: ui8, phase: complex<f32>>

func.func @main() -> (index, index, i1, i1, index) {
  %c2 = arith.constant 2 : index
  %n = arith.constant 123 : i32
  %longer = arith.constant 1234 : i32
  %constant = data.constant(["ab", dense<[1, 2]> : tensor<2xi16>, 0.5 : f32, 200 : ui8, [1.0 : f32, -0.0 : f32]]) : !own.ref<!record>
  %first = own.copy %constant : !own.ref<!record>
  %cells = data.field %first[cells] : !record
  %r = own.borrow %cells : !own.array<i16>
  %count = own.length %r : !own.ref<!own.array<i16>>
  %digits = data.string_from_int %n : i32
  %second = data.with %first[name], %digits : !record
  %name = data.field %second[name] : !record
  %length = data.string_length %name : !data.string
  %third = own.copy %second : !record
  %equal = data.equal %second, %third : !record, !record

  %nan = arith.constant 0x7FC00000 : f32
  %odd = data.with %third[weight], %nan : !record
  %reflexive = data.equal %odd, %odd : !record, !record

  %box = data.box %odd : !data.box<!record>
  %m = own.borrow_mut %box : !data.box<!record>
  %inside = data.deref %m : !own.mut<!data.box<!record>>
  %place = data.field %inside[name] : !own.mut<!record>
  %more = data.string_from_int %longer : i32
  own.assign %more, %place : !own.mut<!data.string>
  %fourth = data.unbox %box : !data.box<!record>
  %last = data.field %fourth[name] : !record
  %final = data.string_length %last : !data.string
  return %count, %length, %equal, %reflexive, %final : index, index, i1, i1, index
}
