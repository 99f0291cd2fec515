irdl.dialect @d {
  irdl.operation @a {
    %t = irdl.base @d::@missing // error: invalid-symbol not defined
  }
}
"d.a"() : () -> ()
