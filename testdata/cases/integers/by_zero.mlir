func.func @main() -> i64 {
  %large = data.integer "100000000000000000000"
  %zero = data.integer_sub %large, %large : !data.integer, !data.integer
  %rest = data.integer_mod %large, %zero : !data.integer, !data.integer // fault: division-by-zero
  %low = data.integer_wrap %rest : !data.integer
  return %low : i64
}
