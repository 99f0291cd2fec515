irdl.dialect @d {
  irdl.operation @a attributes {assay.semantic = {}} // error: invalid-attribute no attribute "assay.semantic"
  irdl.operation @b attributes {assay.traits = "commutative"} // error: invalid-attribute must be like
  irdl.operation @c attributes {assay.traits = ["constant-like"]} // error: invalid-attribute not a trait
  irdl.operation @d attributes {assay.traits = ["symbol-table"]} // error: invalid-attribute needs one region
  irdl.operation @e attributes {assay.effects = ["pure"]} // error: invalid-attribute no effect
  irdl.operation @f attributes {assay.effects = [], assay.function = @f} // error: invalid-attribute on that function
  irdl.operation @g attributes {
    assay.format = "$nothing attr-dict", // error: invalid-attribute nothing
    assay.constraints = [
      "op.nam == ''", // error: invalid-attribute nam
      "op.effects == []" // error: invalid-attribute cannot read effects
    ],
    assay.semantics = {
      a = "x + y", // error: invalid-attribute no operand or attribute 'y'
      b = "sin(x)", // error: invalid-attribute no function 'sin'
      c = "shl(x)", // error: invalid-attribute must be 2
      d = "a + x", // error: invalid-attribute is a result
      e = "[x][0]", // error: invalid-attribute no function
      f = "x +", // error: invalid-attribute Syntax
      g = "require(x != 0, '!!', !!x)", // error: invalid-attribute write x != 0
      h = "cel.bind(checked, require(x != 0, 'zero', x), x)" // error: invalid-attribute never used
    }
  } {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(a: %t, b: %t, c: %t, d: %t, e: %t, f: %t, g: %t, h: %t)
  }
  irdl.operation @h attributes {assay.semantics = {}} { // error: invalid-attribute for the result 'r'
    %t = irdl.any
    irdl.results(r: %t)
  }
}
