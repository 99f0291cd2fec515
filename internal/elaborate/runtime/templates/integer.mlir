// !Self is !data.integer: one word. A small integer n is the odd word 2n + 1. Any other is the address
// of a count and a #length, with that many bytes of limbs from #start on: see limbs.mlir. No object holds what
// would be small. These routines take the usual case in line, and leave the rest to those of large.mlir.

func.func private @integer.word(%self: !Ref) -> index attributes {inline} {
  %word = data.cast %self : !Ref to index
  return %word : index
}

func.func private @integer.own(%word: index) -> !Self attributes {inline} {
  %self = data.cast %word : index to !Self
  return %self : !Self
}

func.func private @integer.is_small(%word: index) -> i1 attributes {inline} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %tag = arith.andi %word, %one : index
  %small = arith.cmpi ne, %tag, %zero : index
  return %small : i1
}

func.func private @integer.pair(%self: !Ref, %other: !Ref) -> (index, index, i1) attributes {inline} {
  %a = data.cast %self : !Ref to index
  %b = data.cast %other : !Ref to index
  %tags = arith.andi %a, %b : index
  %small = func.call @integer.is_small(%tags) : (index) -> i1
  return %a, %b, %small : index, index, i1
}

func.func private @integer.untag(%word: index) -> i64 attributes {inline} {
  %one = arith.constant 1 : index
  %half = arith.shrsi %word, %one : index
  %value = arith.index_cast %half : index to i64
  return %value : i64
}

// Gives the word for a value, and whether that is small enough for it to be right.
func.func private @integer.tag(%value: i64) -> (index, i1) attributes {inline} {
  %one = arith.constant 1 : index
  %narrow = arith.index_cast %value : i64 to index
  %double = arith.shli %narrow, %one : index
  %word = arith.ori %double, %one : index
  %back = func.call @integer.untag(%word) : (index) -> i64
  %fits = arith.cmpi eq, %back, %value : i64
  return %word, %fits : index, i1
}

func.func private @integer.of(%value: i64, %signed: i1) -> index attributes {inline} {
  %zero = arith.constant 0 : i64
  %tagged, %fits = func.call @integer.tag(%value) : (i64) -> (index, i1)
  %plain = arith.cmpi sge, %value, %zero : i64
  %as_read = arith.ori %plain, %signed : i1
  %small = arith.andi %fits, %as_read : i1
  %word = scf.if %small -> index {
    scf.yield %tagged : index
  } else {
    %large = func.call @large.of(%value, %signed) : (i64, i1) -> index
    scf.yield %large : index
  }
  return %word : index
}

func.func private @integer.from_int(%value: i64, %signed: i1) -> !Self attributes {inline} {
  %word = func.call @integer.of(%value, %signed) : (i64, i1) -> index
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

func.func private @integer.from_float(%x: f64) -> !Self {
  %signed = arith.constant true
  %infinity = arith.constant 0x7FF0000000000000 : f64
  %size = math.absf %x : f64
  %finite = arith.cmpf olt, %size, %infinity : f64
  func.call @require(%finite) {code = "overflow", message = "a float that is not finite cannot become an integer"} : (i1) -> ()
  %bits = arith.bitcast %size : f64 to i64
  %fraction = arith.constant 52 : i64
  %largest = arith.constant 1085 : i64 // the biased exponent of 2^62
  %exponent = arith.shrui %bits, %fraction : i64
  %least = arith.maxsi %exponent, %largest : i64
  %places = arith.subi %least, %largest : i64
  %scale = arith.shli %places, %fraction : i64
  %all = arith.bitcast %x : f64 to i64
  %lowered = arith.subi %all, %scale : i64
  %scaled = arith.bitcast %lowered : i64 to f64
  %value = arith.fptosi %scaled : f64 to i64
  %word = func.call @integer.of(%value, %signed) : (i64, i1) -> index
  %whole = arith.cmpi sle, %exponent, %largest : i64
  cf.cond_br %whole, ^done(%word : index), ^shift
^shift:
  %shifted = func.call @large.shift(%word, %places) : (index, i64) -> index
  func.call @integer.release(%word) : (index) -> ()
  cf.br ^done(%shifted : index)
^done(%final: index):
  %result = func.call @integer.own(%final) : (index) -> !Self
  return %result : !Self
}

// Gives %quick if both are small and %overflow is not negative. %flip is as for @limbs.add.
func.func private @integer.sum(%a: index, %b: index, %small: i1, %quick: index, %overflow: index, %flip: i64) -> !Self attributes {inline} {
  %zero = arith.constant 0 : index
  %fits = arith.cmpi sge, %overflow, %zero : index
  %usual = arith.andi %small, %fits : i1
  %word = scf.if %usual -> index {
    scf.yield %quick : index
  } else {
    %large = func.call @large.add(%a, %b, %flip) : (index, index, i64) -> index
    scf.yield %large : index
  }
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

func.func private @integer.add(%self: !Ref, %other: !Ref) -> !Self attributes {inline} {
  %one = arith.constant 1 : index
  %keep = arith.constant 0 : i64
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %even = arith.subi %b, %one : index
  %sum = arith.addi %a, %even : index
  %from_a = arith.xori %sum, %a : index
  %from_b = arith.xori %sum, %even : index
  %overflow = arith.andi %from_a, %from_b : index
  %result = func.call @integer.sum(%a, %b, %small, %sum, %overflow, %keep) : (index, index, i1, index, index, i64) -> !Self
  return %result : !Self
}

func.func private @integer.sub(%self: !Ref, %other: !Ref) -> !Self attributes {inline} {
  %one = arith.constant 1 : index
  %flip = arith.constant -1 : i64
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %even = arith.subi %b, %one : index
  %difference = arith.subi %a, %even : index
  %from_a = arith.xori %difference, %a : index
  %unlike = arith.xori %a, %even : index
  %overflow = arith.andi %from_a, %unlike : index
  %result = func.call @integer.sum(%a, %b, %small, %difference, %overflow, %flip) : (index, index, i1, index, index, i64) -> !Self
  return %result : !Self
}

func.func private @integer.mul(%self: !Ref, %other: !Ref) -> !Self attributes {inline} {
  %one = arith.constant 1 : index
  %last = arith.constant #signBit
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %half = arith.shrsi %a, %one : index
  %even = arith.subi %b, %one : index
  %low, %high = arith.mulsi_extended %half, %even : index
  %sign = arith.shrsi %low, %last : index
  %fits = arith.cmpi eq, %high, %sign : index
  %usual = arith.andi %small, %fits : i1
  %word = scf.if %usual -> index {
    %tagged = arith.ori %low, %one : index
    scf.yield %tagged : index
  } else {
    %large = func.call @large.multiply(%a, %b) : (index, index) -> index
    scf.yield %large : index
  }
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

// Gives the quotient, or else the remainder. One that %floors rounds down, and any other towards zero.
func.func private @integer.divide(%self: !Ref, %other: !Ref, %floors: i1, %wants_quotient: i1) -> !Self attributes {inline} {
  %nought = arith.constant 1 : index
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %divides = arith.cmpi ne, %b, %nought : index
  func.call @require(%divides) {code = "division-by-zero", message = "division by zero"} : (i1) -> ()
  %word = scf.if %small -> index {
    %zero = arith.constant 0 : i64
    %signed = arith.constant true
    %x = func.call @integer.untag(%a) : (index) -> i64
    %y = func.call @integer.untag(%b) : (index) -> i64
    %quotient = arith.divsi %x, %y : i64
    %remainder = arith.remsi %x, %y : i64
    %signs = arith.xori %x, %y : i64
    %unlike = arith.cmpi slt, %signs, %zero : i64
    %inexact = arith.cmpi ne, %remainder, %zero : i64
    %rounded_up = arith.andi %unlike, %inexact : i1
    %corrects = arith.andi %rounded_up, %floors : i1
    %all = arith.extsi %corrects : i1 to i64
    %extra = arith.andi %y, %all : i64
    %q = arith.addi %quotient, %all : i64
    %r = arith.addi %remainder, %extra : i64
    %wanted = arith.select %wants_quotient, %q, %r : i64
    %tagged = func.call @integer.of(%wanted, %signed) : (i64, i1) -> index
    scf.yield %tagged : index
  } else {
    %large = func.call @large.divide(%a, %b, %floors, %wants_quotient) : (index, index, i1, i1) -> index
    scf.yield %large : index
  }
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

// Keeps the bits that both have, those that just one has, or either sort.
func.func private @integer.logic(%self: !Ref, %other: !Ref, %keeps_both: i1, %keeps_one: i1) -> !Self attributes {inline} {
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %word = scf.if %small -> index {
    %x = func.call @integer.untag(%a) : (index) -> i64
    %y = func.call @integer.untag(%b) : (index) -> i64
    %z = func.call @limbs.logic(%x, %y, %keeps_both, %keeps_one) : (i64, i64, i1, i1) -> i64
    %tagged, %fits = func.call @integer.tag(%z) : (i64) -> (index, i1)
    scf.yield %tagged : index
  } else {
    %large = func.call @large.logic(%a, %b, %keeps_both, %keeps_one) : (index, index, i1, i1) -> index
    scf.yield %large : index
  }
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

func.func private @integer.shift(%self: !Ref, %count: index, %left: i1) -> !Self {
  %zero = arith.constant 0 : i64
  %last = arith.constant 63 : i64
  %places = arith.index_cast %count : index to i64
  %forwards = arith.cmpi sge, %places, %zero : i64
  func.call @require(%forwards) {code = "negative-size", message = "an integer is shifted by a negative number of places"} : (i1) -> ()
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %x = func.call @integer.untag(%a) : (index) -> i64
  %near = arith.minsi %places, %last : i64
  %up = arith.shli %x, %near : i64
  %down = arith.shrsi %x, %near : i64
  %back = arith.shrsi %up, %near : i64
  %before = arith.select %left, %back, %x : i64
  %value = arith.select %left, %up, %down : i64
  %tagged, %fits = func.call @integer.tag(%value) : (i64) -> (index, i1)
  %small = func.call @integer.is_small(%a) : (index) -> i1
  %whole = arith.cmpi eq, %before, %x : i64
  %right = arith.andi %fits, %whole : i1
  %usual = arith.andi %small, %right : i1
  %word = scf.if %usual -> index {
    scf.yield %tagged : index
  } else {
    %negated = arith.subi %zero, %places : i64
    %signed = arith.select %left, %places, %negated : i64
    %large = func.call @large.shift(%a, %signed) : (index, i64) -> index
    scf.yield %large : index
  }
  %result = func.call @integer.own(%word) : (index) -> !Self
  return %result : !Self
}

func.func private @integer.compare(%self: !Ref, %other: !Ref) -> i32 attributes {inline} {
  %a, %b, %small = func.call @integer.pair(%self, %other) : (!Ref, !Ref) -> (index, index, i1)
  %order = scf.if %small -> i32 {
    %below = arith.cmpi slt, %a, %b : index
    %above = arith.cmpi sgt, %a, %b : index
    %down = arith.extui %below : i1 to i32
    %up = arith.extui %above : i1 to i32
    %quick = arith.subi %up, %down : i32
    scf.yield %quick : i32
  } else {
    %large = func.call @large.compare(%a, %b) : (index, index) -> i32
    scf.yield %large : i32
  }
  return %order : i32
}

func.func private @integer.equal(%self: !Ref, %other: !Ref) -> i1 attributes {inline} {
  %zero = arith.constant 0 : i32
  %order = func.call @integer.compare(%self, %other) : (!Ref, !Ref) -> i32
  %equal = arith.cmpi eq, %order, %zero : i32
  return %equal : i1
}

// Gives the low 64 bits, or with %clamps the nearest value that has no more.
func.func private @integer.narrow(%self: !Ref, %clamps: i1) -> i64 attributes {inline} {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %small = func.call @integer.is_small(%a) : (index) -> i1
  %value = scf.if %small -> i64 {
    %x = func.call @integer.untag(%a) : (index) -> i64
    scf.yield %x : i64
  } else {
    %large = func.call @large.narrow(%a, %clamps) : (index, i1) -> i64
    scf.yield %large : i64
  }
  return %value : i64
}

func.func private @integer.to_float(%self: !Ref) -> f64 attributes {inline} {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %small = func.call @integer.is_small(%a) : (index) -> i1
  %value = scf.if %small -> f64 {
    %x = func.call @integer.untag(%a) : (index) -> i64
    %quick = arith.sitofp %x : i64 to f64
    scf.yield %quick : f64
  } else {
    %large = func.call @large.to_float(%a) : (index) -> f64
    scf.yield %large : f64
  }
  return %value : f64
}

func.func private @integer.to_string(%self: !Ref) -> !data.string {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %small = func.call @integer.is_small(%a) : (index) -> i1
  cf.cond_br %small, ^small, ^large
^small:
  %signed = arith.constant true
  %x = func.call @integer.untag(%a) : (index) -> i64
  %short = func.call @string.from_int(%x, %signed) : (i64, i1) -> !data.string
  return %short : !data.string
^large:
  %long = func.call @large.to_string(%a) : (index) -> !data.string
  return %long : !data.string
}

// Feeds the limbs, which are the same on every target.
func.func private @integer.hash(%self: !Ref, %state: i64, %levels: i32) -> i64 {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %limbs, %size = func.call @large.view(%a) : (index) -> (!ptr, index)
  %next = func.call @bits.words(%state, %limbs, %size) : (i64, !ptr, index) -> i64
  return %next : i64
}

func.func private @integer.copy(%self: !Ref) -> !Self attributes {inline} {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %small = func.call @integer.is_small(%a) : (index) -> i1
  scf.if %small {
  } else {
    %object = mem.cast %a : index to !ptr
    func.call @count.retain(%object) : (!ptr) -> ()
  }
  %result = func.call @integer.own(%a) : (index) -> !Self
  return %result : !Self
}

func.func private @integer.release(%word: index) attributes {inline} {
  %small = func.call @integer.is_small(%word) : (index) -> i1
  scf.if %small {
  } else {
    func.call @large.release(%word) : (index) -> ()
  }
  return
}

func.func private @integer.drop(%self: !Self) attributes {inline} {
  %word = data.cast %self : !Self to index
  func.call @integer.release(%word) : (index) -> ()
  return
}

func.func private @integer.freeze(%self: !Ref) {
  %a = func.call @integer.word(%self) : (!Ref) -> index
  %small = func.call @integer.is_small(%a) : (index) -> i1
  scf.if %small {
  } else {
    %object = mem.cast %a : index to !ptr
    func.call @count.freeze(%object) : (!ptr) -> i1
  }
  return
}
