!box = !data.box<i32>
!pair = !data.tuple<!box, !box>
func.func private @take(!box)
func.func private @keep(!data.string)
func.func @boxes_move(%b: !box) {
  call @take(%b) : (!box) -> ()
  %n = data.unbox %b : !box // error: use-after-move
  return
}
func.func @counted_values_are_shared(%s: !data.string) -> (!data.string, index) {
  %r = own.borrow %s : !data.string
  call @keep(%s) : (!data.string) -> ()
  %n = data.string_length %r : !own.ref<!data.string>
  return %s, %n : !data.string, index
}
func.func @until_they_are_dropped(%s: !data.string) {
  own.drop %s : !data.string
  call @keep(%s) : (!data.string) -> () // error: use-after-drop
  return
}
func.func @and_not_while_they_change(%s: !data.string, %byte: i8) {
  %m = own.borrow_mut %s : !data.string
  call @keep(%s) : (!data.string) -> () // error: borrow-conflict
  data.string_push %m, %byte : !own.mut<!data.string>
  return
}
func.func @a_part_borrows_the_whole(%b: !box) -> i32 {
  %inside = data.deref %b : !box // note: %b is borrowed here, by data.deref
  call @take(%b) : (!box) -> () // error: borrow-conflict
  %n = own.copy %inside : !own.ref<i32>
  return %n : i32
}
func.func @fields_are_lent_together(%m: !own.mut<!pair>, %new: !box) {
  %left, %right = data.unpack %m : !own.mut<!pair>
  %a = own.replace %new, %left : !own.mut<!box>
  own.assign %a, %right : !own.mut<!box>
  return
}
func.func @but_not_one_by_one(%m: !own.mut<!pair>, %new: !box) {
  %left = data.field %m[0] : !own.mut<!pair>
  %right = data.field %m[1] : !own.mut<!pair> // error: borrow-conflict
  own.assign %new, %left : !own.mut<!box>
  return
}
func.func @an_arm_borrows_its_subject(%m: !own.mut<!data.optional<!box>>, %new: !box) {
  %none = data.variant None : !data.optional<!box>
  data.match %m : !own.mut<!data.optional<!box>>
  case Some(%inside) {
    own.assign %none, %m : !own.mut<!data.optional<!box>> // error: borrow-conflict
    own.assign %new, %inside : !own.mut<!box>
  }
  case None {
  }
  return
}
func.func @an_arm_ends_its_payload(%maybe: !data.optional<!box>, %other: !own.ref<i32>) {
  %r = data.match %maybe : !data.optional<!box> -> !own.ref<i32>
  case Some(%b) {
    %inside = data.deref %b : !box
    data.yield %inside : !own.ref<i32> // error: dangling-borrow
  }
  case None {
    data.yield %other : !own.ref<i32>
  }
  return
}
func.func @a_snapshot_of_a_number_outlives_it(%n: i32) -> !own.ref<i32> {
  %r = own.borrow %n : i32
  return %r : !own.ref<i32>
}
func.func @a_lookup_borrows_the_map_alone(%map: !own.ref<!data.map<!data.string, i32>>) -> !own.ref<!data.optional<i32>> {
  %key = data.string "key"
  %found = data.map_lookup %map[%key] : !own.ref<!data.map<!data.string, i32>>, !data.string
  return %found : !own.ref<!data.optional<i32>>
}
// -----
!v = !data.var<i32>
func.func @unset() -> i32 {
  %v = data.var : !v // note: %v is made here, unset
  %n = data.get %v : !v // error: unset-variable
  return %n : i32
}
func.func @taken(%n: i32, %p: i1) {
  %v = data.var : !v
  data.set %n, %v : !v
  scf.if %p {
    %old = data.take %v : !v // note: %v is taken here
  }
  %r = own.borrow %v : !v // error: unset-variable
  return
}
func.func @set_again(%n: i32) -> i32 {
  %v = data.var : !v
  data.set %n, %v : !v
  %old = data.take %v : !v
  data.set %old, %v : !v
  %new = data.get %v : !v
  return %new : i32
}
func.func @set_while_borrowed(%n: i32) -> i32 {
  %v = data.var : !v
  data.set %n, %v : !v
  %r = own.borrow %v : !v
  data.set %n, %v : !v // error: borrow-conflict
  %seen = own.copy %r : !own.ref<i32>
  return %seen : i32
}
func.func private @elsewhere(!v)
func.func @stays_where_it_is() {
  %v = data.var : !v
  call @elsewhere(%v) : (!v) -> () // error: invalid-handle
  return
}
// -----
!missing = !data.struct<"Missing", n: i32, destructor @nowhere>
!mistyped = !data.struct<"Mistyped", n: i32, destructor @wide>
!fallible = !data.struct<"Fallible", n: i32, destructor @may_fail>
func.func private @wide(i64) // error: type-mismatch
func.func private @may_fail(i32) attributes {assay.fails = #fail.panic<i32>} // error: invalid-op
func.func private @f(!data.box<!missing>) // error: invalid-symbol
func.func private @g(!mistyped, !own.ref<!fallible>)
func.func private @h(!data.box<!data.self<"Nothing">>) // error: invalid-type
// -----
!chain = !data.enum<"Chain", End, Link(!data.box<!data.self<"Chain">>)>
data.node @round([["Link", @round]]) : !data.box<!chain> // error: invalid-op
