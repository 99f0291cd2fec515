// args: -9223372036854775808 -1
func.func @main(%a: index, %b: index) -> index {
  %r = index.ceildivs %a, %b // fault: overflow
  return %r : index
}
// -----
// args: -9223372036854775808 -1
func.func @main(%a: index, %b: index) -> index {
  %r = index.floordivs %a, %b // fault: overflow
  return %r : index
}
// -----
// args: 0 0
func.func @main(%a: index, %b: index) -> index {
  %r = index.ceildivu %a, %b // fault: division-by-zero
  return %r : index
}
// -----
// args: 1 0
func.func @main(%a: index, %b: index) -> index {
  %r = index.remu %a, %b // fault: division-by-zero
  return %r : index
}
// -----
// args: 1
func.func @main(%a: index) {
  %width = index.sizeof
  %r = index.shl %a, %width
  vector.print %r : index // fault: poison
  return
}
// -----
// args: 5
// expect: 12 : index, true, 64 : index
// fuel: 12 steps, 0 branches, 0 iterations
// fold-removes: index.mul index.ceildivs index.cmp index.maxs index.sizeof arith.addi
// fold-keeps: index.add
func.func @main(%a: index) -> (index, i1, index) {
  %one = index.constant 1
  %three = index.constant 3
  %four = index.constant 4
  %b = index.mul %one, %a
  %c = index.ceildivs %b, %one
  %d = index.maxs %c, %a
  %e = index.add %d, %three
  %f = index.add %e, %four
  %same = index.cmp sle(%a, %a)
  %width = index.sizeof
  %unused = index.bool.constant false
  return %f, %same, %width : index, i1, index
}
