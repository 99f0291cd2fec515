mem.global "private" constant @text = ["hi\0A", #mem.zeros<5>, 7 : i32, array<i16: 1, 2>, @counter, #mem.address<@text, 1>, #mem.sentinel<1>, @f]
mem.global "private" @counter = [0]
mem.global thread_local @mine = [#mem.zeros<8>]
func.func @f(%n: index, %byte: i8, %array: !own.array<i32>) -> (i32, i1, i32, !own.array<i32>) {
  %null = mem.sentinel 0
  %size = mem.size_of i64
  %p = mem.alloc %size
  %q = mem.realloc %p, %n
  %slot = mem.slot !mem.bytes<16, 8>
  %text = mem.address_of @text
  %next = mem.offset %q, %size
  mem.store %next, %slot[8] : !mem.ptr
  %back = mem.load %slot[8] : !mem.ptr
  %bits = mem.cast %back : !mem.ptr to index
  mem.store %bits, %slot : index
  mem.copy %text to %q, %size
  mem.fill %q, %byte, %size
  %order = mem.compare %text, %q, %size
  %same = mem.equal %back, %null
  %which = mem.sentinel_of %back
  mem.write stdout %text, %n
  mem.free %q
  %elements = mem.from_array %array : !own.array<i32>
  %again = mem.to_array %elements, %n : !own.array<i32>
  %cell = mem.to_memref %elements, %elements : memref<i32>
  %allocated, %aligned = mem.from_memref %cell : memref<i32>
  mem.abort %text, %n {code = "out-of-bounds"}
  return %order, %same, %which, %again : i32, i1, i32, !own.array<i32>
}
