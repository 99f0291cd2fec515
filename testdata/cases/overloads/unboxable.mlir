// What cannot be boxed still has a place in the lattice, and may go beside a box.
!ticket = !data.struct<"Ticket", seat: i32, nodrop>
!guard = !data.struct<"Guard", n: i32, destructor @release>
dyn.type i32 : !guard
dyn.conversion @guarded

func.func private @release(%n: i32) {
  vector.print %n : i32
  return
}
func.func private @guarded(%n: i32) -> !guard {
  %guard = data.pack(%n) : !guard
  return %guard : !guard
}
func.func private @board(%ticket: !ticket, %guard: !guard) -> i32 {
  %seat = data.unpack %ticket : !ticket
  return %seat : i32
}
func.func private @first(%list: !own.ref<!data.list<i32>>, %at: i32) -> !own.ref<i32> {
  %i = arith.index_cast %at : i32 to index
  %r = data.list_at %list[%i] : !own.ref<!data.list<i32>>
  return %r : !own.ref<i32>
}

// expect: 0 cannot cast i8 to Ticket 7 7
func.func @main() -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %seven = arith.constant 7 : i32
  %byte = arith.constant 1 : i8
  %box = dyn.box %zero : i32
  %other = dyn.box %byte : i8
  %ticket = data.pack(%seven) : !ticket
  %seat = dyn.call @board(%ticket, %box) : (!ticket, !dyn.any) -> i32
  fail.try {
    %never = dyn.cast %other : !dyn.any to !ticket
    data.unpack %never : !ticket
  } catch (%message: !data.string) {
    data.string_print %message : !data.string
    vector.print
  }
  %list = data.list(%seven) : !data.list<i32>
  %borrow = own.borrow %list : !data.list<i32>
  %element = dyn.call @first(%borrow, %box) : (!own.ref<!data.list<i32>>, !dyn.any) -> !own.ref<i32>
  %copy = own.copy %element : !own.ref<i32>
  return %seat, %copy : i32, i32
}
