// A call has the effects of its second check too.
func.func private @occurred() -> i1 attributes {assay.effects = ["io"]}
func.func private @number() -> i32 attributes {assay.fails = #fail.ambiguous<-1 : i32, @occurred>, assay.effects = []}

func.func @f() -> i32 attributes {assay.fails = #fail.value<0 : i32>, assay.effects = []} {
  %n = call @number() : () -> i32 // error: effect-violation
  return %n : i32
}
