// A comparison of a recursive type remembers the pairs of shared rcs that it has met, or it would never get round
// a cycle, and take exponential time over much sharing. If a pair differs, its first meeting has decided the result.
//
// The memory is a count of meetings and a pointer to a table, which is a mask and then the pairs. Most comparisons
// are over before there is one. It is begun afresh whenever the count has doubled, so it is at most half full.

func.func private @pairs.start(%memory: !ptr) attributes {inline} {
  %zero = arith.constant 0 : index
  %null = mem.sentinel 0
  mem.store %zero, %memory : index
  mem.store %null, %memory[#word] : !ptr
  return
}

func.func private @pairs.finish(%memory: !ptr) attributes {inline} {
  %table = mem.load %memory[#word] : !ptr
  mem.free %table
  return
}

// Notes a meeting, and tells whether an earlier one is remembered.
func.func private @pairs.met(%memory: !ptr, %a: !ptr, %b: !ptr) -> i1 {
  %false = arith.constant false
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %few = arith.constant 1024 : index
  %a_alone = func.call @count.unique(%a) : (!ptr) -> i1
  %b_alone = func.call @count.unique(%b) : (!ptr) -> i1
  %alone = arith.andi %a_alone, %b_alone : i1
  cf.cond_br %alone, ^done(%false : i1), ^count
^count:
  %before = mem.load %memory : index
  %count = arith.addi %before, %one : index
  mem.store %count, %memory : index
  %early = arith.cmpi ult, %count, %few : index
  cf.cond_br %early, ^done(%false : i1), ^remember
^remember:
  %carried = arith.andi %before, %count : index
  %doubled = arith.cmpi eq, %carried, %zero : index
  scf.if %doubled {
    func.call @pairs.renew(%memory, %count) : (!ptr, index) -> ()
  }
  %table = mem.load %memory[#word] : !ptr
  %met = func.call @pairs.add(%table, %a, %b) : (!ptr, !ptr, !ptr) -> i1
  cf.br ^done(%met : i1)
^done(%result: i1):
  return %result : i1
}

func.func private @pairs.renew(%memory: !ptr, %count: index) {
  %none = arith.constant 0 : i8
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %word = mem.size_of !ptr
  %stride = arith.muli %word, %two : index
  %slots = arith.muli %count, %two : index
  %mask = arith.subi %slots, %one : index
  %room = arith.muli %slots, %stride : index
  %size = arith.addi %room, %word : index
  func.call @pairs.finish(%memory) : (!ptr) -> ()
  %table = mem.alloc %size
  mem.fill %table, %none, %size
  mem.store %mask, %table : index
  mem.store %table, %memory[#word] : !ptr
  return
}

// Tells whether the table had the pair already.
func.func private @pairs.add(%table: !ptr, %a: !ptr, %b: !ptr) -> i1 {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %null = mem.sentinel 0
  %word = mem.size_of !ptr
  %stride = arith.muli %word, %two : index
  %mask = mem.load %table : index
  %pairs = mem.offset %table, %word
  %seed = arith.constant #multiplier
  %half = func.call @pairs.mix(%seed, %a) : (i64, !ptr) -> i64
  %hash = func.call @pairs.mix(%half, %b) : (i64, !ptr) -> i64
  %first = arith.index_castui %hash : i64 to index
  cf.br ^probe(%first : index)
^probe(%i: index):
  %place = arith.andi %i, %mask : index
  %offset = arith.muli %place, %stride : index
  %slot = mem.offset %pairs, %offset
  %x = mem.load %slot : !ptr
  %y = mem.load %slot[#word] : !ptr
  %is_a = mem.equal %x, %a
  %is_b = mem.equal %y, %b
  %found = arith.andi %is_a, %is_b : i1
  %free = mem.equal %x, %null
  %stops = arith.ori %found, %free : i1
  %next = arith.addi %place, %one : index
  cf.cond_br %stops, ^done, ^probe(%next : index)
^done:
  mem.store %a, %slot : !ptr
  mem.store %b, %slot[#word] : !ptr
  return %found : i1
}

func.func private @pairs.mix(%state: i64, %object: !ptr) -> i64 attributes {inline} {
  %address = mem.cast %object : !ptr to index
  %bits = arith.index_castui %address : index to i64
  %mixed = func.call @bits.mix(%state, %bits) : (i64, i64) -> i64
  return %mixed : i64
}
