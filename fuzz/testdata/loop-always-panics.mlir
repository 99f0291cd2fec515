// The body is entered once, but no jump leads back to it. The traceback's memory depends on this file's name.
func.func @main() {
  fail.try {
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    scf.for %i = %zero to %one step %one : i32 {
      %why = data.string "at once"
      fail.panic %why : !data.string
    }
  } catch (%error: !data.string) traceback(%frames) {
  }
  return
}
