// !Self is !data.list<!T>: a pointer to a length and a #capacity, with the elements from #start on.

// Gives where element %i starts, which is also the size of a list with room for %i.
func.func private @list.offset(%i: index) -> index attributes {inline} {
  %start = arith.constant #start
  %stride = arith.constant #stride
  %before = arith.muli %i, %stride : index
  %offset = arith.addi %before, %start : index
  return %offset : index
}

func.func private @list.element(%list: !ptr, %i: index) -> !ptr attributes {inline} {
  %offset = func.call @list.offset(%i) : (index) -> index
  %element = mem.offset %list, %offset
  return %element : !ptr
}

func.func private @list.checked(%list: !ptr, %i: index) -> !ptr attributes {inline} {
  %length = mem.load %list : index
  %inside = arith.cmpi ult, %i, %length : index
  func.call @require(%inside, %i, %length) {code = "out-of-bounds", message = "the index is out of bounds for the list", detail = "index {} is out of bounds for a list of length {}"} : (i1, index, index) -> ()
  %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
  return %element : !ptr
}

func.func private @list.open(%self: !Mut) -> !ptr attributes {inline} {
  %place = data.cast %self : !Mut to !ptr
  %list = mem.load %place : !ptr
  return %list : !ptr
}

func.func private @list.allocate(%length: index, %capacity: index) -> !ptr attributes {inline} {
  %size = func.call @list.offset(%capacity) : (index) -> index
  %list = mem.alloc %size
  mem.store %length, %list : index
  mem.store %capacity, %list[#capacity] : index
  return %list : !ptr
}

// Doubles the room of the full list at %place.
func.func private @list.grow(%place: !ptr) -> !ptr {
  %longest = arith.constant #longest
  %least = arith.constant 4 : index
  %list = mem.load %place : !ptr
  %length = mem.load %list : index
  %fits = arith.cmpi ult, %length, %longest : index
  func.call @require(%fits) {code = "memory-quota", message = "the list is too long"} : (i1) -> ()
  %double = arith.addi %length, %length : index
  %ample = arith.maxui %double, %least : index
  %capacity = arith.minui %ample, %longest : index
  %size = func.call @list.offset(%capacity) : (index) -> index
  %moved = mem.realloc %list, %size
  mem.store %capacity, %moved[#capacity] : index
  mem.store %moved, %place : !ptr
  return %moved : !ptr
}

// Adds an unwritten element to the list at %place, and gives it.
func.func private @list.extend(%place: !ptr) -> !ptr attributes {inline} {
  %one = arith.constant 1 : index
  %list = mem.load %place : !ptr
  %length = mem.load %list : index
  %capacity = mem.load %list[#capacity] : index
  %full = arith.cmpi eq, %length, %capacity : index
  %roomy = scf.if %full -> !ptr {
    %moved = func.call @list.grow(%place) : (!ptr) -> !ptr
    scf.yield %moved : !ptr
  } else {
    scf.yield %list : !ptr
  }
  %longer = arith.addi %length, %one : index
  mem.store %longer, %roomy : index
  %last = func.call @list.element(%roomy, %length) : (!ptr, index) -> !ptr
  return %last : !ptr
}

func.func private @list.length(%self: !Ref) -> index attributes {inline} {
  %list = data.cast %self : !Ref to !ptr
  %length = mem.load %list : index
  return %length : index
}

func.func private @list.read(%self: !Ref, %i: index) -> !own.ref<!T> attributes {inline} {
  %list = data.cast %self : !Ref to !ptr
  %element = func.call @list.checked(%list, %i) : (!ptr, index) -> !ptr
  %value = mem.load %element : !own.ref<!T>
  return %value : !own.ref<!T>
}

func.func private @list.lend(%self: !Mut, %i: index) -> !own.mut<!T> attributes {inline} {
  %list = func.call @list.open(%self) : (!Mut) -> !ptr
  %element = func.call @list.checked(%list, %i) : (!ptr, index) -> !ptr
  %value = func.call @lend(%element) : (!ptr) -> !own.mut<!T>
  return %value : !own.mut<!T>
}

func.func private @list.get(%self: !Ref, %i: index) -> !T attributes {inline} {
  %value = func.call @list.read(%self, %i) : (!Ref, index) -> !own.ref<!T>
  %copy = own.copy %value : !own.ref<!T>
  return %copy : !T
}

func.func private @list.set(%self: !Mut, %i: index, %value: !T) -> !T attributes {inline} {
  %list = func.call @list.open(%self) : (!Mut) -> !ptr
  %element = func.call @list.checked(%list, %i) : (!ptr, index) -> !ptr
  %old = mem.load %element : !T
  mem.store %value, %element : !T
  return %old : !T
}

func.func private @list.push(%self: !Mut, %value: !T) attributes {inline} {
  %place = data.cast %self : !Mut to !ptr
  %element = func.call @list.extend(%place) : (!ptr) -> !ptr
  mem.store %value, %element : !T
  return
}

func.func private @list.pop(%self: !Mut) -> !data.optional<!T> {
  %zero = arith.constant 0 : index
  %list = func.call @list.open(%self) : (!Mut) -> !ptr
  %length = mem.load %list : index
  %empty = arith.cmpi eq, %length, %zero : index
  cf.cond_br %empty, ^empty, ^take
^empty:
  %none = data.variant None : !data.optional<!T>
  return %none : !data.optional<!T>
^take:
  %one = arith.constant 1 : index
  %last = arith.subi %length, %one : index
  mem.store %last, %list : index
  %element = func.call @list.element(%list, %last) : (!ptr, index) -> !ptr
  %value = mem.load %element : !T
  %some = data.variant Some(%value) : !data.optional<!T>
  return %some : !data.optional<!T>
}

func.func private @list.insert(%self: !Mut, %i: index, %value: !T) {
  %stride = arith.constant #stride
  %place = data.cast %self : !Mut to !ptr
  %before = mem.load %place : !ptr
  %length = mem.load %before : index
  %inside = arith.cmpi ule, %i, %length : index
  func.call @require(%inside, %i, %length) {code = "out-of-bounds", message = "the index is past the end of the list", detail = "index {} is past the end of a list of length {}"} : (i1, index, index) -> ()
  func.call @list.extend(%place) : (!ptr) -> !ptr
  %list = mem.load %place : !ptr
  %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
  %next = mem.offset %element, %stride
  %following = arith.subi %length, %i : index
  %size = arith.muli %following, %stride : index
  mem.copy %element to %next, %size
  mem.store %value, %element : !T
  return
}

func.func private @list.remove(%self: !Mut, %i: index) -> !T {
  %one = arith.constant 1 : index
  %stride = arith.constant #stride
  %list = func.call @list.open(%self) : (!Mut) -> !ptr
  %element = func.call @list.checked(%list, %i) : (!ptr, index) -> !ptr
  %value = mem.load %element : !T
  %length = mem.load %list : index
  %shorter = arith.subi %length, %one : index
  mem.store %shorter, %list : index
  %next = mem.offset %element, %stride
  %following = arith.subi %shorter, %i : index
  %size = arith.muli %following, %stride : index
  mem.copy %next to %element, %size
  return %value : !T
}

func.func private @list.drop(%self: !Self) attributes {guarded} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %list = data.cast %self : !Self to !ptr
  %length = mem.load %list : index
  scf.for %i = %zero to %length step %one {
    %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
    %value = mem.load %element : !T
    own.drop %value : !T
  }
  mem.free %list
  return
}

func.func private @list.drop_plain(%self: !Self) attributes {inline} {
  %list = data.cast %self : !Self to !ptr
  mem.free %list
  return
}

func.func private @list.copy(%self: !Ref) -> !Self {
  %from = data.cast %self : !Ref to !ptr
  %length = mem.load %from : index
  %to = func.call @list.allocate(%length, %length) : (index, index) -> !ptr
  func.call @list.fill(%from, %to) : (!ptr, !ptr) -> ()
  %copy = data.cast %to : !ptr to !Self
  return %copy : !Self
}

func.func private @list.fill(%from: !ptr, %to: !ptr) attributes {guarded} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %length = mem.load %from : index
  scf.for %i = %zero to %length step %one {
    %source = func.call @list.element(%from, %i) : (!ptr, index) -> !ptr
    %target = func.call @list.element(%to, %i) : (!ptr, index) -> !ptr
    %value = mem.load %source : !own.ref<!T>
    %copy = own.copy %value : !own.ref<!T>
    mem.store %copy, %target : !T
  }
  return
}

func.func private @list.copy_plain(%self: !Ref) -> !Self {
  %from = data.cast %self : !Ref to !ptr
  %length = mem.load %from : index
  %size = func.call @list.offset(%length) : (index) -> index
  %to = mem.alloc %size
  mem.copy %from to %to, %size
  mem.store %length, %to[#capacity] : index
  %copy = data.cast %to : !ptr to !Self
  return %copy : !Self
}

func.func private @list.equal(%self: !Ref, %other: !Ref) -> i1 attributes {guarded} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %list = data.cast %self : !Ref to !ptr
  %otherList = data.cast %other : !Ref to !ptr
  %length = mem.load %list : index
  %otherLength = mem.load %otherList : index
  %alike = arith.cmpi eq, %length, %otherLength : index
  cf.br ^next(%zero, %alike : index, i1)
^next(%i: index, %equal: i1):
  %left = arith.cmpi ult, %i, %length : index
  %more = arith.andi %left, %equal : i1
  cf.cond_br %more, ^compare, ^done
^compare:
  %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
  %otherElement = func.call @list.element(%otherList, %i) : (!ptr, index) -> !ptr
  %a = mem.load %element : !own.ref<!T>
  %b = mem.load %otherElement : !own.ref<!T>
  %same = data.equal %a, %b : !own.ref<!T>, !own.ref<!T>
  %after = arith.addi %i, %one : index
  cf.br ^next(%after, %same : index, i1)
^done:
  return %equal : i1
}

func.func private @list.hash(%self: !Ref, %state: i64, %levels: i32) -> i64 {
  %none = arith.constant 0 : i32
  %deep = arith.cmpi eq, %levels, %none : i32
  cf.cond_br %deep, ^ignore, ^enter
^ignore:
  return %state : i64
^enter:
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %level = arith.constant 1 : i32
  %below = arith.subi %levels, %level : i32
  %list = data.cast %self : !Ref to !ptr
  %length = mem.load %list : index
  %counted = func.call @bits.count(%state, %length) : (i64, index) -> i64
  %all = scf.for %i = %zero to %length step %one iter_args(%sofar = %counted) -> i64 {
    %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
    %value = mem.load %element : !own.ref<!T>
    %next = func.call @hash(%value, %sofar, %below) : (!own.ref<!T>, i64, i32) -> i64
    scf.yield %next : i64
  }
  return %all : i64
}

func.func private @list.freeze(%self: !Ref) attributes {guarded} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %list = data.cast %self : !Ref to !ptr
  %length = mem.load %list : index
  scf.for %i = %zero to %length step %one {
    %element = func.call @list.element(%list, %i) : (!ptr, index) -> !ptr
    %value = mem.load %element : !own.ref<!T>
    func.call @freeze(%value) : (!own.ref<!T>) -> ()
  }
  return
}
