dyn.type i32 : !dyn.abstract<"number">
func.func private @measure(!dyn.param<"T">) -> index

dyn.overload "size" = @size
func.func private @size(%text: !data.string) -> index {
  %length = data.string_length %text : !data.string
  return %length : index
}

func.func @main() -> (index, i32, index) {
  %text = data.string "ab"
  %n = arith.constant 14 : i32
  %box = dyn.box %n : i32
  %a = dyn.call @measure(%text) : (!data.string) -> index
  %b = dyn.cast %box : !dyn.any to i32
  %c = dyn.call @measure(%box) : (!dyn.any) -> index
  return %a, %b, %c : index, i32, index
}
