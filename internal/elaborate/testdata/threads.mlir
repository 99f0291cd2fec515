// Two threads copy, change, publish and drop what one published value holds.

!words = !data.list<!data.rc<!data.string>>
!shared = !data.cell<!words>

func.func private @pthread_create(!mem.ptr, !mem.ptr, (!mem.ptr) -> !mem.ptr, !mem.ptr) -> i32
func.func private @pthread_join(index, !mem.ptr) -> i32

func.func private @work(%argument: !mem.ptr) -> !mem.ptr {
  %first = arith.constant 0 : index
  %byte = arith.constant 0x21 : i8
  %shared = data.cast %argument : !mem.ptr to !own.ref<!shared>
  %words = data.cell_get %shared : !own.ref<!shared>
  %m = own.borrow_mut %words : !words
  %word = data.list_at %m[%first] : !own.mut<!words>
  %text = data.unshare %word : !own.mut<!data.rc<!data.string>>
  data.string_push %text, %byte : !own.mut<!data.string>
  %again = data.cell_get %shared : !own.ref<!shared>
  %frozen = data.publish %again : !words
  return %argument : !mem.ptr
}

func.func @main() -> (i32, i32) {
  %n = arith.constant 42 : i32
  %text = data.string_from_int %n : i32
  %word = data.share %text : !data.rc<!data.string>
  %words = data.list(%word) : !words
  %cell = data.cell %words : !shared
  %shared = data.publish %cell : !shared
  %argument = data.cast %shared : !own.ref<!shared> to !mem.ptr

  %null = mem.sentinel 0
  %place = mem.slot index
  %work = func.constant @work : (!mem.ptr) -> !mem.ptr
  %created = func.call @pthread_create(%place, %null, %work, %argument) : (!mem.ptr, !mem.ptr, (!mem.ptr) -> !mem.ptr, !mem.ptr) -> i32
  func.call @work(%argument) : (!mem.ptr) -> !mem.ptr
  %thread = mem.load %place : index
  %joined = func.call @pthread_join(%thread, %null) : (index, !mem.ptr) -> i32
  return %created, %joined : i32, i32
}
