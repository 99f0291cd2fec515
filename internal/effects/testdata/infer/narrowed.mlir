// An indirect call runs only the constants that its own function brings to it.
func.func private @quiet(%x: i1) { // effects: none
  return
}
func.func private @checks(%x: i1) { // effects: trap
  cf.assert %x, "false"
  return
}
func.func private @loud(%x: i1) { // effects: io
  vector.print %x : i1
  return
}
func.func @selected(%p: i1) { // effects: trap
  %a = func.constant @quiet : (i1) -> ()
  %b = func.constant @checks : (i1) -> ()
  %f = arith.select %p, %a, %b : (i1) -> ()
  func.call_indirect %f(%p) : (i1) -> ()
  return
}
func.func @carried(%p: i1, %n: index) { // effects: io
  %a = func.constant @quiet : (i1) -> ()
  %b = func.constant @loud : (i1) -> ()
  %last = scf.for %i = %n to %n step %n iter_args(%f = %a) -> ((i1) -> ()) {
    func.call_indirect %f(%p) : (i1) -> ()
    scf.yield %b : (i1) -> ()
  }
  return
}
func.func @given(%p: i1, %g: (i1) -> ()) { // effects: unknown, may-not-return
  %a = func.constant @quiet : (i1) -> ()
  %f = arith.select %p, %a, %g : (i1) -> ()
  func.call_indirect %f(%p) : (i1) -> ()
  return
}
