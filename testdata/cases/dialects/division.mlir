// fold-keeps: my.f
// flags: --allow division-by-zero
irdl.dialect @my {
  irdl.operation @f attributes {assay.semantics = {r = "x < 5 ? 1 / x : 0"}} {
    %t = irdl.is i32
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}

func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %r = "my.f"(%zero) : (i32) -> i32 // fault: division-by-zero
  return %r : i32
}
