// A variable drops what it held when it is set again or ends, whether that is known or depends on the path.
!Guard = !data.struct<"Guard", id: i32, destructor @done>

func.func private @done(%id: i32) {
  vector.print %id : i32
  return
}

func.func private @run(%sets: i1, %takes: i1) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  %sometimes = data.var : !data.var<!Guard>
  %always = data.var : !data.var<!Guard>
  %first = data.pack(%1) : !Guard
  data.set %first, %always : !data.var<!Guard>
  scf.if %sets {
    %second = data.pack(%2) : !Guard
    data.set %second, %always : !data.var<!Guard>
    %third = data.pack(%3) : !Guard
    data.set %third, %sometimes : !data.var<!Guard>
    scf.if %takes {
      %taken = data.take %sometimes : !data.var<!Guard>
    }
  }
  vector.print str "|\n"
  return
}

// expect: | 1 1 | 2 3 1 3 | 2
func.func @main() {
  %yes = arith.constant true
  %no = arith.constant false
  call @run(%no, %no) : (i1, i1) -> ()
  call @run(%yes, %no) : (i1, i1) -> ()
  call @run(%yes, %yes) : (i1, i1) -> ()
  return
}
