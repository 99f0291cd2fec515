func.func @main() {
  %pair = comptime.eval -> (!data.tuple<i32, i32>) { // error: poison
    %one = arith.constant 1 : i32
    %poison = ub.poison : i32
    %made = data.pack(%one, %poison) : !data.tuple<i32, i32>
    comptime.yield %made : !data.tuple<i32, i32>
  }
  return
}
