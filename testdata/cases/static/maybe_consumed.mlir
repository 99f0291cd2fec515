// Known code consumes an owner on one path, and the rest of the function drops it only if it did not.
// expect: 2 0 0 0
!list = !data.list<!data.string>

func.func @make() -> !list {
  %text = data.string "text"
  %list = data.list(%text, %text) : !list
  return %list : !list
}

func.func @count(%list: !list) -> index {
  %n = data.list_length %list : !list
  return %n : index
}

func.func @maybe(%wanted: i1) -> index {
  %zero = arith.constant 0 : index
  %list = func.call @make() : () -> !list
  %n = scf.if %wanted -> index {
    %counted = func.call @count(%list) : (!list) -> index
    scf.yield %counted : index
  } else {
    scf.yield %zero : index
  }
  vector.print %n : index
  vector.print %zero : index
  return %n : index
}

func.func @main() {
  %true = arith.constant true
  %false = arith.constant false
  %a = func.call @maybe(%true) : (i1) -> index
  %b = func.call @maybe(%false) : (i1) -> index
  return
}
