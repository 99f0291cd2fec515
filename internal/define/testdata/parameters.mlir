func.func private @early(!d.box<i32>, !d.box<f32>) // error: syntax parameter 't' of !d.box is f32, but must be i32
func.func private @bare(!d.box) // error: syntax lacks

irdl.dialect @d {
  irdl.type @box {
    %t = irdl.is i32
    irdl.parameters(t: %t)
  }
}
