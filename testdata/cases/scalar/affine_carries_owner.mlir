// Owners pass through affine loops and choices, and those left behind are dropped.
// expect: 5
!buf = !own.array<i32>
func.func @main() -> index {
  %one = arith.constant 1 : index
  %first = own.alloc %one : !buf
  %spare = own.alloc %one : !buf
  %last = affine.for %i = 1 to 7 iter_args(%held = %first) -> !buf {
    %next = affine.if affine_set<(d0) : (d0 mod 2 - 1 == 0)>(%i) -> !buf {
      %new = own.alloc %i : !buf
      affine.yield %new : !buf
    } else {
      affine.yield %held : !buf
    }
    affine.yield %next : !buf
  }
  %any = affine.parallel () = () to () reduce ("assign") -> index {
    %scratch = own.alloc %one : !buf
    affine.yield %one : index
  }
  affine.if affine_set<()[s0] : (s0 - 2 >= 0)>()[%any] {
    own.drop %spare : !buf
  }
  %r = own.borrow %last : !buf
  %n = own.length %r : !own.ref<!buf>
  return %n : index
}
