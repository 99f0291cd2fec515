// Folding keeps each read apart from an equal one before a write, through whichever holder that came.
// expect: 1 2 0 1 3 4 0 1

!counter = !data.cell<i32>
!holders = !data.list<!counter>

func.func private @bump(%holders: !own.ref<!holders>) {
  %c0 = arith.constant 0 : index
  %four = arith.constant 4 : i32
  %counter = data.list_at %holders[%c0] : !own.ref<!holders>
  %old = data.cell_set %counter, %four : !own.ref<!counter>
  return
}

func.func private @peek(%counter: !own.ref<!counter>) -> i32 {
  %value = data.cell_get %counter : !own.ref<!counter>
  return %value : i32
}

func.func @f(%byte: i8, %start: i32) -> (index, index, index, index, i32, i32, index, index) {
  %text = data.string "a"
  %a = data.string_length %text : !data.string
  %t = own.borrow_mut %text : !data.string
  data.string_push %t, %byte : !own.mut<!data.string>
  %b = data.string_length %text : !data.string

  %list = data.list() : !data.list<i8>
  %l = own.borrow_mut %list : !data.list<i8>
  %c = data.list_length %l : !own.mut<!data.list<i8>>
  data.list_push %l, %byte : !own.mut<!data.list<i8>>
  %d = data.list_length %l : !own.mut<!data.list<i8>>

  %counter = data.cell %start : !counter
  %holders = data.list(%counter) : !holders
  %h = own.borrow %holders : !holders
  %r = own.borrow %counter : !counter
  %e = func.call @peek(%r) : (!own.ref<!counter>) -> i32
  func.call @bump(%h) : (!own.ref<!holders>) -> ()
  %f = func.call @peek(%r) : (!own.ref<!counter>) -> i32

  %constant = data.constant([]) : !own.ref<!data.map<i8, i8>>
  %map = own.copy %constant : !own.ref<!data.map<i8, i8>>
  %g = data.map_length %map : !data.map<i8, i8>
  %m = own.borrow_mut %map : !data.map<i8, i8>
  %place = data.map_entry %m[%byte] or %byte : !own.mut<!data.map<i8, i8>>
  %i = data.map_length %map : !data.map<i8, i8>
  return %a, %b, %c, %d, %e, %f, %g, %i : index, index, index, index, i32, i32, index, index
}

func.func @main() -> (index, index, index, index, i32, i32, index, index) {
  %byte = arith.constant 98 : i8
  %three = arith.constant 3 : i32
  %r:8 = func.call @f(%byte, %three) : (i8, i32) -> (index, index, index, index, i32, i32, index, index)
  return %r#0, %r#1, %r#2, %r#3, %r#4, %r#5, %r#6, %r#7 : index, index, index, index, i32, i32, index, index
}
