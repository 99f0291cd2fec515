// Structs and tuples pass through calls, loops, choices and jumps as their scalars.
// expect: 55 10 2.5 7
!point = !data.struct<"Point", x: i32, tiny: i1, weight: f64>
!unit = !data.tuple<>
!state = !data.tuple<!point, !unit, i8>

func.func private @step(%state: !state, %nothing: !unit) -> (!unit, !state) {
  %one = arith.constant 1 : i8
  %point, %unit, %count = data.unpack %state : !state
  %next = arith.addi %count, %one : i8
  %wide = arith.extui %next : i8 to i32
  %x = data.field %point[x] : !point
  %sum = arith.addi %x, %wide : i32
  %moved = data.with %point[x], %sum : !point
  %result = data.pack(%moved, %nothing, %next) : !state
  return %unit, %result : !unit, !state
}

func.func private @pick(%which: i32, %a: !point, %b: !point) -> !point {
  %unit = data.pack() : !unit
  cf.switch %which : i32, [
    default: ^one(%a : !point),
    1: ^two(%unit, %b : !unit, !point),
    2: ^one(%b : !point)
  ]
^one(%p: !point):
  return %p : !point
^two(%u: !unit, %q: !point):
  %tiny = data.field %q[tiny] : !point
  %chosen = arith.select %tiny, %q, %a : !point
  cf.cond_br %tiny, ^one(%chosen : !point), ^two(%u, %a : !unit, !point)
}

func.func @main() -> (i32, i8, f64, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %none = arith.constant 0 : i8
  %true = arith.constant true
  %weight = arith.constant 2.5 : f64
  %unit = data.pack() : !unit
  %origin = data.pack(%zero, %true, %weight) : !point
  %first = data.pack(%origin, %unit, %none) : !state
  %f = func.constant @step : (!state, !unit) -> (!unit, !state)
  %last = scf.for %i = %c0 to %c10 step %c1 iter_args(%state = %first) -> !state {
    %u, %next = func.call_indirect %f(%state, %unit) : (!state, !unit) -> (!unit, !state)
    scf.yield %next : !state
  }
  %point, %u, %count = data.unpack %last : !state
  %x, %tiny, %w = data.unpack %point : !point
  %other = data.with %point[x], %seven : !point
  %picked = func.call @pick(%one, %point, %other) : (i32, !point, !point) -> !point
  %y = data.field %picked[x] : !point
  return %x, %count, %w, %y : i32, i8, f64, i32
}
