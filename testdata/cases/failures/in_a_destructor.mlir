// A destructor fails and catches while another failure is under way, and the error itself has a destructor.
!Noisy = !data.struct<"Noisy", id: i32, destructor @close>

func.func private @close(%id: i32) {
  fail.try {
    fail.panic %id : i32
  } catch (%same: i32) {
    vector.print %same : i32
  }
  return
}

func.func private @raise() attributes {assay.fails = #fail.panic<!Noisy>} {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %held = data.pack(%one) : !Noisy
  %error = data.pack(%two) : !Noisy
  fail.panic %error : !Noisy
  return
}

// expect: 1 took 2 1 2 ignored
func.func @main() {
  fail.try {
    func.call @raise() : () -> ()
  } catch (%error: !Noisy) {
    vector.print str "took\n"
  }
  fail.try {
    func.call @raise() : () -> ()
  } catch {
    vector.print str "ignored\n"
  }
  return
}
