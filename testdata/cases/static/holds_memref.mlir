func.func @main() {
  %held = comptime.eval -> (!data.tuple<memref<2xi32>>) { // error: unsupported-op
    %buffer = memref.alloc() : memref<2xi32>
    %made = data.pack(%buffer) : !data.tuple<memref<2xi32>>
    comptime.yield %made : !data.tuple<memref<2xi32>>
  }
  return
}
