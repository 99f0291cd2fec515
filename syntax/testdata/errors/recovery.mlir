module {
  func.func @first() {
    %a = arith.constant 300 : i8 // error: invalid-attribute does not fit
    return %a, %b : i8, i8
  }
  func.func @fine() attributes {a.text = "}"} {
    return
  }
  func.func private @second(i1 i1) // error: syntax expected ',' or ')'
  func.func @third() {
    "a.use"(%x) : (i1) -> () // error: undefined-name %x
    "a.use"(%x, %y) : (i1, i1) -> () // error: undefined-name %y
    cf.br ^nowhere // error: undefined-name ^nowhere
  }
}
// -----
func.func @brace_lost(%c: i1) {
  scf.if %c // error: syntax expected '{'
    "a.op"() : () -> ()
  }
  return
}
func.func @not_reached(oops)
// -----
func.func @skips_no_alias(oops) // error: syntax expected a type
!t = tuple<>
func.func private @f(!t)
// -----
func.func @loop_header_lost() {
    "a.use"(%i) : (index) -> ()
  }
  return // error: unknown-op "return"
}
