// No copy or drop writes the count of what is published, however it is reached. One that overflows becomes such a count.
// expect: 3 0 0 0 0

!node = !data.struct<"Node", name: !data.string, next: !data.optional<!data.cell<!data.self<"Node">>>>
!cell = !data.cell<!node>

func.func private @count(%text: !own.ref<!data.string>) -> index {
  %object = data.cast %text : !own.ref<!data.string> to !mem.ptr
  %count = mem.load %object : index
  return %count : index
}

func.func @main() -> (index, index, index, index, index) {
  %most = arith.constant -1 : index
  %name = data.string_from_int %most : index
  %n = own.borrow %name : !data.string
  %none = data.variant None : !data.optional<!cell>
  %open = data.pack(%name, %none) : !node
  %cell = data.cell %open : !cell
  %some = data.variant Some(%cell) : !data.optional<!cell>
  %closed = data.pack(%name, %some) : !node
  %old = data.cell_set %cell, %closed : !cell
  %before = func.call @count(%n) : (!own.ref<!data.string>) -> index

  %frozen = data.publish %cell : !cell
  %after = func.call @count(%n) : (!own.ref<!data.string>) -> index
  %copy = data.cell_get %frozen : !own.ref<!cell>
  %copied = func.call @count(%n) : (!own.ref<!data.string>) -> index
  own.drop %copy : !node
  own.drop %old : !node
  %dropped = func.call @count(%n) : (!own.ref<!data.string>) -> index

  %other = data.string_from_int %most : index
  %object = data.cast %other : !data.string to !mem.ptr
  mem.store %most, %object : index
  %crowded = data.cast %object : !mem.ptr to !own.ref<!data.string>
  %last = own.copy %crowded : !own.ref<!data.string>
  %kept = data.cast %last : !data.string to !own.ref<!data.string>
  %wrapped = func.call @count(%kept) : (!own.ref<!data.string>) -> index
  mem.free %object
  return %before, %after, %copied, %dropped, %wrapped : index, index, index, index, index
}
