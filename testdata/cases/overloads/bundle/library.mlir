!T = !dyn.param<"T">
dyn.type i32 : !dyn.abstract<"number">

dyn.overload "size" = @size
func.func private @size(%x: !dyn.abstract<"number">) -> index {
  %one = arith.constant 1 : index
  return %one : index
}

func.func @measure(%x: !T) -> index {
  %size = dyn.call "size"(%x) : (!T) -> index
  return %size : index
}
