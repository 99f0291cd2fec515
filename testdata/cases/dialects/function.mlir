// expect: 36 12 49 10
irdl.dialect @my {
  irdl.operation @scale attributes {assay.function = @scale} {
    %t = irdl.is i32
    %n = irdl.base "#builtin.integer"
    irdl.attributes {"by" = %n}
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @bump attributes {assay.function = @bump} {
    %m = irdl.is memref<i32>
    %n = irdl.base "#builtin.integer"
    irdl.attributes {"by" = %n}
    irdl.operands(cell: %m)
  }
  irdl.operation @square attributes {assay.semantics = {r = "x * x"}, assay.function = @square} {
    %t = irdl.is i32
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}

func.func private @scale(%x: i32, %by: i32) -> i32 {
  %r = arith.muli %x, %by : i32
  return %r : i32
}

func.func private @bump(%cell: memref<i32>, %by: i32) {
  %old = memref.load %cell[] : memref<i32>
  %new = arith.addi %old, %by : i32
  memref.store %new, %cell[] : memref<i32>
  return
}

func.func private @square(%x: i32) -> i32 {
  %r = "my.square"(%x) : (i32) -> i32
  return %r : i32
}

func.func @of_unknown(%x: i32) -> i32 {
  %y = "my.scale"(%x) {by = 5 : i32} : (i32) -> i32
  %r = "my.square"(%y) : (i32) -> i32
  return %r : i32
}

func.func @main() -> (i32, i32, i32, i32) {
  %two = arith.constant 2 : i32
  %seven = arith.constant 7 : i32
  %cell = memref.alloca() : memref<i32>
  memref.store %two, %cell[] : memref<i32>
  "my.bump"(%cell) {by = 5 : i32} : (memref<i32>) -> ()
  "my.bump"(%cell) {by = 5 : i32} : (memref<i32>) -> ()
  %twelve = memref.load %cell[] : memref<i32>
  %scaled = "my.scale"(%twelve) {by = 3 : i32} : (i32) -> i32
  %squared = "my.square"(%seven) : (i32) -> i32
  %ten = comptime.eval -> i32 {
    %r = "my.scale"(%two) {by = 5 : i32} : (i32) -> i32
    comptime.yield %r : i32
  }
  return %scaled, %twelve, %squared, %ten : i32, i32, i32, i32
}
