// The second iteration moves what the first already has.
!buf = !own.array<i32>
func.func @f(%a: !buf) {
  affine.for %i = 0 to 2 {
    %b = own.move %a : !buf // error: use-after-move
  }
  return
}
