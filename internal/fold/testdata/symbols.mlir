// A symbol goes if it is named only by itself, by others that go, or by dead code.
memref.global "private" @table : memref<i8>
memref.global @exported : memref<i8>
func.func private @ping() {
  func.call @pong() : () -> ()
  return
}
func.func private @pong() {
  func.call @ping() : () -> ()
  return
}
func.func private @late()
func.func private @early() attributes {no_inline} {
  func.call @late() : () -> ()
  return
}
func.func @main() {
  %no = arith.constant false
  %unused = memref.get_global @table : memref<i8>
  scf.if %no {
    func.call @ping() : () -> ()
  }
  func.call @early() : () -> ()
  return
}
// folds to
memref.global @exported : memref<i8>
func.func private @late()
func.func private @early() attributes {no_inline} {
  func.call @late() : () -> ()
  return
}
func.func @main() {
  func.call @early() : () -> ()
  return
}
// -----
// A reference counts wherever it is.
module attributes {my.entry = @a} {
  func.func private @a()
  func.func private @b()
  func.func private @c()
  func.func private @d()
  func.func private @"e e"()
  func.func private @f()
  func.func nested @g()
  module @inner attributes {sym_visibility = "private"} {
    func.func private @h()
  }
  func.func nested @main(!other.type<@c>, tensor<1xi8, [@f]>) attributes {my.list = [{key = @b}], my.text = #other.attr<@d, @"e e">}
  "other.op"() <{callee = @inner::@h}> : () -> ()
}
// -----
// An escape hides which symbol is meant.
func.func private @a()
"other.op"() {text = #other.attr<@"\61">} : () -> ()
// -----
module @inner {
  func.func private @unused()
}
// folds to
module @inner {
}
