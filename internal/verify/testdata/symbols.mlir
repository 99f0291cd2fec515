func.func private @twice()
func.func private @twice() // error: redefinition @twice
"test.symbol"() {sym_name = "twice"} : () -> () // error: redefinition @twice
module @inner {
  func.func private @twice()
}
// -----
module @odd attributes {sym_visibility = "hidden"} { // error: invalid-symbol "hidden"
}
// -----
func.func @outer() {
  func.func private @inner() // error: invalid-symbol holds no symbols
  builtin.module {
  }
  return
}
// -----
"test.table"() ({
  func.func private @may_be_in_a_table()
}) : () -> ()
// -----
func.func private @outside()
module {
  func.func @tables_are_not_searched_outwards() {
    call @outside() : () -> () // error: undefined-name @outside
    return
  }
}
