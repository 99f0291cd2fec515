// An owner that a region gives is a copy, so changing it leaves the static data as it was.
// expect: 12 3 5 12 3 5
!state = !data.tuple<!data.rc<i32>, !data.list<i32>, !data.string, !own.array<i32>>

func.func private @change() -> (i32, index, index) {
  %zero = arith.constant 0 : index
  %state = comptime.eval -> (!state) {
    %n = arith.constant 4 : i32
    %shared = data.share %n : !data.rc<i32>
    %list = data.list(%n, %n) : !data.list<i32>
    %text = data.string_from_int %n : i32
    %longer = data.string "000"
    %joined = data.string_concat %text, %longer : !data.string, !data.string
    %two = arith.constant 2 : index
    %array = own.alloc %two : !own.array<i32>
    %filling = own.borrow_mut %array : !own.array<i32>
    own.store %n, %filling[%zero] : !own.mut<!own.array<i32>>
    %all = data.pack(%shared, %list, %joined, %array) : !state
    comptime.yield %all : !state
  }
  %shared, %list, %text, %array = data.unpack %state : !state
  %elements = own.borrow_mut %array : !own.array<i32>
  %element = own.load %elements[%zero] : !own.mut<!own.array<i32>>
  %doubled = arith.addi %element, %element : i32
  own.store %doubled, %elements[%zero] : !own.mut<!own.array<i32>>
  %holder = own.borrow_mut %shared : !data.rc<i32>
  %place = data.unshare %holder : !own.mut<!data.rc<i32>>
  %old = own.replace %doubled, %place : !own.mut<i32>
  %sum = arith.addi %old, %doubled : i32
  %growing = own.borrow_mut %list : !data.list<i32>
  data.list_push %growing, %sum : !own.mut<!data.list<i32>>
  %byte = arith.constant 48 : i8
  %writing = own.borrow_mut %text : !data.string
  data.string_push %writing, %byte : !own.mut<!data.string>
  %count = data.list_length %list : !data.list<i32>
  %length = data.string_length %text : !data.string
  return %sum, %count, %length : i32, index, index
}

func.func @main() -> (i32, index, index, i32, index, index) {
  %a:3 = func.call @change() : () -> (i32, index, index)
  %b:3 = func.call @change() : () -> (i32, index, index)
  return %a#0, %a#1, %a#2, %b#0, %b#1, %b#2 : i32, index, index, i32, index, index
}
