irdl.dialect @Upper // error: invalid-op lower-case
irdl.dialect @"2d" // error: invalid-op leading digit
irdl.operation @stray // error: invalid-op belongs directly in irdl.dialect
// -----
irdl.dialect @d {
  irdl.type @two__gaps // error: invalid-op lower-case
  irdl.type @twice { // error: invalid-op more than one irdl.parameters
    irdl.parameters()
    irdl.parameters()
  }
  irdl.operation @clash { // error: redefinition in both
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(x: %t)
  }
  irdl.operation @lists {
    %t = irdl.any
    irdl.operands(x: %t, x: %t) // error: redefinition twice
    "irdl.results"(%t) <{names = ["r"], variadicity = #irdl<variadicity_array[]>}> : (!irdl.attribute) -> () // error: invalid-op variadicity
    "irdl.attributes"(%t) <{attributeValueNames = []}> : (!irdl.attribute) -> () // error: invalid-op a name for each
    "irdl.regions"(%t) <{names = ["body"]}> : (!irdl.attribute) -> () // error: type-mismatch !irdl.region
  }
  irdl.operation @constraints {
    %a = irdl.base // error: invalid-op exactly one
    %b = irdl.base "builtin.integer" // error: invalid-attribute must start with
    %c = irdl.base @twice // error: invalid-symbol not defined
    %d = irdl.parametric @d::@lists<> // error: invalid-symbol must be an irdl.type
    %e = irdl.any_of() // error: invalid-op at least 1
    %f = irdl.region with size 0 // error: invalid-attribute at least 1
  }
}
