// The count of a string, an rc or a cell is its first word. That of a published object
// is 0, and is never written. A count that overflows becomes 0 too, which only leaks.

func.func private @count.retain(%object: !ptr) {
  %zero = arith.constant 0 : index
  %count = mem.load %object : index
  %mortal = arith.cmpi ne, %count, %zero : index
  scf.if %mortal {
    %one = arith.constant 1 : index
    %more = arith.addi %count, %one : index
    mem.store %more, %object : index
  }
  return
}

// Tells whether that was the last owner.
func.func private @count.release(%object: !ptr) -> i1 attributes {inline} {
  %one = arith.constant 1 : index
  %count = mem.load %object : index
  %shared = arith.cmpi ugt, %count, %one : index
  scf.if %shared {
    %fewer = arith.subi %count, %one : index
    mem.store %fewer, %object : index
  }
  %last = arith.cmpi eq, %count, %one : index
  return %last : i1
}

func.func private @count.unique(%object: !ptr) -> i1 attributes {inline} {
  %one = arith.constant 1 : index
  %count = mem.load %object : index
  %unique = arith.cmpi eq, %count, %one : index
  return %unique : i1
}

// Tells whether the object was not yet published.
func.func private @count.freeze(%object: !ptr) -> i1 {
  %zero = arith.constant 0 : index
  %count = mem.load %object : index
  %mortal = arith.cmpi ne, %count, %zero : index
  scf.if %mortal {
    mem.store %zero, %object : index
  }
  return %mortal : i1
}
