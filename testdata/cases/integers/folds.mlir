// fold-removes: data.integer_mul data.integer_mod data.integer_shl data.integer_from_int data.integer_compare data.integer
// expect: 976371285 1 1.26765e+30
!int = !data.integer

func.func @main() -> (i64, i32, f64) {
  %places = arith.constant 50 : index
  %word = arith.constant 1000000007 : i32
  %one = data.integer "1"
  %root = data.integer_shl %one, %places : !int
  %power = data.integer_mul %root, %root : !int, !int
  %prime = data.integer_from_int %word : i32
  %rest = data.integer_mod %power, %prime : !int, !int
  %low = data.integer_wrap %rest : !int
  %order = data.integer_compare %power, %root : !int, !int
  %near = data.integer_to_float %power : !int
  return %low, %order, %near : i64, i32, f64
}
