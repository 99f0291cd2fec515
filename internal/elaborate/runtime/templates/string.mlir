// !Self is !data.string: a pointer to a count, a #length and a #capacity, with the bytes from #start on.

func.func private @string.bytes(%string: !ptr) -> !ptr attributes {inline} {
  %start = arith.constant #start
  %bytes = mem.offset %string, %start
  return %bytes : !ptr
}

func.func private @string.view(%self: !Ref) -> (!ptr, index) attributes {inline} {
  %string = data.cast %self : !Ref to !ptr
  %bytes = func.call @string.bytes(%string) : (!ptr) -> !ptr
  %length = mem.load %string[#length] : index
  return %bytes, %length : !ptr, index
}

// Gives the length of two strings together.
func.func private @string.sum(%first: index, %second: index) -> index attributes {inline} {
  %longest = arith.constant #longest
  %sum = arith.addi %first, %second : index
  %fits = arith.cmpi ule, %sum, %longest : index
  func.call @require(%fits) {code = "memory-quota", message = "the string is too long"} : (i1) -> ()
  return %sum : index
}

func.func private @string.allocate(%bytes: !ptr, %length: index, %capacity: index) -> !ptr attributes {inline} {
  %one = arith.constant 1 : index
  %start = arith.constant #start
  %size = arith.addi %capacity, %start : index
  %string = mem.alloc %size
  mem.store %one, %string : index
  mem.store %length, %string[#length] : index
  mem.store %capacity, %string[#capacity] : index
  %target = mem.offset %string, %start
  mem.copy %bytes to %target, %length
  return %string : !ptr
}

func.func private @string.new(%bytes: !ptr, %length: index) -> !Self attributes {inline} {
  %string = func.call @string.allocate(%bytes, %length, %length) : (!ptr, index, index) -> !ptr
  %result = data.cast %string : !ptr to !Self
  return %result : !Self
}

// Adds bytes to a string that has room for them.
func.func private @string.put(%string: !ptr, %bytes: !ptr, %extra: index) attributes {inline} {
  %first = func.call @string.bytes(%string) : (!ptr) -> !ptr
  %length = mem.load %string[#length] : index
  %end = mem.offset %first, %length
  mem.copy %bytes to %end, %extra
  %longer = arith.addi %length, %extra : index
  mem.store %longer, %string[#length] : index
  return
}

func.func private @string.length(%self: !Ref) -> index attributes {inline} {
  %string = data.cast %self : !Ref to !ptr
  %length = mem.load %string[#length] : index
  return %length : index
}

func.func private @string.byte(%self: !Ref, %i: index) -> i8 attributes {inline} {
  %bytes, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %inside = arith.cmpi ult, %i, %length : index
  func.call @require(%inside, %i, %length) {code = "out-of-bounds", message = "the index is out of bounds for the string", detail = "index {} is out of bounds for a string of length {}"} : (i1, index, index) -> ()
  %place = mem.offset %bytes, %i
  %byte = mem.load %place : i8
  return %byte : i8
}

func.func private @string.slice(%self: !Ref, %from: index, %to: index) -> !Self {
  %bytes, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %ordered = arith.cmpi ule, %from, %to : index
  %ends = arith.cmpi ule, %to, %length : index
  %inside = arith.andi %ordered, %ends : i1
  func.call @require(%inside, %from, %to, %length) {code = "out-of-bounds", message = "the slice is out of bounds for the string", detail = "the slice from {} to {} is out of bounds for a string of length {}"} : (i1, index, index, index) -> ()
  %first = mem.offset %bytes, %from
  %size = arith.subi %to, %from : index
  %slice = func.call @string.new(%first, %size) : (!ptr, index) -> !Self
  return %slice : !Self
}

func.func private @string.concat(%self: !Ref, %other: !Ref) -> !Self {
  %bytes, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %more, %extra = func.call @string.view(%other) : (!Ref) -> (!ptr, index)
  %sum = func.call @string.sum(%length, %extra) : (index, index) -> index
  %string = func.call @string.allocate(%bytes, %length, %sum) : (!ptr, index, index) -> !ptr
  func.call @string.put(%string, %more, %extra) : (!ptr, !ptr, index) -> ()
  %result = data.cast %string : !ptr to !Self
  return %result : !Self
}

// Tells whether no one else has the string, and it has room for a length.
func.func private @string.takes(%string: !ptr, %length: index) -> i1 attributes {inline} {
  %capacity = mem.load %string[#capacity] : index
  %unique = func.call @count.unique(%string) : (!ptr) -> i1
  %fits = arith.cmpi ule, %length, %capacity : index
  %both = arith.andi %unique, %fits : i1
  return %both : i1
}

// Appends in place if it can, and otherwise to a copy with room to spare.
func.func private @string.extend(%self: !Mut, %more: !ptr, %extra: index) {
  %place = data.cast %self : !Mut to !ptr
  %old = mem.load %place : !ptr
  %length = mem.load %old[#length] : index
  %sum = func.call @string.sum(%length, %extra) : (index, index) -> index
  %stays = func.call @string.takes(%old, %sum) : (!ptr, index) -> i1
  cf.cond_br %stays, ^stay, ^move
^stay:
  func.call @string.put(%old, %more, %extra) : (!ptr, !ptr, index) -> ()
  return
^move:
  %longest = arith.constant #longest
  %least = arith.constant 16 : index
  %double = arith.addi %length, %length : index
  %ample = arith.maxui %double, %least : index
  %allowed = arith.minui %ample, %longest : index
  %larger = arith.maxui %sum, %allowed : index
  %bytes = func.call @string.bytes(%old) : (!ptr) -> !ptr
  %new = func.call @string.allocate(%bytes, %length, %larger) : (!ptr, index, index) -> !ptr
  func.call @string.put(%new, %more, %extra) : (!ptr, !ptr, index) -> ()
  mem.store %new, %place : !ptr
  %replaced = data.cast %old : !ptr to !Self
  own.drop %replaced : !Self
  return
}

func.func private @string.append(%self: !Mut, %other: !Ref) attributes {inline} {
  %more, %extra = func.call @string.view(%other) : (!Ref) -> (!ptr, index)
  func.call @string.extend(%self, %more, %extra) : (!Mut, !ptr, index) -> ()
  return
}

func.func private @string.push(%self: !Mut, %byte: i8) {
  %one = arith.constant 1 : index
  %place = data.cast %self : !Mut to !ptr
  %string = mem.load %place : !ptr
  %length = mem.load %string[#length] : index
  %longer = arith.addi %length, %one : index
  %stays = func.call @string.takes(%string, %longer) : (!ptr, index) -> i1
  scf.if %stays {
    %bytes = func.call @string.bytes(%string) : (!ptr) -> !ptr
    %end = mem.offset %bytes, %length
    mem.store %byte, %end : i8
    mem.store %longer, %string[#length] : index
  } else {
    %slot = mem.slot i8
    mem.store %byte, %slot : i8
    %again = data.cast %place : !ptr to !Mut
    func.call @string.extend(%again, %slot, %one) : (!Mut, !ptr, index) -> ()
  }
  return
}

func.func private @string.from_int(%value: i64, %signed: i1) -> !Self {
  %zero = arith.constant 0 : i64
  %ten = arith.constant 10 : i64
  %one = arith.constant 1 : index
  %room = arith.constant 24 : index
  %text = mem.slot !mem.bytes<24, 1>
  %below = arith.cmpi slt, %value, %zero : i64
  %negative = arith.andi %below, %signed : i1
  %opposite = arith.subi %zero, %value : i64
  %magnitude = arith.select %negative, %opposite, %value : i64
  cf.br ^digit(%magnitude, %room : i64, index)
^digit(%rest: i64, %end: index):
  %at = arith.subi %end, %one : index
  %place = mem.offset %text, %at
  %wide = arith.remui %rest, %ten : i64
  %digit = arith.trunci %wide : i64 to i8
  %nought = arith.constant 0x30 : i8
  %byte = arith.addi %digit, %nought : i8
  mem.store %byte, %place : i8
  %higher = arith.divui %rest, %ten : i64
  %more = arith.cmpi ne, %higher, %zero : i64
  cf.cond_br %more, ^digit(%higher, %at : i64, index), ^sign
^sign:
  %minus = arith.constant 0x2D : i8
  %before = arith.subi %at, %one : index
  %ahead = mem.offset %text, %before
  mem.store %minus, %ahead : i8
  %from = arith.select %negative, %before, %at : index
  %first = mem.offset %text, %from
  %length = arith.subi %room, %from : index
  %result = func.call @string.new(%first, %length) : (!ptr, index) -> !Self
  return %result : !Self
}

func.func private @string.print(%self: !Ref) attributes {inline} {
  %bytes, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  mem.write stdout %bytes, %length
  return
}

func.func private @string.abort(%self: !Self) attributes {inline} {
  %kept = data.cast %self : !Self to !Ref
  %bytes, %length = func.call @string.view(%kept) : (!Ref) -> (!ptr, index)
  mem.abort %bytes, %length {code = "uncaught-failure"}
  return
}

func.func private @string.compare(%self: !Ref, %other: !Ref) -> i32 {
  %zero = arith.constant 0 : i32
  %a, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %b, %otherLength = func.call @string.view(%other) : (!Ref) -> (!ptr, index)
  %common = arith.minui %length, %otherLength : index
  %byBytes = mem.compare %a, %b, %common
  %shorter = arith.cmpi ult, %length, %otherLength : index
  %longer = arith.cmpi ugt, %length, %otherLength : index
  %down = arith.extui %shorter : i1 to i32
  %up = arith.extui %longer : i1 to i32
  %byLength = arith.subi %up, %down : i32
  %tied = arith.cmpi eq, %byBytes, %zero : i32
  %order = arith.select %tied, %byLength, %byBytes : i32
  return %order : i32
}

func.func private @string.equal(%self: !Ref, %other: !Ref) -> i1 {
  %a, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %b, %otherLength = func.call @string.view(%other) : (!Ref) -> (!ptr, index)
  %alike = arith.cmpi eq, %length, %otherLength : index
  cf.cond_br %alike, ^compare, ^differ
^differ:
  return %alike : i1
^compare:
  %zero = arith.constant 0 : i32
  %order = mem.compare %a, %b, %length
  %equal = arith.cmpi eq, %order, %zero : i32
  return %equal : i1
}

// Feeds the length, then whole words, then the last bytes as one more word.
func.func private @string.hash(%self: !Ref, %state: i64, %levels: i32) -> i64 {
  %one = arith.constant 1 : index
  %wholeWords = arith.constant -8 : index
  %nothing = arith.constant 0 : i64
  %byteWidth = arith.constant 8 : i64
  %bytes, %length = func.call @string.view(%self) : (!Ref) -> (!ptr, index)
  %counted = func.call @bits.count(%state, %length) : (i64, index) -> i64
  %whole = arith.andi %length, %wholeWords : index
  %most = func.call @bits.words(%counted, %bytes, %whole) : (i64, !ptr, index) -> i64
  %tail = scf.for %i = %whole to %length step %one iter_args(%word = %nothing) -> i64 {
    %place = mem.offset %bytes, %i
    %byte = mem.load %place : i8
    %wide = arith.extui %byte : i8 to i64
    %shifted = arith.shli %word, %byteWidth : i64
    %next = arith.ori %shifted, %wide : i64
    scf.yield %next : i64
  }
  %all = func.call @bits.mix(%most, %tail) : (i64, i64) -> i64
  return %all : i64
}

func.func private @string.drop(%self: !Self) {
  %string = data.cast %self : !Self to !ptr
  %last = func.call @count.release(%string) : (!ptr) -> i1
  scf.if %last {
    mem.free %string
  }
  return
}

func.func private @string.freeze(%self: !Ref) attributes {inline} {
  %string = data.cast %self : !Ref to !ptr
  func.call @count.freeze(%string) : (!ptr) -> i1
  return
}
