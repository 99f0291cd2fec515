irdl.dialect @d {
  irdl.operation @less attributes {assay.semantics = {r = "x < 200 ? 1 : 0"}} {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @clamp attributes {assay.semantics = {r = "cel.bind(top, x == 0 ? 1 : k, min(x, top))"}} {
    %t = irdl.any
    irdl.attributes {"k" = %t}
    %u = irdl.any
    irdl.operands(x: %u)
    irdl.results(r: %u)
  }
  irdl.operation @bits attributes {assay.semantics = {r = "ult(x, 200) ? and(x, 255) / -128 : 200"}} {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @scale attributes {assay.semantics = {r = "x * 100000"}} {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
}

func.func @f(%byte: i8, %wider: i9, %half: f16, %single: f32) {
  "d.less"(%byte) : (i8) -> i8 // error: type-mismatch 200, which does not fit in i8 as signed
  "d.less"(%wider) : (i9) -> i9
  "d.clamp"(%byte) {k = 128} : (i8) -> i8 // error: type-mismatch 128, which does not fit in i8 as signed
  "d.clamp"(%byte) {k = 127} : (i8) -> i8
  "d.bits"(%byte) : (i8) -> i8
  "d.scale"(%half) : (f16) -> f16 // error: type-mismatch does not fit in f16
  "d.scale"(%single) : (f32) -> f32
  "d.bits"(%byte) {assay.function = @f} : (i8) -> i8 // error: invalid-attribute no attribute "assay.function"
  return
}
