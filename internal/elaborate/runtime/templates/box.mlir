// !Self is !data.box<!T>: a pointer to the value, and nothing else.

func.func private @box.new(%value: !T) -> !Self attributes {inline} {
  %size = arith.constant #size
  %box = mem.alloc %size
  mem.store %value, %box : !T
  %result = data.cast %box : !ptr to !Self
  return %result : !Self
}

func.func private @box.take(%self: !Self) -> !T attributes {inline} {
  %box = data.cast %self : !Self to !ptr
  %value = mem.load %box : !T
  mem.free %box
  return %value : !T
}

func.func private @box.read(%self: !Ref) -> !own.ref<!T> attributes {inline} {
  %box = data.cast %self : !Ref to !ptr
  %value = mem.load %box : !own.ref<!T>
  return %value : !own.ref<!T>
}

func.func private @box.lend(%self: !Mut) -> !own.mut<!T> attributes {inline} {
  %place = data.cast %self : !Mut to !ptr
  %box = mem.load %place : !ptr
  %value = func.call @lend(%box) : (!ptr) -> !own.mut<!T>
  return %value : !own.mut<!T>
}

func.func private @box.drop(%self: !Self) attributes {guarded} {
  %value = func.call @box.take(%self) : (!Self) -> !T
  own.drop %value : !T
  return
}

func.func private @box.copy(%self: !Ref) -> !Self {
  %from = data.cast %self : !Ref to !ptr
  %size = arith.constant #size
  %to = mem.alloc %size
  func.call @box.fill(%from, %to) : (!ptr, !ptr) -> ()
  %result = data.cast %to : !ptr to !Self
  return %result : !Self
}

func.func private @box.fill(%from: !ptr, %to: !ptr) attributes {guarded} {
  %value = mem.load %from : !own.ref<!T>
  %copy = own.copy %value : !own.ref<!T>
  mem.store %copy, %to : !T
  return
}

func.func private @box.freeze(%self: !Ref) attributes {guarded} {
  %value = func.call @box.read(%self) : (!Ref) -> !own.ref<!T>
  func.call @freeze(%value) : (!own.ref<!T>) -> ()
  return
}
