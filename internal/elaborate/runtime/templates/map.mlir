// !Self is !data.map<!K, !V>: a pointer to a list of !Entry and a #mask, with the slots from #start on.
// A slot is 0, or holds a key's hash in its low half and the number of its entry, from 1, in its high half.
// Slots are probed in a line, and at most half of them are taken. @list functions work on the entries.

func.func private @map.slot(%map: !ptr, %i: index) -> !ptr attributes {inline} {
  %start = arith.constant #start
  %width = arith.constant 8 : index
  %before = arith.muli %i, %width : index
  %offset = arith.addi %before, %start : index
  %slot = mem.offset %map, %offset
  return %slot : !ptr
}

func.func private @map.after(%i: index, %mask: index) -> index attributes {inline} {
  %one = arith.constant 1 : index
  %next = arith.addi %i, %one : index
  %wrapped = arith.andi %next, %mask : index
  return %wrapped : index
}

// Gives the first slot to probe for a hash, or for what a slot holds.
func.func private @map.home(%hash: i64, %mask: index) -> index attributes {inline} {
  %bits = arith.index_castui %hash : i64 to index
  %home = arith.andi %bits, %mask : index
  return %home : index
}

func.func private @map.word(%hash: i64, %number: index) -> i64 attributes {inline} {
  %half = arith.constant 32 : i64
  %wide = arith.index_castui %number : index to i64
  %high = arith.shli %wide, %half : i64
  %word = arith.ori %high, %hash : i64
  return %word : i64
}

func.func private @map.open(%self: !Mut) -> !ptr attributes {inline} {
  %place = data.cast %self : !Mut to !ptr
  %map = mem.load %place : !ptr
  return %map : !ptr
}

func.func private @map.digest(%key: !own.ref<!K>) -> i64 attributes {inline} {
  %seed = arith.constant #multiplier
  %levels = arith.constant #levels
  %half = arith.constant 32 : i64
  %state = func.call @hash(%key, %seed, %levels) : (!own.ref<!K>, i64, i32) -> i64
  %spread = arith.muli %state, %seed : i64
  %hash = arith.shrui %spread, %half : i64
  return %hash : i64
}

func.func private @map.allocate(%entries: !ptr, %slots: index) -> !ptr {
  %one = arith.constant 1 : index
  %start = arith.constant #start
  %width = arith.constant 8 : index
  %blank = arith.constant 0 : i8
  %table = arith.muli %slots, %width : index
  %size = arith.addi %table, %start : index
  %map = mem.alloc %size
  %mask = arith.subi %slots, %one : index
  mem.store %entries, %map : !ptr
  mem.store %mask, %map[#mask] : index
  %first = mem.offset %map, %start
  mem.fill %first, %blank, %table
  return %map : !ptr
}

func.func private @map.new() -> !Self {
  %zero = arith.constant 0 : index
  %room = arith.constant 4 : index
  %slots = arith.constant 8 : index
  %entries = func.call @list.allocate(%zero, %room) : (index, index) -> !ptr
  %map = func.call @map.allocate(%entries, %slots) : (!ptr, index) -> !ptr
  %result = data.cast %map : !ptr to !Self
  return %result : !Self
}

// Tells whether the map has the key, and if so gives its entry and its slot.
func.func private @map.find(%map: !ptr, %key: !own.ref<!K>, %hash: i64) -> (i1, !ptr, index) {
  %mask = mem.load %map[#mask] : index
  %home = func.call @map.home(%hash, %mask) : (i64, index) -> index
  cf.br ^probe(%home : index)
^probe(%i: index):
  %free = arith.constant 0 : i64
  %slot = func.call @map.slot(%map, %i) : (!ptr, index) -> !ptr
  %word = mem.load %slot : i64
  %taken = arith.cmpi ne, %word, %free : i64
  cf.cond_br %taken, ^taken, ^missing
^missing:
  return %taken, %map, %i : i1, !ptr, index
^taken:
  %low = arith.constant 0xFFFFFFFF : i64
  %otherHash = arith.andi %word, %low : i64
  %likely = arith.cmpi eq, %otherHash, %hash : i64
  cf.cond_br %likely, ^compare, ^next
^compare:
  %half = arith.constant 32 : i64
  %one = arith.constant 1 : index
  %high = arith.shrui %word, %half : i64
  %number = arith.index_castui %high : i64 to index
  %position = arith.subi %number, %one : index
  %entries = mem.load %map : !ptr
  %entry = func.call @list.element(%entries, %position) : (!ptr, index) -> !ptr
  %other = mem.load %entry : !own.ref<!K>
  %equal = data.equal %key, %other : !own.ref<!K>, !own.ref<!K>
  cf.cond_br %equal, ^found, ^next
^found:
  return %equal, %entry, %i : i1, !ptr, index
^next:
  %after = func.call @map.after(%i, %mask) : (index, index) -> index
  cf.br ^probe(%after : index)
}

// Puts %new in the first slot that holds %old, of those that are probed for its hash.
func.func private @map.replace(%map: !ptr, %old: i64, %new: i64) {
  %mask = mem.load %map[#mask] : index
  %home = func.call @map.home(%new, %mask) : (i64, index) -> index
  cf.br ^probe(%home : index)
^probe(%i: index):
  %slot = func.call @map.slot(%map, %i) : (!ptr, index) -> !ptr
  %word = mem.load %slot : i64
  %found = arith.cmpi eq, %word, %old : i64
  %after = func.call @map.after(%i, %mask) : (index, index) -> index
  cf.cond_br %found, ^found, ^probe(%after : index)
^found:
  mem.store %new, %slot : i64
  return
}

func.func private @map.grow(%old: !ptr, %slots: index) -> !ptr {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %free = arith.constant 0 : i64
  %most = arith.constant #longest
  %fits = arith.cmpi ule, %slots, %most : index
  func.call @require(%fits) {code = "memory-quota", message = "the map has too many entries"} : (i1) -> ()
  %entries = mem.load %old : !ptr
  %double = arith.addi %slots, %slots : index
  %map = func.call @map.allocate(%entries, %double) : (!ptr, index) -> !ptr
  scf.for %i = %zero to %slots step %one {
    %slot = func.call @map.slot(%old, %i) : (!ptr, index) -> !ptr
    %word = mem.load %slot : i64
    %taken = arith.cmpi ne, %word, %free : i64
    scf.if %taken {
      func.call @map.replace(%map, %free, %word) : (!ptr, i64, i64) -> ()
    }
  }
  mem.free %old
  return %map : !ptr
}

// Adds an entry for a key that the map at %place lacks, and gives it.
func.func private @map.add(%place: !ptr, %hash: i64, %key: !K, %value: !V) -> !ptr {
  %one = arith.constant 1 : index
  %free = arith.constant 0 : i64
  %old = mem.load %place : !ptr
  %entries = mem.load %old : !ptr
  %length = mem.load %entries : index
  %mask = mem.load %old[#mask] : index
  %double = arith.addi %length, %length : index
  %full = arith.cmpi ugt, %double, %mask : index
  cf.cond_br %full, ^grow, ^add(%old : !ptr)
^grow:
  %slots = arith.addi %mask, %one : index
  %larger = func.call @map.grow(%old, %slots) : (!ptr, index) -> !ptr
  mem.store %larger, %place : !ptr
  cf.br ^add(%larger : !ptr)
^add(%map: !ptr):
  %number = arith.addi %length, %one : index
  %word = func.call @map.word(%hash, %number) : (i64, index) -> i64
  func.call @map.replace(%map, %free, %word) : (!ptr, i64, i64) -> ()
  %entry = func.call @list.extend(%map) : (!ptr) -> !ptr
  mem.store %key, %entry : !K
  mem.store %value, %entry[#value] : !V
  return %entry : !ptr
}

// Frees a slot, and moves back those after it that could not be found past a gap.
func.func private @map.vacate(%map: !ptr, %first: index) {
  %free = arith.constant 0 : i64
  %mask = mem.load %map[#mask] : index
  cf.br ^next(%first, %first : index, index)
^next(%gap: index, %last: index):
  %vacant = func.call @map.slot(%map, %gap) : (!ptr, index) -> !ptr
  %i = func.call @map.after(%last, %mask) : (index, index) -> index
  %slot = func.call @map.slot(%map, %i) : (!ptr, index) -> !ptr
  %word = mem.load %slot : i64
  %taken = arith.cmpi ne, %word, %free : i64
  cf.cond_br %taken, ^taken, ^done
^taken:
  %home = func.call @map.home(%word, %mask) : (i64, index) -> index
  %pastHome = arith.subi %i, %home : index
  %pastGap = arith.subi %i, %gap : index
  %fromHome = arith.andi %pastHome, %mask : index
  %fromGap = arith.andi %pastGap, %mask : index
  %stays = arith.cmpi ult, %fromHome, %fromGap : index
  cf.cond_br %stays, ^next(%gap, %i : index, index), ^move
^move:
  mem.store %word, %vacant : i64
  cf.br ^next(%i, %i : index, index)
^done:
  mem.store %free, %vacant : i64
  return
}

func.func private @map.length(%self: !Ref) -> index attributes {inline} {
  %map = data.cast %self : !Ref to !ptr
  %entries = mem.load %map : !ptr
  %length = mem.load %entries : index
  return %length : index
}

func.func private @map.read(%self: !Ref, %i: index) -> (!own.ref<!K>, !own.ref<!V>) attributes {inline} {
  %map = data.cast %self : !Ref to !ptr
  %entries = mem.load %map : !ptr
  %length = mem.load %entries : index
  %inside = arith.cmpi ult, %i, %length : index
  func.call @require(%inside, %i, %length) {code = "out-of-bounds", message = "the index is out of bounds for the map", detail = "index {} is out of bounds for a map of length {}"} : (i1, index, index) -> ()
  %entry = func.call @list.element(%entries, %i) : (!ptr, index) -> !ptr
  %key = mem.load %entry : !own.ref<!K>
  %value = mem.load %entry[#value] : !own.ref<!V>
  return %key, %value : !own.ref<!K>, !own.ref<!V>
}

func.func private @map.lookup(%self: !Ref, %key: !own.ref<!K>) -> !own.ref<!data.optional<!V>> {
  %map = data.cast %self : !Ref to !ptr
  %hash = func.call @map.digest(%key) : (!own.ref<!K>) -> i64
  %found, %entry, %slot = func.call @map.find(%map, %key, %hash) : (!ptr, !own.ref<!K>, i64) -> (i1, !ptr, index)
  cf.cond_br %found, ^found, ^missing
^found:
  %value = mem.load %entry[#value] : !V
  %some = data.variant Some(%value) : !data.optional<!V>
  cf.br ^lend(%some : !data.optional<!V>)
^missing:
  %none = data.variant None : !data.optional<!V>
  cf.br ^lend(%none : !data.optional<!V>)
^lend(%answer: !data.optional<!V>):
  %borrowed = data.cast %answer : !data.optional<!V> to !own.ref<!data.optional<!V>>
  return %borrowed : !own.ref<!data.optional<!V>>
}

func.func private @map.insert(%self: !Mut, %key: !K, %value: !V) -> !data.optional<!V> {
  %place = data.cast %self : !Mut to !ptr
  %map = mem.load %place : !ptr
  %sought = own.borrow %key : !K
  %hash = func.call @map.digest(%sought) : (!own.ref<!K>) -> i64
  %found, %entry, %slot = func.call @map.find(%map, %sought, %hash) : (!ptr, !own.ref<!K>, i64) -> (i1, !ptr, index)
  cf.cond_br %found, ^found, ^missing
^found:
  own.drop %key : !K
  %old = mem.load %entry[#value] : !V
  mem.store %value, %entry[#value] : !V
  %some = data.variant Some(%old) : !data.optional<!V>
  return %some : !data.optional<!V>
^missing:
  func.call @map.add(%place, %hash, %key, %value) : (!ptr, i64, !K, !V) -> !ptr
  %none = data.variant None : !data.optional<!V>
  return %none : !data.optional<!V>
}

func.func private @map.entry(%self: !Mut, %key: !K, %initial: !V) -> !own.mut<!V> {
  %place = data.cast %self : !Mut to !ptr
  %map = mem.load %place : !ptr
  %sought = own.borrow %key : !K
  %hash = func.call @map.digest(%sought) : (!own.ref<!K>) -> i64
  %found, %old, %slot = func.call @map.find(%map, %sought, %hash) : (!ptr, !own.ref<!K>, i64) -> (i1, !ptr, index)
  cf.cond_br %found, ^found, ^missing
^found:
  own.drop %key : !K
  own.drop %initial : !V
  cf.br ^lend(%old : !ptr)
^missing:
  %new = func.call @map.add(%place, %hash, %key, %initial) : (!ptr, i64, !K, !V) -> !ptr
  cf.br ^lend(%new : !ptr)
^lend(%entry: !ptr):
  %offset = arith.constant #inside
  %inside = mem.offset %entry, %offset
  %value = func.call @lend(%inside) : (!ptr) -> !own.mut<!V>
  return %value : !own.mut<!V>
}

// The last entry takes the place of the one that goes.
func.func private @map.remove(%self: !Mut, %key: !own.ref<!K>) -> !data.optional<!V> {
  %map = func.call @map.open(%self) : (!Mut) -> !ptr
  %hash = func.call @map.digest(%key) : (!own.ref<!K>) -> i64
  %found, %entry, %i = func.call @map.find(%map, %key, %hash) : (!ptr, !own.ref<!K>, i64) -> (i1, !ptr, index)
  cf.cond_br %found, ^found, ^missing
^missing:
  %none = data.variant None : !data.optional<!V>
  return %none : !data.optional<!V>
^found:
  %one = arith.constant 1 : index
  %half = arith.constant 32 : i64
  %slot = func.call @map.slot(%map, %i) : (!ptr, index) -> !ptr
  %word = mem.load %slot : i64
  %high = arith.shrui %word, %half : i64
  %number = arith.index_castui %high : i64 to index
  func.call @map.vacate(%map, %i) : (!ptr, index) -> ()
  %own = mem.load %entry : !K
  own.drop %own : !K
  %value = mem.load %entry[#value] : !V
  %entries = mem.load %map : !ptr
  %length = mem.load %entries : index
  %shorter = arith.subi %length, %one : index
  mem.store %shorter, %entries : index
  %inner = arith.cmpi ne, %number, %length : index
  scf.if %inner {
    %stride = arith.constant #stride
    %last = func.call @list.element(%entries, %shorter) : (!ptr, index) -> !ptr
    mem.copy %last to %entry, %stride
    %moved = mem.load %entry : !own.ref<!K>
    %movedHash = func.call @map.digest(%moved) : (!own.ref<!K>) -> i64
    %was = func.call @map.word(%movedHash, %length) : (i64, index) -> i64
    %is = func.call @map.word(%movedHash, %number) : (i64, index) -> i64
    func.call @map.replace(%map, %was, %is) : (!ptr, i64, i64) -> ()
  }
  %some = data.variant Some(%value) : !data.optional<!V>
  return %some : !data.optional<!V>
}

func.func private @map.drop(%self: !Self) {
  %map = data.cast %self : !Self to !ptr
  %entries = mem.load %map : !data.list<!Entry>
  mem.free %map
  own.drop %entries : !data.list<!Entry>
  return
}

func.func private @map.copy(%self: !Ref) -> !Self {
  %one = arith.constant 1 : index
  %start = arith.constant #start
  %width = arith.constant 8 : index
  %from = data.cast %self : !Ref to !ptr
  %mask = mem.load %from[#mask] : index
  %slots = arith.addi %mask, %one : index
  %table = arith.muli %slots, %width : index
  %size = arith.addi %table, %start : index
  %to = mem.alloc %size
  mem.copy %from to %to, %size
  %entries = mem.load %from : !own.ref<!data.list<!Entry>>
  %copies = own.copy %entries : !own.ref<!data.list<!Entry>>
  mem.store %copies, %to : !data.list<!Entry>
  %copy = data.cast %to : !ptr to !Self
  return %copy : !Self
}

func.func private @map.equal(%self: !Ref, %other: !Ref) -> i1 attributes {guarded} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %otherMap = data.cast %other : !Ref to !ptr
  %length = func.call @map.length(%self) : (!Ref) -> index
  %otherLength = func.call @map.length(%other) : (!Ref) -> index
  %alike = arith.cmpi eq, %length, %otherLength : index
  cf.br ^next(%zero, %alike : index, i1)
^next(%i: index, %equal: i1):
  %left = arith.cmpi ult, %i, %length : index
  %more = arith.andi %left, %equal : i1
  cf.cond_br %more, ^seek, ^done
^seek:
  %key, %a = func.call @map.read(%self, %i) : (!Ref, index) -> (!own.ref<!K>, !own.ref<!V>)
  %hash = func.call @map.digest(%key) : (!own.ref<!K>) -> i64
  %found, %entry, %slot = func.call @map.find(%otherMap, %key, %hash) : (!ptr, !own.ref<!K>, i64) -> (i1, !ptr, index)
  cf.cond_br %found, ^compare, ^next(%i, %found : index, i1)
^compare:
  %b = mem.load %entry[#value] : !own.ref<!V>
  %same = data.equal %a, %b : !own.ref<!V>, !own.ref<!V>
  %after = arith.addi %i, %one : index
  cf.br ^next(%after, %same : index, i1)
^done:
  return %equal : i1
}

func.func private @map.freeze(%self: !Ref) {
  %map = data.cast %self : !Ref to !ptr
  %entries = mem.load %map : !own.ref<!data.list<!Entry>>
  func.call @freeze(%entries) : (!own.ref<!data.list<!Entry>>) -> ()
  return
}
