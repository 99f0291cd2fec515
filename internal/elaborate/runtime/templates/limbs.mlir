// A run of limbs is an integer in two's complement, 64 bits at a time and the lowest first. Sizes and
// offsets are in bytes. Division reads the same bytes as 32-bit digits, so that its products fit an i64.

// Gives the limb at an offset. Past the end, that is the sign.
func.func private @limbs.at(%limbs: !ptr, %size: index, %offset: index) -> i64 attributes {inline} {
  %eight = arith.constant 8 : index
  %last = arith.constant 63 : i64
  %top = arith.subi %size, %eight : index
  %nearest = arith.minsi %offset, %top : index
  %place = mem.offset %limbs, %nearest
  %limb = mem.load %place : i64
  %sign = arith.shrsi %limb, %last : i64
  %inside = arith.cmpi slt, %offset, %size : index
  %result = arith.select %inside, %limb, %sign : i64
  return %result : i64
}

func.func private @limbs.put(%limb: i64, %limbs: !ptr, %offset: index) attributes {inline} {
  %place = mem.offset %limbs, %offset
  mem.store %limb, %place : i64
  return
}

func.func private @limbs.is_negative(%limbs: !ptr, %size: index) -> i1 attributes {inline} {
  %zero = arith.constant 0 : i64
  %sign = func.call @limbs.at(%limbs, %size, %size) : (!ptr, index, index) -> i64
  %negative = arith.cmpi ne, %sign, %zero : i64
  return %negative : i1
}

// Gives the limb that has a number. Those below the first are zero.
func.func private @limbs.numbered(%limbs: !ptr, %size: index, %number: i64) -> i64 attributes {inline} {
  %zero = arith.constant 0 : i64
  %eight = arith.constant 8 : i64
  %end = arith.index_cast %size : index to i64
  %bytes = arith.muli %number, %eight : i64
  %forwards = arith.maxsi %bytes, %zero : i64
  %near = arith.minsi %forwards, %end : i64
  %offset = arith.index_cast %near : i64 to index
  %limb = func.call @limbs.at(%limbs, %size, %offset) : (!ptr, index, index) -> i64
  %below = arith.cmpi slt, %number, %zero : i64
  %result = arith.select %below, %zero, %limb : i64
  return %result : i64
}

// Gives the 64 bits from any position on.
func.func private @limbs.window(%limbs: !ptr, %size: index, %position: i64) -> i64 {
  %one = arith.constant 1 : i64
  %six = arith.constant 6 : i64
  %last = arith.constant 63 : i64
  %first = arith.shrsi %position, %six : i64
  %second = arith.addi %first, %one : i64
  %low = func.call @limbs.numbered(%limbs, %size, %first) : (!ptr, index, i64) -> i64
  %high = func.call @limbs.numbered(%limbs, %size, %second) : (!ptr, index, i64) -> i64
  %skipped = arith.andi %position, %last : i64
  %rest = arith.subi %last, %skipped : i64
  %lower = arith.shrui %low, %skipped : i64
  %double = arith.shli %high, %one : i64
  %upper = arith.shli %double, %rest : i64
  %bits = arith.ori %upper, %lower : i64
  return %bits : i64
}

// Counts the bits of what is not negative.
func.func private @limbs.width(%limbs: !ptr, %size: index) -> i64 {
  %zero = arith.constant 0 : i64
  %per_byte = arith.constant 8 : i64
  %eight = arith.constant 8 : index
  cf.br ^limb(%size : index)
^limb(%end: index):
  %offset = arith.subi %end, %eight : index
  %limb = func.call @limbs.at(%limbs, %size, %offset) : (!ptr, index, index) -> i64
  %empty = arith.cmpi eq, %limb, %zero : i64
  %more = arith.cmpi sgt, %end, %eight : index
  %goes_on = arith.andi %empty, %more : i1
  cf.cond_br %goes_on, ^limb(%offset : index), ^found
^found:
  %bytes = arith.index_cast %end : index to i64
  %room = arith.muli %bytes, %per_byte : i64
  %unused = math.ctlz %limb : i64
  %width = arith.subi %room, %unused : i64
  return %width : i64
}

// Gives a sum and its carry.
func.func private @limbs.carry(%x: i64, %y: i64) -> (i64, i64) attributes {inline} {
  %sum = arith.addi %x, %y : i64
  %wrapped = arith.cmpi ult, %sum, %x : i64
  %carry = arith.extui %wrapped : i1 to i64
  return %sum, %carry : i64, i64
}

// Writes a + b, or a - b if %flip is -1. The target may be an operand of its own size.
func.func private @limbs.add(%target: !ptr, %size: index, %a: !ptr, %a_size: index, %b: !ptr, %b_size: index, %flip: i64) {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %one = arith.constant 1 : i64
  %first = arith.andi %flip, %one : i64
  %lost = scf.for %i = %zero to %size step %eight iter_args(%carry = %first) -> i64 {
    %x = func.call @limbs.at(%a, %a_size, %i) : (!ptr, index, index) -> i64
    %y = func.call @limbs.at(%b, %b_size, %i) : (!ptr, index, index) -> i64
    %term = arith.xori %y, %flip : i64
    %part, %early = func.call @limbs.carry(%x, %term) : (i64, i64) -> (i64, i64)
    %sum, %late = func.call @limbs.carry(%part, %carry) : (i64, i64) -> (i64, i64)
    func.call @limbs.put(%sum, %target, %i) : (i64, !ptr, index) -> ()
    %next = arith.ori %early, %late : i64
    scf.yield %next : i64
  }
  return
}

// Copies limbs to a target that is no shorter, and negates them if asked. It may be the source, if of the same size.
func.func private @limbs.transfer(%target: !ptr, %size: index, %source: !ptr, %source_size: index, %negates: i1) {
  %zero = arith.constant 0 : i64
  %eight = arith.constant 8 : index
  %nothing = mem.slot i64
  mem.store %zero, %nothing : i64
  %flip = arith.extsi %negates : i1 to i64
  func.call @limbs.add(%target, %size, %nothing, %eight, %source, %source_size, %flip) : (!ptr, index, !ptr, index, !ptr, index, i64) -> ()
  return
}

// Adds a multiple of unsigned limbs to as many of the target, and writes the carry after them.
func.func private @limbs.add_row(%target: !ptr, %source: !ptr, %size: index, %factor: i64) {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %none = arith.constant 0 : i64
  %last = scf.for %i = %zero to %size step %eight iter_args(%carry = %none) -> i64 {
    %from = mem.offset %source, %i
    %to = mem.offset %target, %i
    %x = mem.load %from : i64
    %old = mem.load %to : i64
    %low, %high = arith.mului_extended %x, %factor : i64
    %part, %early = func.call @limbs.carry(%low, %old) : (i64, i64) -> (i64, i64)
    %sum, %late = func.call @limbs.carry(%part, %carry) : (i64, i64) -> (i64, i64)
    mem.store %sum, %to : i64
    %higher = arith.addi %high, %early : i64
    %next = arith.addi %higher, %late : i64
    scf.yield %next : i64
  }
  func.call @limbs.put(%last, %target, %size) : (i64, !ptr, index) -> ()
  return
}

func.func private @limbs.logic(%x: i64, %y: i64, %keeps_both: i1, %keeps_one: i1) -> i64 attributes {inline} {
  %zero = arith.constant 0 : i64
  %both = arith.andi %x, %y : i64
  %one = arith.xori %x, %y : i64
  %first = arith.select %keeps_both, %both, %zero : i64
  %second = arith.select %keeps_one, %one, %zero : i64
  %kept = arith.ori %first, %second : i64
  return %kept : i64
}

func.func private @limbs.digit(%limbs: !ptr, %offset: index) -> i64 attributes {inline} {
  %place = mem.offset %limbs, %offset
  %digit = mem.load %place : i32
  %wide = arith.extui %digit : i32 to i64
  return %wide : i64
}

func.func private @limbs.put_digit(%wide: i64, %limbs: !ptr, %offset: index) attributes {inline} {
  %place = mem.offset %limbs, %offset
  %digit = arith.trunci %wide : i64 to i32
  mem.store %digit, %place : i32
  return
}

// Takes a multiple of some digits from as many of the target, and gives what that borrows. The factor is a digit, or -1.
func.func private @limbs.take_row(%target: !ptr, %source: !ptr, %size: index, %factor: i64) -> i64 {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %none = arith.constant 0 : i64
  %half = arith.constant 32 : i64
  %base = arith.constant 0x100000000 : i64
  %adds = arith.cmpi slt, %factor, %none : i64
  %excess = arith.select %adds, %none, %base : i64
  %last = scf.for %i = %zero to %size step %four iter_args(%borrow = %none) -> i64 {
    %x = func.call @limbs.digit(%source, %i) : (!ptr, index) -> i64
    %old = func.call @limbs.digit(%target, %i) : (!ptr, index) -> i64
    %product = arith.muli %x, %factor : i64
    %owed = arith.addi %product, %borrow : i64
    %left = arith.subi %old, %owed : i64
    func.call @limbs.put_digit(%left, %target, %i) : (i64, !ptr, index) -> ()
    // A difference that is negative may have too many bits to show its sign.
    %high = arith.shrui %left, %half : i64
    %short = arith.cmpi ult, %old, %owed : i64
    %lent = arith.select %short, %excess, %none : i64
    %next = arith.subi %lent, %high : i64
    scf.yield %next : i64
  }
  return %last : i64
}

// Long division of magnitudes, which leaves the remainder in %rest. That has a limb to spare, and %quotient is zeros of its size.
// A guess from the divisor's top 32 bits is at most 2 too large (Knuth, Seminumerical Algorithms, 4.3.1, theorem B).
func.func private @limbs.divide(%quotient: !ptr, %rest: !ptr, %size: index, %divisor: !ptr, %divisor_size: index) {
  %zero = arith.constant 0 : i64
  %minus_one = arith.constant -1 : i64
  %per_byte = arith.constant 8 : i64
  %half = arith.constant 32 : i64
  %largest = arith.constant 0xFFFFFFFF : i64
  %start = arith.constant 0 : index
  %four = arith.constant 4 : index
  %width = func.call @limbs.width(%divisor, %divisor_size) : (!ptr, index) -> i64
  %below_top = arith.subi %width, %half : i64
  %top = func.call @limbs.window(%divisor, %divisor_size, %below_top) : (!ptr, index, i64) -> i64
  %count = arith.ceildivui %width, %half : i64
  %digits = arith.index_cast %count : i64 to index
  %span = arith.muli %digits, %four : index
  %first = arith.subi %size, %span : index
  cf.br ^digit(%first : index)
^digit(%end: index):
  %more = arith.cmpi sgt, %end, %start : index
  cf.cond_br %more, ^guess, ^done
^guess:
  %offset = arith.subi %end, %four : index
  %bytes = arith.index_cast %offset : index to i64
  %bits = arith.muli %bytes, %per_byte : i64
  %position = arith.addi %bits, %below_top : i64
  %leading = func.call @limbs.window(%rest, %size, %position) : (!ptr, index, i64) -> i64
  %ratio = arith.divui %leading, %top : i64
  %guess = arith.minui %ratio, %largest : i64
  %row = mem.offset %rest, %offset
  %above = func.call @limbs.digit(%row, %span) : (!ptr, index) -> i64
  cf.br ^take(%guess, %guess, %above : i64, i64, i64)
^take(%factor: i64, %digit: i64, %held: i64):
  %borrowed = func.call @limbs.take_row(%row, %divisor, %span, %factor) : (!ptr, !ptr, index, i64) -> i64
  %left = arith.subi %held, %borrowed : i64
  %too_large = arith.cmpi slt, %left, %zero : i64
  %smaller = arith.addi %digit, %minus_one : i64
  cf.cond_br %too_large, ^take(%minus_one, %smaller, %left : i64, i64, i64), ^keep
^keep:
  func.call @limbs.put_digit(%zero, %row, %span) : (i64, !ptr, index) -> ()
  func.call @limbs.put_digit(%digit, %quotient, %offset) : (i64, !ptr, index) -> ()
  cf.br ^digit(%offset : index)
^done:
  return
}

// Divides a magnitude by 10^9 in place. Gives the remainder, and the size without a top digit that is zero.
func.func private @limbs.peel(%limbs: !ptr, %size: index) -> (i64, index) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %none = arith.constant 0 : i64
  %half = arith.constant 32 : i64
  %billion = arith.constant 1000000000 : i64
  %top = arith.subi %size, %four : index
  %remainder = scf.for %i = %zero to %size step %four iter_args(%carried = %none) -> i64 {
    %offset = arith.subi %top, %i : index
    %digit = func.call @limbs.digit(%limbs, %offset) : (!ptr, index) -> i64
    %high = arith.shli %carried, %half : i64
    %both = arith.ori %high, %digit : i64
    %quotient = arith.divui %both, %billion : i64
    %rest = arith.remui %both, %billion : i64
    func.call @limbs.put_digit(%quotient, %limbs, %offset) : (i64, !ptr, index) -> ()
    scf.yield %rest : i64
  }
  %highest = func.call @limbs.digit(%limbs, %top) : (!ptr, index) -> i64
  %gone = arith.cmpi eq, %highest, %none : i64
  %used = arith.select %gone, %top, %size : index
  return %remainder, %used : i64, index
}
