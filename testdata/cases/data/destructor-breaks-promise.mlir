!loud = !data.struct<"Loud", n: i32, destructor @announce>
func.func private @announce(%n: i32) {
  vector.print %n : i32
  return
}
func.func @quiet(%loud: !loud) attributes {assay.effects = []} {
  return // error: effect-violation
}
