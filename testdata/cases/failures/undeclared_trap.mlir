// A failure that nothing catches or declares aborts, which is the effect trap.
func.func private @flush() -> i1 attributes {assay.fails = #fail.false, assay.effects = []}

func.func @f() attributes {assay.effects = []} {
  %ok = call @flush() : () -> i1 // error: effect-violation
  return
}
