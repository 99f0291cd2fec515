irdl.dialect @port {
  irdl.operation @read attributes {assay.effects = ["io"]} {
    %t = irdl.is i32
    irdl.results(r: %t)
  }
}

func.func @quiet() -> i32 attributes {assay.effects = []} {
  %r = "port.read"() : () -> i32
  return %r : i32
}
// error: effect-violation
