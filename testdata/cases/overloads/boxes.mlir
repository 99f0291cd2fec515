// A box keeps its value, and what shares the box does not see a change to what came out.
!list = !data.list<i32>
!pair = !data.struct<"Pair", first: !dyn.any, second: !dyn.any>

func.func private @push(%box: !dyn.any, %x: i32) -> !dyn.any {
  %list = dyn.unbox %box : !list
  %m = own.borrow_mut %list : !list
  data.list_push %m, %x : !own.mut<!list>
  %r = dyn.box %list : !list
  return %r : !dyn.any
}

func.func private @size(%box: !dyn.any) -> index {
  %isPair = dyn.is %box : !pair
  cf.cond_br %isPair, ^pair, ^other
^pair:
  %pair = dyn.unbox %box : !pair
  %a, %b = data.unpack %pair : !pair
  %m = call @size(%a) : (!dyn.any) -> index
  %n = call @size(%b) : (!dyn.any) -> index
  %sum = arith.addi %m, %n : index
  return %sum : index
^other:
  %isList = dyn.is %box : !list
  %size = scf.if %isList -> index {
    %list = dyn.unbox %box : !list
    %length = data.list_length %list : !list
    scf.yield %length : index
  } else {
    %hundred = arith.constant 100 : index
    scf.yield %hundred : index
  }
  return %size : index
}

// expect: Pair 1 3 104 false 7
func.func @main() -> (index, index, index, i1, i32) {
  %seven = arith.constant 7 : i32
  %list = data.list(%seven) : !list
  %short = dyn.box %list : !list
  %longer = call @push(%short, %seven) : (!dyn.any, i32) -> !dyn.any
  %long = call @push(%longer, %seven) : (!dyn.any, i32) -> !dyn.any
  %number = dyn.box %seven : i32
  %inner = data.pack(%short, %number) : !pair
  %first = dyn.box %inner : !pair
  %outer = data.pack(%first, %long) : !pair
  %tree = dyn.box %outer : !pair
  %name = dyn.type_name %tree
  %line = data.string "\n"
  data.string_print %name : !data.string
  data.string_print %line : !data.string
  %a = call @size(%short) : (!dyn.any) -> index
  %b = call @size(%long) : (!dyn.any) -> index
  %c = call @size(%tree) : (!dyn.any) -> index
  %never = dyn.is %number : f32
  %back = dyn.unbox %number : i32
  return %a, %b, %c, %never, %back : index, index, index, i1, i32
}
