module {
  func.func @undefined() -> i32 attributes {my.value = #ub.poison} {
    %number = ub.poison : i32
    %lanes = ub.poison {my.note} : vector<4xf32>
    ub.unreachable {my.note}
  }
}
