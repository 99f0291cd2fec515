irdl.dialect @d {
  irdl.type @box {
    %t = irdl.any
    irdl.parameters(of: %t)
  }
  irdl.operation @make {
    %t = irdl.is tuple<!d.box< tensor<4 x f32> >, !d.box<0x10>>
    irdl.results(r: %t)
  }
}

"d.make"() : () -> tuple<!d.box<tensor<4xf32>>, !d.box<16 : i64>>
"d.make"() : () -> tuple<!d.box<tensor<4xf32>>, !d.box<17>> // error: type-mismatch must be
