// Builds, sums and frees a linked list many times, so that the interpreter uses its blocks again.
// expect: 24975000
func.func private @sum(%n: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %size = arith.constant 16 : index
  %null = mem.sentinel 0
  %list = scf.for %i = %zero to %n step %one iter_args(%rest = %null) -> !mem.ptr : i64 {
    %node = mem.alloc %size
    mem.store %i, %node : i64
    mem.store %rest, %node[8] : !mem.ptr
    scf.yield %node : !mem.ptr
  }
  %total = mem.slot i64
  mem.store %zero, %total : i64
  scf.while (%node = %list) : (!mem.ptr) -> !mem.ptr {
    %end = mem.equal %node, %null
    %true = arith.constant true
    %more = arith.xori %end, %true : i1
    scf.condition(%more) %node : !mem.ptr
  } do {
  ^next(%node: !mem.ptr):
    %scratch = mem.slot i64
    %x = mem.load %node : i64
    mem.store %x, %scratch : i64
    %old = mem.load %total : i64
    %y = mem.load %scratch : i64
    %new = arith.addi %old, %y : i64
    mem.store %new, %total : i64
    %rest = mem.load %node[8] : !mem.ptr
    mem.free %node
    scf.yield %rest : !mem.ptr
  }
  %sum = mem.load %total : i64
  return %sum : i64
}

func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %rounds = arith.constant 50 : i64
  %n = arith.constant 1000 : i64
  %all = scf.for %i = %zero to %rounds step %one iter_args(%all = %zero) -> i64 : i64 {
    %sum = func.call @sum(%n) : (i64) -> i64
    %next = arith.addi %all, %sum : i64
    scf.yield %next : i64
  }
  return %all : i64
}
