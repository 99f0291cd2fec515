module {
  func.func @formats(%box: !toy.box<f32, size = 4, "tag">, %i: index, %b: i1) {
    %copy, %value = toy.get %box[%i, %i] {note} : !toy.box<f32, size = 4, "tag">
    %pair:2 = toy.all(%copy, %value, %b) : (f32, f32, i1) -> (i1, i8)
    toy.all(%pair#1) attributes {n = 1 : i8} : (i8) -> () {
    }, {
    ^entry(%x: i1):
      toy.jump ^next, ^next
    ^next:
      toy.jump
    }
    toy.clauses
    toy.clauses x %i : index ys(%b, %pair#0) fast mode down flags<a, c> dims [1, -2]
    toy.clauses flags<all> {other = #toy.flags<none>}
    toy.groups own @a do {
    }
    toy.groups shared @"b c" *3 : i32 setup {
      "toy.plain"() : () -> ()
    } do {
    }
    return
  }
}
