// !Self is !own.array<!T>, which the handles stage allocates and frees.

func.func private @array.copy(%self: !Ref) -> !Self {
  %length = own.length %self : !Ref
  %copy = own.alloc %length : !Self
  %filled = own.borrow_mut %copy : !Self
  %from = mem.from_array %self : !Ref
  %to = mem.from_array %filled : !Mut
  %stride = arith.constant #stride
  %size = arith.muli %length, %stride : index
  mem.copy %from to %to, %size
  return %copy : !Self
}

func.func private @array.equal(%self: !Ref, %other: !Ref) -> i1 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %length = own.length %self : !Ref
  %otherLength = own.length %other : !Ref
  %alike = arith.cmpi eq, %length, %otherLength : index
  cf.br ^next(%zero, %alike : index, i1)
^next(%i: index, %equal: i1):
  %left = arith.cmpi ult, %i, %length : index
  %more = arith.andi %left, %equal : i1
  cf.cond_br %more, ^compare, ^done
^compare:
  %a = own.load %self[%i] : !Ref
  %b = own.load %other[%i] : !Ref
  %same = data.equal %a, %b : !T, !T
  %after = arith.addi %i, %one : index
  cf.br ^next(%after, %same : index, i1)
^done:
  return %equal : i1
}
