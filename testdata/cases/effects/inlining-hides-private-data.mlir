// Once @table is inlined, inference cannot tell that only @main writes the map.
// expect: 7
!cell = !data.cell<i8>
!table = !data.map<i32, !cell>
memref.global @seven : memref<i8> = dense<7>
func.func private @table(%n: i8) -> !table attributes {assay.effects = ["alloc"]} {
  %key = arith.constant 1 : i32
  %cell = data.cell %n : !cell
  %table = data.map : !table
  %lent = own.borrow_mut %table : !table
  %old = data.map_insert %lent[%key], %cell : !own.mut<!table>
  return %table : !table
}
func.func @main() -> i8 attributes {assay.effects = ["read", "alloc", "free", "trap"]} {
  %seven = memref.get_global @seven : memref<i8>
  %n = memref.load %seven[] : memref<i8>
  %table = call @table(%n) : (i8) -> !table
  %first = arith.constant 0 : index
  %key, %cell = data.map_at %table[%first] : !table
  %held = data.cell_get %cell : !own.ref<!cell>
  return %held : i8
}
