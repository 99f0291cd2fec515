irdl.dialect @bits {
  irdl.operation @rotl attributes {
    assay.format = "$x `by` $amount attr-dict `:` type($x)",
    assay.semantics = {result = "rotl(x, amount)"}
  } {
    %integer = irdl.base "!builtin.integer"
    irdl.operands(x: %integer, amount: %integer)
    irdl.results(result: %integer)
  }
}
