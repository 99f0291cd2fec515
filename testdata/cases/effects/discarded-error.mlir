// Nothing takes the error, so it is dropped where it is raised.
!loud = !data.struct<"Loud", failing destructor @end>
func.func private @end() {
  vector.print str "end"
  return
}
func.func private @raise() attributes {assay.fails = #fail.panic<!loud>} {
  %loud = data.pack() : !loud
  fail.panic %loud : !loud
  return
}
func.func @quiet() attributes {assay.effects = ["alloc"]} {
  fail.try {
    func.call @raise() : () -> () // error: effect-violation
  } catch {
  }
  return
}
