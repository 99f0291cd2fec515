include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"

def Toy : Dialect { let name = "toy"; }
def Cell : TypeDef<Toy, "Cell"> { let mnemonic = "cell"; }
def Mode : AttrDef<Toy, "Mode"> { let mnemonic = "mode"; }
def Pack : Op<Toy, "cell.pack"> {
  let arguments = (ins I32:$firstWord, AnyTensor:$rest, I64Attr:$count, StrAttr:$label, F32Attr:$scale, Mode:$mode);
  let results = (outs Cell:$cell);
}
def Guard : Op<Toy, "guard"> { let regions = (region MaxSizedRegion<1>:$body); }
