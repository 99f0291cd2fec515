func.func @no_terminator() {
  %a = arith.constant 1 : i32 // error: terminator not a terminator
}
// -----
func.func @early_terminator() {
  return // error: terminator more ops follow
  vector.print str "late"
}
// -----
func.func @early_jump() {
  "test.jump"()[^next] : () -> () // error: terminator more ops follow
  return
^next:
  return
}
// -----
func.func @empty_block() { // error: terminator empty block
  return
^empty:
}
// -----
func.func @jump_to_entry() { // error: terminator entry block
^entry:
  cf.br ^entry
}
// -----
func.func @successor_types(%a: i32, %c: i1) {
  cf.cond_br %c, ^next(%c : i1), ^next(%a : i32) // error: type-mismatch passes (i32) to successor 1, which takes (i1)
^next(%b: i1):
  cf.br ^next // error: type-mismatch passes nothing
}
// -----
func.func @unregistered_ops_may_end_a_block_and_pass_anything(%a: i32) {
  "test.jump"(%a)[^next] : (i32) -> ()
^next(%b: f32):
  "test.end"() : () -> ()
}
// -----
"test.region"() ({
  cf.br ^next
^next:
  %a = arith.constant 1 : i32 // error: terminator not a terminator
}) : () -> ()
// -----
"builtin.module"() ({ // error: invalid-op several blocks
^a:
^b:
}) : () -> ()
// -----
func.func @invalid_last_op(%c: i1) {
  scf.if %c {
    func.call @missing() : () -> () // error: undefined-name
  }
}
