// What the gas stage adds to a module. #initial is the gas that each thread starts with.
builtin.module {
  mem.global thread_local @assay_gas = [#initial]
  memref.global @assay_interrupt : memref<i32> = dense<0>
  mem.global "private" constant @assay.gas.reasons = ["out of gas", "interrupted"]

  // One test serves for both running out and the poll, which is too dear for every charge.
  func.func private @assay.gas.charge() {
    %zero = arith.constant 0 : i64
    %one = arith.constant 1 : i64
    %period = arith.constant 1023 : i64
    %gas = mem.address_of @assay_gas
    %left = mem.load %gas : i64
    %phase = arith.andi %left, %period : i64
    %due = arith.cmpi eq, %phase, %zero : i64
    cf.cond_br %due weights([1, 2000]), ^poll, ^pay(%left : i64)
  ^poll:
    %granted = func.call @assay.gas.poll(%left) : (i64) -> i64
    cf.br ^pay(%granted : i64)
  ^pay(%available: i64):
    %rest = arith.subi %available, %one : i64
    mem.store %rest, %gas : i64
    return
  }

  // Gives the gas to go on with, which is not 0.
  func.func private @assay.gas.poll(%left: i64) -> i64 attributes {no_inline} {
    %zero = arith.constant 0 : i64
    %lowered = arith.constant 0 : i32
    %flag = memref.get_global @assay_interrupt : memref<i32>
    %seen = memref.atomic_rmw ori %lowered, %flag[] : (i32, memref<i32>) -> i32
    %raised = arith.cmpi ne, %seen, %lowered : i32
    %spent = arith.cmpi eq, %left, %zero : i64
    %stops = arith.ori %raised, %spent : i1
    cf.cond_br %stops, ^ask, ^go(%left : i64)
  ^ask:
    // What the handler runs is not charged for.
    %gas = mem.address_of @assay_gas
    %plenty = arith.constant -1 : i64
    mem.store %plenty, %gas : i64
    %granted = func.call @assay.gas.refuse(%left) : (i64) -> i64
    %refused = arith.cmpi eq, %granted, %zero : i64
    cf.cond_br %refused, ^stop, ^go(%granted : i64)
  ^go(%available: i64):
    return %available : i64
  ^stop:
    %reasons = mem.address_of @assay.gas.reasons
    %first = arith.constant 10 : index
    cf.cond_br %spent, ^dry, ^interrupted
  ^dry:
    mem.abort %reasons, %first
    ub.unreachable
  ^interrupted:
    %reason = mem.offset %reasons, %first
    %second = arith.constant 11 : index
    mem.abort %reason, %second
    ub.unreachable
  }

  // The handler, unless the options name one.
  func.func private @assay.gas.refuse(%left: i64) -> i64 {
    %none = arith.constant 0 : i64
    return %none : i64
  }
}
