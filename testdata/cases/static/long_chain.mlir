// A chain of boxes makes no attribute that nests as deeply.
// expect: 1999000
!list = !data.enum<"List", End, Link(i64, !data.box<!data.self<"List">>)>

func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %list = comptime.eval -> (!own.ref<!list>) {
    %one = arith.constant 1 : i64
    %n = arith.constant 2000 : i64
    %end = data.variant End : !list
    %built = scf.for %i = %zero to %n step %one iter_args(%rest = %end) -> !list : i64 {
      %box = data.box %rest : !data.box<!list>
      %link = data.variant Link(%i, %box) : !list
      scf.yield %link : !list
    }
    comptime.yield %built : !list
  }
  cf.br ^next(%list, %zero : !own.ref<!list>, i64)
^next(%at: !own.ref<!list>, %sum: i64):
  %tag = data.tag %at : !own.ref<!list>
  cf.switch %tag : i32, [default: ^link, 0: ^end]
^link:
  %head, %tail = data.payload %at[Link] : !own.ref<!list>
  %x = own.copy %head : !own.ref<i64>
  %more = arith.addi %sum, %x : i64
  %rest = data.deref %tail : !own.ref<!data.box<!list>>
  cf.br ^next(%rest, %more : !own.ref<!list>, i64)
^end:
  return %sum : i64
}
