data.static "private" @limit : i32

func.func @main() {
  %n = arith.constant 1 : i32
  data.static_set %n, @limit : i32
  data.static_set %n, @limit : i32 // fault: already-set
  return
}
