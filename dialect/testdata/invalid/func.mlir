func.func @public_declaration() // error: invalid-symbol has no body
func.func private @argument_attribute(i32 {plain}) // error: invalid-attribute on argument 0
func.func private @result_attribute() -> (i32, i32 {plain}) // error: invalid-attribute on result 1
func.func private @attribute_count(i32) attributes {arg_attrs = [{}, {}]} // error: invalid-attribute has length 2
func.func @entry_block(i32) { // error: type-mismatch takes (i64), but its signature takes (i32)
^entry(%a: i64):
  return
}
func.func @results() -> i32 {
  return // error: type-mismatch gives nothing, but @results returns (i32)
}
// -----
func.func private @callee(i32) -> i32
module @not_a_function {
}
func.func @calls(%a: i32, %f: f32, %g: (i32) -> i32) {
  call @missing() : () -> () // error: undefined-name no function @missing
  call @not_a_function() : () -> () // error: invalid-symbol is a builtin.module
  call @callee(%f) : (f32) -> i32 // error: type-mismatch passes (f32)
  call @callee(%a) : (i32) -> f32 // error: type-mismatch expects (f32)
  constant @missing : () -> () // error: undefined-name
  constant @callee : () -> () // error: type-mismatch has type (i32) -> i32
  "func.call_indirect"(%g, %f) : ((i32) -> i32, f32) -> i32 // error: type-mismatch argument types
  "func.call_indirect"(%g, %a) : ((i32) -> i32, i32) -> () // error: type-mismatch result types
  "test.region"() ({
    func.call @callee(%a) : (i32) -> i32 // error: invalid-symbol unregistered op
  }) : () -> ()
  return
}
// -----
func.func @empty_body() {} // error: syntax body is empty
// -----
func.func private @renamed() attributes {sym_name = "other"} // error: syntax "sym_name"
