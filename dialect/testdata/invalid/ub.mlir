%0 = ub.poison <1> : i32 // error: invalid-attribute #ub.poison
// -----
func.func @f() {
  ub.unreachable // error: terminator more ops follow
  return
}
// -----
func.func @f(%c: i1) {
  scf.if %c { // error: terminator must end in scf.yield
    ub.unreachable
  }
  return
}
