// flags: --target wasm32-unknown-unknown
func.func @main() {
  %n = arith.constant 2147483648 : index
  %m = memref.alloc(%n) : memref<?xi8> // fault: negative-size
  return
}
