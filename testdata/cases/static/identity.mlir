// Objects that were one stay one, and twins stay two: within a region, and from one region to the next.
// expect: true false true true false
!rc = !data.rc<i32>
!pair = !data.tuple<!rc, !rc>

func.func @main() -> (i1, i1, i1, i1, i1) {
  %n = arith.constant 5 : i32
  %first, %again, %twin, %lone = comptime.eval -> (!rc, !rc, !rc, !rc) {
    %a = data.share %n : !rc
    %b = data.share %n : !rc
    %six = arith.constant 6 : i32
    %c = data.share %six : !rc
    comptime.yield %a, %a, %b, %c : !rc, !rc, !rc, !rc
  }
  %pair, %fresh = comptime.eval -> (!pair, !rc) {
    %both = data.pack(%first, %lone) : !pair
    %six = arith.constant 6 : i32
    %c = data.share %six : !rc
    comptime.yield %both, %c : !pair, !rc
  }
  %left, %right = data.unpack %pair : !pair
  %0 = data.same %first, %again : !rc, !rc
  %1 = data.same %first, %twin : !rc, !rc
  %2 = data.same %first, %left : !rc, !rc
  %3 = data.same %lone, %right : !rc, !rc
  %4 = data.same %lone, %fresh : !rc, !rc
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}
