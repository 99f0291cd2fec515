// Data that known code computes becomes a constant without being asked to, and its holder may still change it.
// expect: 4 4 5 16 7
// fold-keeps: data.constant data.list_push
!list = !data.list<i32>

func.func @squares(%n: i32) -> !list {
  %list = data.list() : !list
  %growing = own.borrow_mut %list : !list
  %zero = arith.constant 0 : i32
  cf.br ^next(%zero : i32)
^next(%i: i32):
  %one = arith.constant 1 : i32
  %j = arith.addi %i, %one : i32
  %square = arith.muli %j, %j : i32
  data.list_push %growing, %square : !own.mut<!list>
  %more = arith.cmpi slt, %j, %n : i32
  cf.cond_br %more, ^next(%j : i32), ^done
^done:
  return %list : !list
}

func.func @extended(%x: i32) -> !list {
  %four = arith.constant 4 : i32
  %list = func.call @squares(%four) : (i32) -> !list
  %length = data.list_length %list : !list
  vector.print %length : index
  %growing = own.borrow_mut %list : !list
  data.list_push %growing, %x : !own.mut<!list>
  return %list : !list
}

func.func @main() -> (index, i32, i32) {
  %seven = arith.constant 7 : i32
  %three = arith.constant 3 : index
  %four = arith.constant 4 : index
  %first = func.call @extended(%seven) : (i32) -> !list
  %second = func.call @extended(%seven) : (i32) -> !list
  %length = data.list_length %second : !list
  %square = data.list_get %second[%three] : !list
  %last = data.list_get %first[%four] : !list
  return %length, %square, %last : index, i32, i32
}
