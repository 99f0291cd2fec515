// A ring of two cells becomes static data that leads back to itself.
// expect: 1 2 true
!node = !data.struct<"Node", id: i32, next: !data.optional<!data.cell<!data.self<"Node">>>>
!cell = !data.cell<!node>
!next = !data.optional<!cell>

func.func private @link(%id: i32, %to: !cell) -> !node {
  %next = data.variant Some(%to) : !next
  %node = data.pack(%id, %next) : !node
  return %node : !node
}

func.func private @step(%cell: !cell) -> (i32, !cell) {
  %node = data.cell_get %cell : !cell
  %id, %next = data.unpack %node : !node
  %to = data.payload %next[Some] : !next
  return %id, %to : i32, !cell
}

func.func @main() -> (i32, i32, i1) {
  %ring = comptime.eval -> (!cell) {
    %one = arith.constant 1 : i32
    %two = arith.constant 2 : i32
    %none = data.variant None : !next
    %open = data.pack(%one, %none) : !node
    %first = data.cell %open : !cell
    %back = func.call @link(%two, %first) : (i32, !cell) -> !node
    %second = data.cell %back : !cell
    %closed = func.call @link(%one, %second) : (i32, !cell) -> !node
    %old = data.cell_set %first, %closed : !cell
    comptime.yield %first : !cell
  }
  %a, %second = func.call @step(%ring) : (!cell) -> (i32, !cell)
  %b, %third = func.call @step(%second) : (!cell) -> (i32, !cell)
  %round = data.same %ring, %third : !cell, !cell
  return %a, %b, %round : i32, i32, i1
}
