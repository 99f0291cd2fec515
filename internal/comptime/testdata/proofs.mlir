// A proof runs the calls and loops whose inputs are known.
func.func private @sum(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = scf.for %i = %c0 to %n step %c1 iter_args(%a = %c0) -> index {
    %t = arith.xori %a, %i : index
    %u = arith.addi %t, %c1 : index
    scf.yield %u : index
  }
  return %s : index
}

func.func @known(%x: index) {
  %k = arith.constant 10000 : index
  %big = arith.constant 100000000 : index
  %s = func.call @sum(%k) : (index) -> index
  %r = arith.minui %x, %s : index
  %p = arith.cmpi ult, %r, %big : index
  comptime.assert %p, "known call"
  return
}

func.func private @takes(%n: index) {
  %big = arith.constant 100000000 : index
  %s = func.call @sum(%n) : (index) -> index
  %p = arith.cmpi ult, %s, %big : index
  comptime.assert %p, "known through an argument"
  return
}

func.func @gives() {
  %k = arith.constant 10000 : index
  func.call @takes(%k) : (index) -> ()
  return
}

func.func @loop(%x: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %k = comptime.eval -> (index) {
    %n = arith.constant 10000 : index
    comptime.yield %n : index
  }
  %s = scf.for %i = %c0 to %k step %c1 iter_args(%a = %c1) -> index {
    %t = arith.muli %a, %i : index
    %u = arith.subi %t, %a : index
    scf.yield %u : index
  }
  %r = arith.andi %x, %s : index
  %p = arith.cmpi eq, %r, %c0 : index
  comptime.assert %p, "a known loop"
  return
}

memref.global "private" @count : memref<index> = dense<0>
func.func private @reads(%n: index) -> index {
  %g = memref.get_global @count : memref<index>
  %v = memref.load %g[] : memref<index>
  return %v : index
}

func.func @state() {
  %c0 = arith.constant 0 : index
  %s = func.call @reads(%c0) : (index) -> index
  %p = arith.cmpi eq, %s, %c0 : index
  comptime.assert %p, "the program may have changed it" // error: needs-runtime-value
  return
}
