// fold-removes: my.flip my.unused
// fold-keeps: my.poke my.unknown
irdl.dialect @my {
  irdl.operation @flip attributes {assay.traits = ["involution"], assay.effects = []} {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @unused attributes {assay.effects = []} {
    %t = irdl.any
    irdl.results(r: %t)
  }
  irdl.operation @poke attributes {assay.effects = ["write"]}
  irdl.operation @unknown
}

func.func @f(%x: i32) -> i32 {
  %once = "my.flip"(%x) : (i32) -> i32
  %twice = "my.flip"(%once) : (i32) -> i32
  %unused = "my.unused"() : () -> i32
  "my.poke"() : () -> ()
  "my.unknown"() : () -> ()
  return %twice : i32
}
