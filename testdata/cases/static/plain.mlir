// Data that is only bits needs no memory, and lookups in it fold away.
// expect: 7 2.5 1 9 42
// fold-removes: comptime.eval data.constant func.call_indirect
!shape = !data.enum<"Shape", Dot, Disc(f32), Frame(i8, i64)>
!entry = !data.struct<"Entry", id: i32, shape: !shape, unit: !data.tuple<>, action: (i32) -> i32>

func.func private @double(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}

func.func @main() -> (i32, f32, i8, i64, i32) {
  %entry, %frame, %n = comptime.eval -> (!entry, !own.ref<!shape>, i32) {
    %id = arith.constant 7 : i32
    %radius = arith.constant 2.5 : f32
    %disc = data.variant Disc(%radius) : !shape
    %unit = data.pack() : !data.tuple<>
    %action = func.constant @double : (i32) -> i32
    %entry = data.pack(%id, %disc, %unit, %action) : !entry
    %width = arith.constant 1 : i8
    %height = arith.constant 9 : i64
    %frame = data.variant Frame(%width, %height) : !shape
    %n = arith.constant 21 : i32
    comptime.yield %entry, %frame, %n : !entry, !shape, i32
  }
  %id, %shape, %unit, %action = data.unpack %entry : !entry
  %radius = data.payload %shape[Disc] : !shape
  %copy = own.copy %frame : !own.ref<!shape>
  %width, %height = data.payload %copy[Frame] : !shape
  %answer = func.call_indirect %action(%n) : (i32) -> i32
  return %id, %radius, %width, %height, %answer : i32, f32, i8, i64, i32
}
