// A failure ends what is still held, latest first, and only within the scopes that it leaves.
// A guard prints its number when it ends as usual, and the negative when it ends by a failure.
!Guard = !data.struct<"Guard", id: i32, destructor @done, failing destructor @failed>

func.func private @done(%id: i32) {
  vector.print %id : i32
  return
}
func.func private @failed(%id: i32) {
  %zero = arith.constant 0 : i32
  %negative = arith.subi %zero, %id : i32
  vector.print %negative : i32
  return
}
func.func private @unless(%fails: i1) -> i1 attributes {assay.fails = #fail.value<true>} { return %fails : i1 }
func.func private @consume(%guard: !Guard, %fails: i1) attributes {assay.fails = #fail.panic<!data.string>} {
  %ok = call @unless(%fails) : (i1) -> i1
  return
}

func.func private @run(%moves: i1, %early: i1, %late: i1) {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  %3 = arith.constant 3 : i32
  %4 = arith.constant 4 : i32
  %5 = arith.constant 5 : i32
  %outer = data.pack(%1) : !Guard
  %lent = data.pack(%2) : !Guard
  fail.try {
    %first = data.pack(%3) : !Guard
    %size = arith.constant 8 : index
    %array = own.alloc %size : !own.array<i32>
    %maybe_moved = data.pack(%4) : !Guard
    scf.if %moves {
      func.call @consume(%maybe_moved, %early) : (!Guard, i1) -> ()
    }
    %last = data.pack(%5) : !Guard
    func.call @consume(%lent, %late) : (!Guard, i1) -> ()
  } catch {
    vector.print str "caught\n"
  }
  vector.print str "|\n"
  return
}

// expect: 2 5 4 3 | 1 4 2 5 3 | 1 -2 -5 -4 -3 caught | 1 4 -2 -5 -3 caught | 1 -4 -3 caught | 2 1
func.func @main() {
  %yes = arith.constant true
  %no = arith.constant false
  call @run(%no, %no, %no) : (i1, i1, i1) -> ()
  call @run(%yes, %no, %no) : (i1, i1, i1) -> ()
  call @run(%no, %no, %yes) : (i1, i1, i1) -> ()
  call @run(%yes, %no, %yes) : (i1, i1, i1) -> ()
  call @run(%yes, %yes, %no) : (i1, i1, i1) -> ()
  return
}
