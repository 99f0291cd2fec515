memref.global "private" constant @key : memref<4xi32>
func.func private @hash(memref<4xi32>) -> i32 attributes {assay.effects = ["read"]}

// This is not the @step of hash.mlir.
func.func private @step(%x: i32) -> i32 {
  %seven = arith.constant 7 : i32
  %turned = bits.rotl %x by %seven : i32
  return %turned : i32
}

func.func @main() -> i32 {
  %hash = comptime.eval -> (i32) {
    %key = memref.get_global @key : memref<4xi32>
    %of_key = func.call @hash(%key) : (memref<4xi32>) -> i32
    comptime.yield %of_key : i32
  }
  %result = call @step(%hash) : (i32) -> i32
  return %result : i32
}
