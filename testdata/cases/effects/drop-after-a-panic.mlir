// Code after a panic has its effects like any other, and so have the drops that are written there.
!loud = !data.struct<"Loud", destructor @end>
func.func private @end() {
  vector.print str "end"
  return
}
func.func @quiet(%error: i32) attributes {assay.effects = [], assay.fails = #fail.panic<i32>} {
  fail.panic %error : i32
  %loud = data.pack() : !loud
  return // error: effect-violation
}
