%r = comptime.eval -> (i32) {
  %x = arith.constant 1 : i64
  comptime.yield %x : i64 // error: type-mismatch
}

// -----

func.func @outside() {
  comptime.yield // error: invalid-op belongs directly in comptime.eval
}

// -----

comptime.eval { // error: invalid-op is empty
}

// -----

%r = comptime.eval -> (tuple<i8>) { // error: type-mismatch
  %x = ub.poison : tuple<i8>
  comptime.yield %x : tuple<i8>
}

// -----

comptime.eval attributes {max_steps = -1} { // error: invalid-attribute
  comptime.yield
}

// -----

func.func @unshown(%x: i32) {
  comptime.warning "{} and {}", %x : i32 // error: invalid-op needs one for each value
  return
}
