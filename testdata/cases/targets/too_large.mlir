// flags: --target wasm32-unknown-unknown --max-memory 100000000000
func.func @main() {
  %m = memref.alloc() : memref<65536x65536xi8> // fault: memory-quota
  return
}
