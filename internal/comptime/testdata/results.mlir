// Every kind of result, from a region of several blocks. Two equal tables share a global, and a taken name is avoided.
// gives: 7 : i128 2.500000e+00 : f32 dense<7> : tensor<2xi8> dense<7> : tensor<2xi8> 14 : i128
memref.global "private" @__table0 : memref<i1> = dense<false>
func.func private @double(%x: i128) -> i128 {
  %r = arith.addi %x, %x : i128
  return %r : i128
}
func.func @main() -> (i128, f32, memref<?xi8>, memref<*xi8>, i128) {
  %r:5 = comptime.eval -> (i128, f32, memref<?xi8>, memref<*xi8>, (i128) -> i128) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %seven = arith.constant 7 : i8
    %m = memref.alloca(%c2) : memref<?xi8>
    cf.br ^fill(%c0 : index)
  ^fill(%i: index):
    memref.store %seven, %m[%i] : memref<?xi8>
    %next = arith.addi %i, %c1 : index
    %more = arith.cmpi ult, %next, %c2 : index
    cf.cond_br %more, ^fill(%next : index), ^done
  ^done:
    %wide = arith.extui %seven : i8 to i128
    %x = arith.constant 2.5 : f32
    %any = memref.cast %m : memref<?xi8> to memref<*xi8>
    %f = func.constant @double : (i128) -> i128
    comptime.yield %wide, %x, %m, %any, %f : i128, f32, memref<?xi8>, memref<*xi8>, (i128) -> i128
  }
  %twice = func.call_indirect %r#4(%r#0) : (i128) -> i128
  return %r#0, %r#1, %r#2, %r#3, %twice : i128, f32, memref<?xi8>, memref<*xi8>, i128
}

// -----

// Known values: a loop, a call that uses scratch memory, loads from a constant global and a table, and nested regions.
// gives: 30 : i32
memref.global "private" constant @four : memref<i32> = dense<4>
func.func private @through(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %r : i32
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %g = memref.get_global @four : memref<i32>
  %four = memref.load %g[] : memref<i32>
  %six = scf.for %i = %c0 to %four step %c1 iter_args(%sum = %c0) -> i32 : i32 {
    %next = arith.addi %sum, %i : i32
    scf.yield %next : i32
  }
  %same = call @through(%six) : (i32) -> i32
  %table = comptime.eval -> (memref<i32>) {
    %m = memref.alloc() : memref<i32>
    memref.store %same, %m[] : memref<i32>
    comptime.yield %m : memref<i32>
  }
  %back = memref.load %table[] : memref<i32>
  %r = comptime.eval -> (i32) {
    %five = arith.addi %four, %c1 : i32
    %inner = comptime.eval -> (i32) {
      %product = arith.muli %five, %back : i32
      comptime.yield %product : i32
    }
    %positive = arith.cmpi sgt, %inner, %c0 : i32
    comptime.assert %positive, "positive"
    comptime.yield %inner : i32
  }
  %large = arith.cmpi sgt, %r, %six : i32
  comptime.assert %large, "large"
  return %r : i32
}

// -----

// A region may call the function that holds it, as long as control does not come back to the region.
// gives: 1 : i32
func.func private @pick(%base: i1) -> i32 {
  %r = scf.if %base -> i32 {
    %one = arith.constant 1 : i32
    scf.yield %one : i32
  } else {
    %x = comptime.eval -> (i32) {
      %yes = arith.constant true
      %y = func.call @pick(%yes) : (i1) -> i32
      comptime.yield %y : i32
    }
    scf.yield %x : i32
  }
  return %r : i32
}
func.func @main() -> i32 {
  %no = arith.constant false
  %r = call @pick(%no) : (i1) -> i32
  return %r : i32
}

// -----

// What is not reached is not refused, and a warning does nothing at run time.
// gives: 5 : i32
func.func private @noted(%x: i32, %loud: i1) -> i32 {
  comptime.warning "x is {} and loud is {}", %x, %loud : i32, i1 // warning: comptime-warning x is 5 and loud is false
  scf.if %loud {
    vector.print %x : i32
  }
  return %x : i32
}
func.func @main() -> i32 {
  %no = arith.constant false
  %r = comptime.eval -> (i32) {
    %five = arith.constant 5 : i32
    %x = func.call @noted(%five, %no) : (i32, i1) -> i32
    comptime.yield %x : i32
  }
  %s = call @noted(%r, %no) : (i32, i1) -> i32
  return %s : i32
}
