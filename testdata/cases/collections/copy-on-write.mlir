// A shared array or list is copied when it is first written, and one that is not shared never is.
// expect: 0 9 false 1 2 false 1

!numbers = !own.array<i32>
!array = !data.rc<!numbers>
!list = !data.rc<!data.list<i32>>

func.func private @first(%shared: !array) -> i32 {
  %c0 = arith.constant 0 : index
  %numbers = data.deref %shared : !array
  %first = own.load %numbers[%c0] : !own.ref<!numbers>
  return %first : i32
}

func.func private @pushed(%shared: !list, %n: i32) -> !list {
  %m = own.borrow_mut %shared : !list
  %list = data.unshare %m : !own.mut<!list>
  data.list_push %list, %n : !own.mut<!data.list<i32>>
  return %shared : !list
}

func.func private @length(%shared: !own.ref<!list>) -> index {
  %list = data.deref %shared : !own.ref<!list>
  %length = data.list_length %list : !own.ref<!data.list<i32>>
  return %length : index
}

func.func @main() -> (i32, i32, i1, index, index, i1, index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %nine = arith.constant 9 : i32
  %zeros = own.alloc %c3 : !numbers
  %a = data.share %zeros : !array
  %b = own.copy %a : !array
  %m = own.borrow_mut %b : !array
  %numbers = data.unshare %m : !own.mut<!array>
  own.store %nine, %numbers[%c0] : !own.mut<!numbers>
  %old = func.call @first(%a) : (!array) -> i32
  %new = func.call @first(%b) : (!array) -> i32
  %equal = data.equal %a, %b : !array, !array

  %list = data.list(%nine) : !data.list<i32>
  %short = data.share %list : !list
  %long = func.call @pushed(%short, %nine) : (!list, i32) -> !list
  %s = own.borrow %short : !list
  %l = own.borrow %long : !list
  %one = func.call @length(%s) : (!own.ref<!list>) -> index
  %two = func.call @length(%l) : (!own.ref<!list>) -> index
  %same = data.same %short, %long : !list, !list

  %frozen = data.publish %short : !list
  %thawed = own.copy %frozen : !own.ref<!list>
  %other = func.call @pushed(%thawed, %nine) : (!list, i32) -> !list
  %still = func.call @length(%frozen) : (!own.ref<!list>) -> index
  return %old, %new, %equal, %one, %two, %same, %still : i32, i32, i1, index, index, i1, index
}
