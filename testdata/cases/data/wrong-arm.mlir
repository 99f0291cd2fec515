func.func @main() -> i32 {
  %none = data.variant None : !data.optional<i32>
  %n = data.payload %none[Some] : !data.optional<i32> // fault: precondition
  return %n : i32
}
