// fold-removes: my.flip my.unused
// fold-keeps: my.poke my.unknown func.call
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
  irdl.operation @leave attributes {assay.traits = ["terminator"], assay.effects = []}
}

func.func @f(%x: i32) -> i32 {
  %once = "my.flip"(%x) : (i32) -> i32
  %twice = "my.flip"(%once) : (i32) -> i32
  %unused = "my.unused"() : () -> i32
  "my.poke"() : () -> ()
  "my.unknown"() : () -> ()
  call @leaves() : () -> ()
  return %twice : i32
}

// Inlined, this would end @f.
func.func private @leaves() {
  "my.poke"() : () -> ()
  "my.leave"() : () -> ()
}
