// A function that gives a pointer fails by a sentinel.
func.func private @find(%found: i1, %place: !mem.ptr) -> !mem.ptr attributes {assay.fails = #fail.value<#mem.sentinel<0>>} {
  %checked = arith.andi %found, %found {assay.fails = #fail.false} : i1
  return %place : !mem.ptr
}

// expect: found missing
func.func @main() {
  %yes = arith.constant true
  %no = arith.constant false
  %place = mem.slot i32
  fail.try {
    %first = func.call @find(%yes, %place) : (i1, !mem.ptr) -> !mem.ptr
    vector.print str "found\n"
    %second = func.call @find(%no, %place) : (i1, !mem.ptr) -> !mem.ptr
    vector.print str "found\n"
  } catch {
    vector.print str "missing\n"
  }
  return
}
