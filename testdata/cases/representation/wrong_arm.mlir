// Taking a nullable enum apart as its full arm is a fault, and no null pointer.
!nullable = !data.optional<!data.box<i32>>
func.func @main() -> i32 {
  %none = data.variant None : !nullable
  %box = data.payload %none[Some] : !nullable // fault: precondition
  %r = data.unbox %box : !data.box<i32>
  return %r : i32
}
