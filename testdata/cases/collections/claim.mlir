// What is claimed from a shared reference is a copy.
!list = !data.list<i32>
!rc = !data.rc<!list>

func.func private @grown(%rc: !rc) -> index attributes {no_inline} {
  %one = arith.constant 1 : i32
  %list = data.claim %rc : !rc
  %m = own.borrow_mut %list : !list
  data.list_push %m, %one : !own.mut<!list>
  %n = data.list_length %list : !list
  return %n : index
}

// expect: 1 1
func.func @main() -> (index, index) {
  %list = data.list() : !list
  %rc = data.share %list : !rc
  %shared = call @grown(%rc) : (!rc) -> index
  %last = call @grown(%rc) : (!rc) -> index
  return %shared, %last : index, index
}
