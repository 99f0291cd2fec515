// Arithmetic that is declared to fail has the effects of its clean-up.
!loud = !data.struct<"Loud", failing destructor @end>
func.func private @end() {
  vector.print str "end"
  return
}
func.func @quiet(%x: i32) attributes {assay.effects = [], assay.fails = #fail.always} {
  %loud = data.pack() : !loud
  %sum = arith.addi %x, %x {assay.fails = #fail.value<0 : i32>} : i32 // error: effect-violation
  return
}
