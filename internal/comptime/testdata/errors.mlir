// Each unknown value is reported once, at its first use.
memref.global "private" @counter : memref<i32> = dense<0>
func.func private @pure() -> i32 attributes {assay.effects = []}
func.func @unknown(%x: i32) {
  %g = memref.get_global @counter : memref<i32>
  %now = memref.load %g[] : memref<i32>
  %derived = arith.addi %x, %x : i32
  %external = call @pure() : () -> i32
  %buffer = memref.alloc() : memref<i32>
  comptime.eval {
    %a = arith.addi %derived, %derived : i32 // error: needs-runtime-value
    %b = arith.addi %x, %a : i32
    %c = arith.addi %now, %b : i32 // error: needs-runtime-value
    %d = arith.addi %external, %c : i32 // error: needs-runtime-value
    memref.store %d, %buffer[] : memref<i32> // error: needs-runtime-value
    comptime.yield
  }
  %same = arith.cmpi eq, %now, %x : i32
  comptime.assert %same, "neither known nor proved" // error: needs-runtime-value
  return
}

// -----

// A nested region runs once, so it cannot use the counter of a loop around it.
comptime.eval {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c1 step %c1 {
    %r = comptime.eval -> (index) {
      comptime.yield %i : index // error: needs-runtime-value
    }
  }
  comptime.yield
}

// -----

// A cycle is one error, and what depends on it adds none.
func.func @ping() -> i32 {
  %r = comptime.eval -> (i32) { // error: comptime-cycle
    %x = func.call @pong() : () -> i32
    comptime.yield %x : i32
  }
  return %r : i32
}
func.func @pong() -> i32 {
  %x = func.call @ping() : () -> i32
  %r = comptime.eval -> (i32) {
    comptime.yield %x : i32
  }
  return %r : i32
}
func.func @bystander() {
  comptime.eval {
    %x = func.call @ping() : () -> i32
    comptime.yield
  }
  return
}

// -----

func.func @itself() {
  comptime.eval { // error: comptime-cycle
    func.call @itself() : () -> ()
    comptime.yield
  }
  return
}

// -----

// Independent mistakes are all reported, and a shared one once.
func.func @faults() {
  %zero = arith.constant 0 : i32
  %bad = arith.divui %zero, %zero : i32 // error: division-by-zero
  %a = comptime.eval -> (i32) {
    comptime.yield %bad : i32
  }
  %b = comptime.eval -> (i32) {
    comptime.yield %bad : i32
  }
  %follows = arith.cmpi eq, %a, %zero : i32
  comptime.assert %follows, "never decided"
  comptime.eval {
    comptime.error "{} is {}", %zero, %zero : i32, i32 // error: comptime-error 0 is 0
    comptime.yield
  }
  %no = arith.constant false
  scf.if %no {
    comptime.assert %no, "holds even where the program never goes" // error: assertion-failed never goes
  }
  return
}

// -----

memref.global "private" @counter : memref<i32> = dense<0>
memref.global "private" constant @external : memref<i32>
memref.global "private" constant @remote : memref<i32, 1> = dense<0>
func.func private @log() attributes {assay.effects = ["io"]}
func.func private @peek() attributes {assay.effects = ["read"]}
func.func private @bump() {
  %g = memref.get_global @counter : memref<i32>
  %one = arith.constant 1 : i32
  memref.store %one, %g[] : memref<i32> // error: effect-violation @counter
  return
}
func.func @outside() {
  %counter = memref.get_global @counter : memref<i32>
  comptime.eval {
    %x = memref.load %counter[] : memref<i32> // error: needs-runtime-value @counter
    comptime.yield
  }
  %alias = comptime.eval -> (memref<i32>) {
    comptime.yield %counter : memref<i32> // error: needs-runtime-value @counter
  }
  comptime.eval {
    %g = memref.get_global @external : memref<i32>
    %m = memref.alloca() : memref<i32>
    memref.copy %g, %m : memref<i32> to memref<i32> // error: needs-runtime-value @external
    comptime.yield
  }
  comptime.eval {
    func.call @bump() : () -> ()
    comptime.yield
  }
  comptime.eval {
    func.call @log() : () -> () // error: effect-violation io
    comptime.yield
  }
  comptime.eval {
    func.call @peek() : () -> () // error: needs-runtime-value
    comptime.yield
  }
  comptime.eval {
    vector.print str "hello" // error: effect-violation
    comptime.yield
  }
  comptime.eval {
    %g = memref.get_global @remote : memref<i32, 1> // error: device-location
    comptime.yield
  }
  comptime.eval {
    %m = memref.alloca() : memref<i32>
    %u = memref.memory_space_cast %m : memref<i32> to memref<i32, "unified"> // error: unified-location
    comptime.yield
  }
  comptime.eval {
    %m = memref.alloca() : memref<i32>
    %p = memref.extract_aligned_pointer_as_index %m : memref<i32> -> index // error: needs-runtime-value address
    comptime.yield
  }
  return
}

// -----

// A table must be whole, and alive.
func.func @tables() {
  %a = comptime.eval -> (memref<2xi8>) {
    %m = memref.alloc() : memref<2xi8>
    comptime.yield %m : memref<2xi8> // error: uninitialized
  }
  %b = comptime.eval -> (memref<0xi8>) {
    %m = memref.alloc() : memref<0xi8>
    memref.dealloc %m : memref<0xi8>
    comptime.yield %m : memref<0xi8> // error: use-after-free
  }
  return
}

// -----

// Each region has its quotas to itself.
func.func @quotas() {
  %a = comptime.eval -> (i32) attributes {max_steps = 2} {
    %one = arith.constant 1 : i32
    comptime.yield %one : i32
  }
  %b = comptime.eval -> (i32) attributes {max_steps = 2} {
    comptime.yield %a : i32
  }
  comptime.eval attributes {max_memory = 100} {
    %m = memref.alloc() : memref<100xi8> // error: memory-quota limit of 100
    comptime.yield
  }
  return
}
