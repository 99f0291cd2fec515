// An append to a shared string leaves the other owner's alone.
// expect: 12 5 111 true -1 1 0 true

func.func @main() -> (index, index, i8, i1, i32, i32, i32, i1) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = arith.constant -2048 : i16
  %bang = arith.constant 0x21 : i8
  %hel = data.string "hel"
  %lo = data.string "lo"
  %hello = data.string_concat %hel, %lo : !data.string, !data.string
  %longer = own.copy %hello : !data.string
  %digits = data.string_from_int %n : i16
  %m = own.borrow_mut %longer : !data.string
  data.string_append %m, %digits : !own.mut<!data.string>, !data.string
  data.string_push %m, %bang : !own.mut<!data.string>
  data.string_push %m, %bang : !own.mut<!data.string>
  %grown = data.string_length %longer : !data.string
  %kept = data.string_length %hello : !data.string
  %o = data.string_byte %hello[%c4] : !data.string
  %whole = data.string "hello-2048!!"
  %equal = data.equal %longer, %whole : !data.string, !data.string

  %prefix = data.string_compare %hello, %longer : !data.string, !data.string
  %high = data.string "\FF"
  %unsigned = data.string_compare %high, %hello : !data.string, !data.string
  %middle = data.string_slice %hello[%c1 to %c4] : !data.string
  %ell = data.string "ell"
  %tied = data.string_compare %middle, %ell : !data.string, !data.string

  %wrapped = data.string_from_int unsigned %n : i16
  %spelled = data.string "63488"
  %same = data.equal %wrapped, %spelled : !data.string, !data.string
  return %grown, %kept, %o, %equal, %prefix, %unsigned, %tied, %same : index, index, i8, i1, i32, i32, i32, i1
}
