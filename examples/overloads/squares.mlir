// One call squares each value in a list of mixed types, so it dispatches at run time. Those that
// have no square fail, and the handler goes on with the next.
//
// expect: true => 1 4294967296 => 18446744073709551616 1.5 => 2.25 1+2i => -3+4i [1 1; 1 0] => [2 1; 1 1] 1:1:3 has none text has none
!any = !dyn.any

numeric.prelude

func.func private @samples() -> !data.list<!any> {
  %true = arith.constant true
  %word = arith.constant 4294967296 : i64
  %real = arith.constant 1.5 : f64
  %complex = complex.constant [1.0, 2.0] : complex<f64>
  %text = data.string "text"
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %row = dyn.call "row"(%one, %one, %one, %zero) : (i64, i64, i64, i64) -> !any
  %a = dyn.box %true : i1
  %b = dyn.box %word : i64
  %c = dyn.box %real : f64
  %d = dyn.box %complex : complex<f64>
  %e = dyn.call "reshape"(%row, %two, %two) : (!any, i64, i64) -> !any
  %f = dyn.call "range"(%one, %three) : (i64, i64) -> !any
  %g = dyn.box %text : !data.string
  %samples = data.list(%a, %b, %c, %d, %e, %f, %g) : !data.list<!any>
  return %samples : !data.list<!any>
}

func.func @main() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %samples = call @samples() : () -> !data.list<!any>
  %count = data.list_length %samples : !data.list<!any>
  scf.for %i = %zero to %count step %one {
    %x = data.list_get %samples[%i] : !data.list<!any>
    fail.try {
      %square = dyn.call "*"(%x, %x) : (!any, !any) -> !any
      %arrow = data.string "=>"
      dyn.call "print"(%x, %arrow, %square) : (!any, !data.string, !any) -> ()
    } catch {
      %none = data.string "has none"
      dyn.call "print"(%x, %none) : (!any, !data.string) -> ()
    }
  }
  return
}
