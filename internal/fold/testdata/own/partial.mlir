// An array that is filled and read with constants goes.
func.func @f() -> i8 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = arith.constant 9 : i8
  %a = own.alloc %c2 : !own.array<i8>
  %m = own.borrow_mut %a : !own.array<i8>
  own.store %v, %m[%c1] : !own.mut<!own.array<i8>>
  %r = own.load %m[%c1] : !own.mut<!own.array<i8>>
  return %r : i8
}
// folds to
func.func @f() -> i8 {
  %r = arith.constant 9 : i8
  return %r : i8
}
// -----
// An inlined callee drops what it is given, where it would have.
func.func private @consume(%a: !own.array<i8>, %x: i8) {
  vector.print %x : i8
  return
}
func.func @f(%a: !own.array<i8>, %c: i1, %x: i8) {
  scf.if %c {
    func.call @consume(%a, %x) : (!own.array<i8>, i8) -> ()
  }
  return
}
// folds to
func.func @f(%a: !own.array<i8>, %c: i1, %x: i8) {
  scf.if %c {
    %_0 = own.move %a : !own.array<i8>
    %_1 = own.move %_0 : !own.array<i8>
    vector.print %x : i8
    own.drop %_1 : !own.array<i8>
  }
  own.drop_if_owned %a : !own.array<i8>
  return
}
