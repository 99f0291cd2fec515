mem.global constant @elsewhere

func.func @main() -> i32 {
  %p = mem.address_of @elsewhere
  %x = mem.load %p : i32 // fault: needs-runtime-value
  return %x : i32
}
