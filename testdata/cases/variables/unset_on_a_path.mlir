func.func @f(%c: i1, %n: i32) -> i32 {
  %v = data.var : !data.var<i32>
  scf.if %c {
    data.set %n, %v : !data.var<i32>
  }
  %got = data.get %v : !data.var<i32> // error: unset-variable
  return %got : i32
}
