data.static "private" @limit : i32

func.func @main() -> i32 {
  %n = data.static_get @limit : i32 // fault: unset-variable
  return %n : i32
}
