// !Self is !data.rc<!T> or !data.cell<!T>: a pointer to a count, with the value at #value.

func.func private @rc.new(%value: !T) -> !Self attributes {inline} {
  %size = arith.constant #size
  %one = arith.constant 1 : index
  %object = mem.alloc %size
  mem.store %one, %object : index
  mem.store %value, %object[#value] : !T
  %result = data.cast %object : !ptr to !Self
  return %result : !Self
}

func.func private @rc.read(%self: !Ref) -> !own.ref<!T> attributes {inline} {
  %object = data.cast %self : !Ref to !ptr
  %value = mem.load %object[#value] : !own.ref<!T>
  return %value : !own.ref<!T>
}

func.func private @rc.same(%self: !Ref, %other: !Ref) -> i1 attributes {inline} {
  %a = data.cast %self : !Ref to !ptr
  %b = data.cast %other : !Ref to !ptr
  %same = mem.equal %a, %b
  return %same : i1
}

// For a !T that always equals itself, so that what two values share is not looked into.
func.func private @rc.equal(%self: !Ref, %other: !Ref) -> i1 {
  %same = func.call @rc.same(%self, %other) : (!Ref, !Ref) -> i1
  cf.cond_br %same, ^same, ^compare
^same:
  return %same : i1
^compare:
  %equal = func.call @pointer.equal(%self, %other) : (!Ref, !Ref) -> i1
  return %equal : i1
}

func.func private @rc.get(%self: !Ref) -> !T attributes {inline} {
  %value = func.call @rc.read(%self) : (!Ref) -> !own.ref<!T>
  %copy = own.copy %value : !own.ref<!T>
  return %copy : !T
}

func.func private @rc.set(%self: !Ref, %value: !T) -> !T attributes {inline} {
  %object = data.cast %self : !Ref to !ptr
  %zero = arith.constant 0 : index
  %count = mem.load %object : index
  %mortal = arith.cmpi ne, %count, %zero : index
  func.call @require(%mortal) {code = "constant-write", message = "a published cell cannot be set"} : (i1) -> ()
  %old = mem.load %object[#value] : !T
  mem.store %value, %object[#value] : !T
  return %old : !T
}

func.func private @rc.unshare(%self: !Mut) -> !own.mut<!T> {
  %place = data.cast %self : !Mut to !ptr
  %object = mem.load %place : !ptr
  %unique = func.call @count.unique(%object) : (!ptr) -> i1
  cf.cond_br %unique, ^lend(%object : !ptr), ^copy
^copy:
  %shared = data.cast %object : !ptr to !Ref
  %value = func.call @rc.get(%shared) : (!Ref) -> !T
  %copy = func.call @rc.new(%value) : (!T) -> !Self
  %fresh = data.cast %copy : !Self to !ptr
  mem.store %fresh, %place : !ptr
  func.call @count.release(%object) : (!ptr) -> i1
  cf.br ^lend(%fresh : !ptr)
^lend(%own: !ptr):
  %start = arith.constant #start
  %inside = mem.offset %own, %start
  %result = func.call @lend(%inside) : (!ptr) -> !own.mut<!T>
  return %result : !own.mut<!T>
}

func.func private @rc.claim(%self: !Self) -> !T {
  %object = data.cast %self : !Self to !ptr
  %last = func.call @count.release(%object) : (!ptr) -> i1
  cf.cond_br %last, ^move, ^copy
^move:
  %value = mem.load %object[#value] : !T
  mem.free %object
  return %value : !T
^copy:
  %shared = data.cast %object : !ptr to !Ref
  %copy = func.call @rc.get(%shared) : (!Ref) -> !T
  return %copy : !T
}

func.func private @rc.drop(%self: !Self) attributes {guarded} {
  %object = data.cast %self : !Self to !ptr
  %last = func.call @count.release(%object) : (!ptr) -> i1
  scf.if %last {
    %value = mem.load %object[#value] : !T
    mem.free %object
    own.drop %value : !T
  }
  return
}

// Spares a recursive type the start of a walk, unless the object goes.
func.func private @rc.release(%self: !Self) {
  %object = data.cast %self : !Self to !ptr
  %last = func.call @count.unique(%object) : (!ptr) -> i1
  scf.if %last {
    %only = data.cast %object : !ptr to !Self
    func.call @rc.drop(%only) : (!Self) -> ()
  } else {
    func.call @count.release(%object) : (!ptr) -> i1
  }
  return
}

func.func private @rc.copy(%self: !Ref) -> !Self attributes {inline} {
  %object = data.cast %self : !Ref to !ptr
  func.call @count.retain(%object) : (!ptr) -> ()
  %result = data.cast %object : !ptr to !Self
  return %result : !Self
}

func.func private @rc.freeze(%self: !Ref) attributes {guarded} {
  %object = data.cast %self : !Ref to !ptr
  %first = func.call @count.freeze(%object) : (!ptr) -> i1
  scf.if %first {
    %value = mem.load %object[#value] : !own.ref<!T>
    func.call @freeze(%value) : (!own.ref<!T>) -> ()
  }
  return
}
