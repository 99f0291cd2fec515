// fold-keeps: my.f
irdl.dialect @my {
  irdl.operation @f attributes {assay.semantics = {r = "x == 0 ? poison() : x"}} {
    %t = irdl.is i32
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %r = "my.f"(%zero) : (i32) -> i32
  return %r : i32
  // fault: poison
}
