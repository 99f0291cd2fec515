module {
  func.func @f(%a: index, %s: si8) {
    %0 = index.constant {a} -3
    %1 = index.bool.constant true
    %2 = index.sizeof
    %3 = index.cmp ule(%a, %0) {a}
    %4 = index.casts %s : si8 to index
    %5 = index.castu %a : index to ui128
    %6 = index.floordivs %a, %2
    return
  }
}
