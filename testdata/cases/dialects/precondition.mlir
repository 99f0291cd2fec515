// fold-keeps: my.f
// flags: --allow precondition
irdl.dialect @my {
  irdl.operation @f attributes {assay.semantics = {r = "x > 5 ? require(false, 'never', 0) : require(x != 0, 'x must not be zero', clz(x))"}} {
    %t = irdl.is i32
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %r = "my.f"(%zero) : (i32) -> i32 // fault: precondition
  return %r : i32
}
