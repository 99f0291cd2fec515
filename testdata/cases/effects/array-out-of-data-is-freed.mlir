// The array is dropped without an op that says so.
!holder = !data.tuple<!own.array<i8>>
func.func @discard(%holder: !holder) attributes {assay.effects = ["read"]} {
  %array = data.unpack %holder : !holder
  return // error: effect-violation
}
