// Enums, lists and strings are values, with owners and no collector.
// This list is built at compile time, and folding leaves none of it.
!shape = !data.enum<"Shape", Square(i64), Rectangle(i64, i64)>
!shapes = !data.list<!shape>
!total = !data.struct<"Total", label: !data.string, area: i64>

func.func private @area(%shape: !shape) -> i64 {
  %area = data.match %shape : !shape -> i64
  case Square(%side) {
    %square = arith.muli %side, %side : i64
    data.yield %square : i64
  }
  case Rectangle(%width, %height) {
    %product = arith.muli %width, %height : i64
    data.yield %product : i64
  }
  return %area : i64
}

func.func @main() -> !total {
  %shapes = comptime.eval -> (!own.ref<!shapes>) {
    %three = arith.constant 3 : i64
    %eleven = arith.constant 11 : i64
    %tile = data.variant Square(%three) : !shape
    %plank = data.variant Rectangle(%three, %eleven) : !shape
    %both = data.list(%tile, %plank) : !shapes
    comptime.yield %both : !shapes
  }
  %first = arith.constant 0 : index
  %one = arith.constant 1 : index
  %none = arith.constant 0 : i64
  %count = data.list_length %shapes : !own.ref<!shapes>
  %sum = scf.for %i = %first to %count step %one
      iter_args(%so_far = %none) -> (i64) {
    %shape = data.list_get %shapes[%i] : !own.ref<!shapes>
    %area = func.call @area(%shape) : (!shape) -> i64
    %next = arith.addi %so_far, %area : i64
    scf.yield %next : i64
  }
  %label = data.string "floor"
  %total = data.pack(%label, %sum) : !total
  return %total : !total
}
