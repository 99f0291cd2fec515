// Integers of any size, as the words of integer.mlir. Those that are passed are borrowed, and those that are returned owned.
// A result is made as limbs with room to spare, and @large.finish gives it the one form that its value has.

func.func private @large.view(%word: index) -> (!ptr, index) attributes {inline} {
  %small = func.call @integer.is_small(%word) : (index) -> i1
  %limbs, %size = scf.if %small -> (!ptr, index) {
    %eight = arith.constant 8 : index
    %slot = mem.slot i64
    %value = func.call @integer.untag(%word) : (index) -> i64
    mem.store %value, %slot : i64
    scf.yield %slot, %eight : !ptr, index
  } else {
    %start = arith.constant #start
    %object = mem.cast %word : index to !ptr
    %first = mem.offset %object, %start
    %length = mem.load %object[#length] : index
    scf.yield %first, %length : !ptr, index
  }
  return %limbs, %size : !ptr, index
}

func.func private @large.require_room(%size: i64) attributes {inline} {
  %longest = arith.constant #longest
  %most = arith.index_cast %longest : index to i64
  %fits = arith.cmpi ule, %size, %most : i64
  func.call @require(%fits) {code = "memory-quota", message = "the integer is too large"} : (i1) -> ()
  return
}

// Gives the limbs of a new object.
func.func private @large.allocate(%size: index) -> !ptr {
  %start = arith.constant #start
  %wide = arith.index_castui %size : index to i64
  func.call @large.require_room(%wide) : (i64) -> ()
  %all = arith.addi %size, %start : index
  %object = mem.alloc %all
  %limbs = mem.offset %object, %start
  return %limbs : !ptr
}

func.func private @large.object(%limbs: !ptr) -> !ptr attributes {inline} {
  %zero = arith.constant 0 : index
  %start = arith.constant #start
  %back = arith.subi %zero, %start : index
  %object = mem.offset %limbs, %back
  return %object : !ptr
}

func.func private @large.discard(%limbs: !ptr) attributes {inline} {
  %object = func.call @large.object(%limbs) : (!ptr) -> !ptr
  mem.free %object
  return
}

func.func private @large.finish(%limbs: !ptr, %room: index) -> index {
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %object = func.call @large.object(%limbs) : (!ptr) -> !ptr
  cf.br ^trim(%room : index)
^trim(%size: index):
  %shorter = arith.subi %size, %eight : index
  %top = func.call @limbs.at(%limbs, %size, %shorter) : (!ptr, index, index) -> i64
  %single = arith.cmpi eq, %size, %eight : index
  cf.cond_br %single, ^single, ^several
^several:
  %implied = func.call @limbs.at(%limbs, %shorter, %shorter) : (!ptr, index, index) -> i64
  %needless = arith.cmpi eq, %top, %implied : i64
  cf.cond_br %needless, ^trim(%shorter : index), ^trimmed
^single:
  %tagged, %fits = func.call @integer.tag(%top) : (i64) -> (index, i1)
  cf.cond_br %fits, ^small, ^trimmed
^small:
  mem.free %object
  return %tagged : index
^trimmed:
  %unused = arith.subi %room, %size : index
  %wasteful = arith.cmpi sgt, %unused, %size : index
  %kept = scf.if %wasteful -> !ptr {
    %start = arith.constant #start
    %all = arith.addi %size, %start : index
    %moved = mem.realloc %object, %all
    scf.yield %moved : !ptr
  } else {
    scf.yield %object : !ptr
  }
  mem.store %one, %kept : index
  mem.store %size, %kept[#length] : index
  %word = mem.cast %kept : !ptr to index
  return %word : index
}

func.func private @large.release(%word: index) {
  %object = mem.cast %word : index to !ptr
  %last = func.call @count.release(%object) : (!ptr) -> i1
  scf.if %last {
    mem.free %object
  }
  return
}

// Gives new limbs with the absolute value and one to spare, their size, and whether the integer is negative.
func.func private @large.magnitude(%a: index) -> (!ptr, index, i1) {
  %eight = arith.constant 8 : index
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %negative = func.call @limbs.is_negative(%x, %x_size) : (!ptr, index) -> i1
  %size = arith.addi %x_size, %eight : index
  %limbs = func.call @large.allocate(%size) : (index) -> !ptr
  func.call @limbs.transfer(%limbs, %size, %x, %x_size, %negative) : (!ptr, index, !ptr, index, i1) -> ()
  return %limbs, %size, %negative : !ptr, index, i1
}

func.func private @large.of(%value: i64, %signed: i1) -> index {
  %size = arith.constant 16 : index
  %zero = arith.constant 0 : i64
  %last = arith.constant 63 : i64
  %sign = arith.shrsi %value, %last : i64
  %high = arith.select %signed, %sign, %zero : i64
  %limbs = func.call @large.allocate(%size) : (index) -> !ptr
  mem.store %value, %limbs : i64
  mem.store %high, %limbs[8] : i64
  %word = func.call @large.finish(%limbs, %size) : (!ptr, index) -> index
  return %word : index
}

// %flip is as for @limbs.add.
func.func private @large.add(%a: index, %b: index, %flip: i64) -> index {
  %eight = arith.constant 8 : index
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %y, %y_size = func.call @large.view(%b) : (index) -> (!ptr, index)
  %longer = arith.maxsi %x_size, %y_size : index
  %size = arith.addi %longer, %eight : index
  %sum = func.call @large.allocate(%size) : (index) -> !ptr
  func.call @limbs.add(%sum, %size, %x, %x_size, %y, %y_size, %flip) : (!ptr, index, !ptr, index, !ptr, index, i64) -> ()
  %word = func.call @large.finish(%sum, %size) : (!ptr, index) -> index
  return %word : index
}

// A negative factor that was read as unsigned has put the other factor into the upper limbs of the product.
func.func private @large.correct(%product: !ptr, %x: !ptr, %x_size: index, %y: !ptr, %y_size: index) attributes {inline} {
  %negative = func.call @limbs.is_negative(%x, %x_size) : (!ptr, index) -> i1
  scf.if %negative {
    %flip = arith.constant -1 : i64
    %upper = mem.offset %product, %x_size
    func.call @limbs.add(%upper, %y_size, %upper, %y_size, %y, %y_size, %flip) : (!ptr, index, !ptr, index, !ptr, index, i64) -> ()
  }
  return
}

func.func private @large.multiply(%a: index, %b: index) -> index {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %blank = arith.constant 0 : i8
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %y, %y_size = func.call @large.view(%b) : (index) -> (!ptr, index)
  %size = arith.addi %x_size, %y_size : index
  %product = func.call @large.allocate(%size) : (index) -> !ptr
  %x_longer = arith.cmpi sgt, %x_size, %y_size : index
  %long = arith.select %x_longer, %x, %y : !ptr
  %short = arith.select %x_longer, %y, %x : !ptr
  %long_size = arith.maxsi %x_size, %y_size : index
  %short_size = arith.minsi %x_size, %y_size : index
  mem.fill %product, %blank, %long_size
  scf.for %i = %zero to %short_size step %eight {
    %place = mem.offset %short, %i
    %factor = mem.load %place : i64
    %row = mem.offset %product, %i
    func.call @limbs.add_row(%row, %long, %long_size, %factor) : (!ptr, !ptr, index, i64) -> ()
  }
  func.call @large.correct(%product, %x, %x_size, %y, %y_size) : (!ptr, !ptr, index, !ptr, index) -> ()
  func.call @large.correct(%product, %y, %y_size, %x, %x_size) : (!ptr, !ptr, index, !ptr, index) -> ()
  %word = func.call @large.finish(%product, %size) : (!ptr, index) -> index
  return %word : index
}

func.func private @large.divide(%a: index, %b: index, %floors: i1, %wants_quotient: i1) -> index {
  %zero = arith.constant 0 : i64
  %blank = arith.constant 0 : i8
  %rest, %size, %a_negative = func.call @large.magnitude(%a) : (index) -> (!ptr, index, i1)
  %divisor, %divisor_size, %b_negative = func.call @large.magnitude(%b) : (index) -> (!ptr, index, i1)
  %quotient = func.call @large.allocate(%size) : (index) -> !ptr
  mem.fill %quotient, %blank, %size
  func.call @limbs.divide(%quotient, %rest, %size, %divisor, %divisor_size) : (!ptr, !ptr, index, !ptr, index) -> ()
  %left = func.call @limbs.width(%rest, %size) : (!ptr, index) -> i64
  %inexact = arith.cmpi ne, %left, %zero : i64
  %unlike = arith.xori %a_negative, %b_negative : i1
  %wanted = arith.select %wants_quotient, %quotient, %rest : !ptr
  %unwanted = arith.select %wants_quotient, %rest, %quotient : !ptr
  %negative = arith.select %wants_quotient, %unlike, %a_negative : i1
  func.call @large.discard(%divisor) : (!ptr) -> ()
  func.call @large.discard(%unwanted) : (!ptr) -> ()
  func.call @limbs.transfer(%wanted, %size, %wanted, %size, %negative) : (!ptr, index, !ptr, index, i1) -> ()
  %truncated = func.call @large.finish(%wanted, %size) : (!ptr, index) -> index
  %rounded_up = arith.andi %unlike, %inexact : i1
  %corrects = arith.andi %rounded_up, %floors : i1
  cf.cond_br %corrects, ^floor, ^done
^done:
  return %truncated : index
^floor:
  %minus_one = arith.constant -1 : index // which is its own word
  %extra = arith.select %wants_quotient, %minus_one, %b : index
  %floored = func.call @large.add(%truncated, %extra, %zero) : (index, index, i64) -> index
  func.call @integer.release(%truncated) : (index) -> ()
  return %floored : index
}

func.func private @large.logic(%a: index, %b: index, %keeps_both: i1, %keeps_one: i1) -> index {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %y, %y_size = func.call @large.view(%b) : (index) -> (!ptr, index)
  %size = arith.maxsi %x_size, %y_size : index
  %limbs = func.call @large.allocate(%size) : (index) -> !ptr
  scf.for %i = %zero to %size step %eight {
    %p = func.call @limbs.at(%x, %x_size, %i) : (!ptr, index, index) -> i64
    %q = func.call @limbs.at(%y, %y_size, %i) : (!ptr, index, index) -> i64
    %limb = func.call @limbs.logic(%p, %q, %keeps_both, %keeps_one) : (i64, i64, i1, i1) -> i64
    func.call @limbs.put(%limb, %limbs, %i) : (i64, !ptr, index) -> ()
  }
  %word = func.call @large.finish(%limbs, %size) : (!ptr, index) -> index
  return %word : index
}

// Shifts left, or right by a negative number of places.
func.func private @large.shift(%a: index, %places: i64) -> index {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %six = arith.constant 6 : i64
  %per_limb = arith.constant 8 : i64
  %per_byte = arith.constant 8 : i64
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %old = arith.index_cast %x_size : index to i64
  %whole = arith.shrsi %places, %six : i64
  %moved = arith.muli %whole, %per_limb : i64
  %least = arith.addi %old, %moved : i64
  %ample = arith.addi %least, %per_limb : i64
  %room = arith.maxsi %ample, %per_limb : i64
  func.call @large.require_room(%room) : (i64) -> ()
  %size = arith.index_cast %room : i64 to index
  %limbs = func.call @large.allocate(%size) : (index) -> !ptr
  scf.for %i = %zero to %size step %eight {
    %bytes = arith.index_cast %i : index to i64
    %bits = arith.muli %bytes, %per_byte : i64
    %position = arith.subi %bits, %places : i64
    %limb = func.call @limbs.window(%x, %x_size, %position) : (!ptr, index, i64) -> i64
    func.call @limbs.put(%limb, %limbs, %i) : (i64, !ptr, index) -> ()
  }
  %word = func.call @large.finish(%limbs, %size) : (!ptr, index) -> index
  return %word : index
}

// Starts past the end, with the signs, which alone compare as signed.
func.func private @large.compare(%a: index, %b: index) -> i32 {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %x, %x_size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %y, %y_size = func.call @large.view(%b) : (index) -> (!ptr, index)
  %end = arith.maxsi %x_size, %y_size : index
  cf.br ^limb(%end : index)
^limb(%i: index):
  %p = func.call @limbs.at(%x, %x_size, %i) : (!ptr, index, index) -> i64
  %q = func.call @limbs.at(%y, %y_size, %i) : (!ptr, index, index) -> i64
  %tied = arith.cmpi eq, %p, %q : i64
  %more = arith.cmpi ne, %i, %zero : index
  %goes_on = arith.andi %tied, %more : i1
  %next = arith.subi %i, %eight : index
  cf.cond_br %goes_on, ^limb(%next : index), ^decide
^decide:
  %below = arith.cmpi ult, %p, %q : i64
  %above = arith.cmpi ugt, %p, %q : i64
  %down = arith.extui %below : i1 to i32
  %up = arith.extui %above : i1 to i32
  %order = arith.subi %up, %down : i32
  %reversed = arith.subi %down, %up : i32
  %signs = arith.cmpi eq, %i, %end : index
  %result = arith.select %signs, %reversed, %order : i32
  return %result : i32
}

func.func private @large.narrow(%a: index, %clamps: i1) -> i64 {
  %eight = arith.constant 8 : index
  %greatest = arith.constant 0x7FFFFFFFFFFFFFFF : i64
  %x, %size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %low = mem.load %x : i64
  %sign = func.call @limbs.at(%x, %size, %size) : (!ptr, index, index) -> i64
  %bound = arith.xori %sign, %greatest : i64
  %long = arith.cmpi sgt, %size, %eight : index
  %bounded = arith.andi %long, %clamps : i1
  %result = arith.select %bounded, %bound, %low : i64
  return %result : i64
}

// Rounds the top 64 bits, of which the last also stands for all those below, and scales them.
func.func private @large.to_float(%a: index) -> f64 {
  %zero = arith.constant 0 : i64
  %bits = arith.constant 64 : i64
  %bias = arith.constant 1023 : i64
  %fraction = arith.constant 52 : i64
  %limbs, %size, %negative = func.call @large.magnitude(%a) : (index) -> (!ptr, index, i1)
  %width = func.call @limbs.width(%limbs, %size) : (!ptr, index) -> i64
  %below = arith.subi %width, %bits : i64
  %top = func.call @limbs.window(%limbs, %size, %below) : (!ptr, index, i64) -> i64
  %exponent = arith.minsi %below, %bias : i64
  %lost = scf.for %skipped = %zero to %exponent step %bits iter_args(%seen = %zero) -> i64 : i64 {
    %end = arith.subi %exponent, %skipped : i64
    %position = arith.subi %end, %bits : i64
    %part = func.call @limbs.window(%limbs, %size, %position) : (!ptr, index, i64) -> i64
    %more = arith.ori %seen, %part : i64
    scf.yield %more : i64
  }
  func.call @large.discard(%limbs) : (!ptr) -> ()
  %inexact = arith.cmpi ne, %lost, %zero : i64
  %sticky = arith.extui %inexact : i1 to i64
  %marked = arith.ori %top, %sticky : i64
  %leading = arith.uitofp %marked : i64 to f64
  %biased = arith.addi %exponent, %bias : i64
  %field = arith.shli %biased, %fraction : i64
  %scale = arith.bitcast %field : i64 to f64
  %positive = arith.mulf %leading, %scale : f64
  %opposite = arith.negf %positive : f64
  %result = arith.select %negative, %opposite, %positive : f64
  return %result : f64
}

// Writes nine digits at a time, backwards, and then skips the zeros in front.
func.func private @large.to_string(%a: index) -> !data.string {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %three = arith.constant 3 : index
  %nine = arith.constant 9 : index
  %ten = arith.constant 10 : i64
  %nought = arith.constant 0x30 : i8
  %minus = arith.constant 0x2D : i8
  %limbs, %size, %negative = func.call @large.magnitude(%a) : (index) -> (!ptr, index, i1)
  %padded = arith.addi %size, %nine : index
  %room = arith.muli %padded, %three : index
  %text = mem.alloc %room
  cf.br ^group(%size, %room : index, index)
^group(%used: index, %end: index):
  %group, %left = func.call @limbs.peel(%limbs, %used) : (!ptr, index) -> (i64, index)
  %last = arith.subi %end, %one : index
  %nothing = scf.for %i = %zero to %nine step %one iter_args(%rest = %group) -> i64 {
    %at = arith.subi %last, %i : index
    %place = mem.offset %text, %at
    %wide = arith.remui %rest, %ten : i64
    %digit = arith.trunci %wide : i64 to i8
    %byte = arith.addi %digit, %nought : i8
    mem.store %byte, %place : i8
    %higher = arith.divui %rest, %ten : i64
    scf.yield %higher : i64
  }
  %front = arith.subi %end, %nine : index
  %more = arith.cmpi ne, %left, %zero : index
  cf.cond_br %more, ^group(%left, %front : index, index), ^skip(%front : index)
^skip(%first: index):
  %here = mem.offset %text, %first
  %leading = mem.load %here : i8
  %idle = arith.cmpi eq, %leading, %nought : i8
  %next = arith.addi %first, %one : index
  cf.cond_br %idle, ^skip(%next : index), ^sign
^sign:
  %before = arith.subi %first, %one : index
  %ahead = mem.offset %text, %before
  mem.store %minus, %ahead : i8
  %from = arith.select %negative, %before, %first : index
  %bytes = mem.offset %text, %from
  %length = arith.subi %room, %from : index
  %result = func.call @string.new(%bytes, %length) : (!ptr, index) -> !data.string
  mem.free %text
  func.call @large.discard(%limbs) : (!ptr) -> ()
  return %result : !data.string
}
