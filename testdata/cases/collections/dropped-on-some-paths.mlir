// An owner that only some paths consume is dropped on the others, with what was written to it.
// expect: 5 7 8 7 1 8

!note = !data.struct<"Note", number: i32, words: !data.list<!data.string>, destructor @show>

func.func private @show(%number: i32, %words: !data.list<!data.string>) {
  vector.print %number : i32
  return
}

func.func private @run(%early: i1) -> i32 {
  %five = arith.constant 5 : i32
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  %word = data.string_from_int %five : i32
  %words = data.list(%word) : !data.list<!data.string>
  %note = data.pack(%five, %words) : !note
  %first = data.field %note[number] : !note
  scf.if %early {
    own.drop %note : !note
  } else {
    %m = own.borrow_mut %note : !note
    %number = data.field %m[number] : !own.mut<!note>
    %one = arith.constant 1 : i32
    own.assign %one, %number : !own.mut<i32>
  }
  vector.print %seven : i32
  return %eight : i32
}

func.func @main() {
  %yes = arith.constant true
  %no = arith.constant false
  %a = func.call @run(%yes) : (i1) -> i32
  vector.print %a : i32
  %b = func.call @run(%no) : (i1) -> i32
  vector.print %b : i32
  return
}
