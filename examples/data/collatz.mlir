// The longest Collatz chain below a limit, written as a front end for an imperative language
// would: with mutable variables, and a static for its settings. Nobody knows that the inner loop
// ends for every start, so bound the compiled program, which needs about 61,000 units:
//
//   assay build examples/data/collatz.mlir --gas 100000 -o collatz

!Settings = !data.struct<"Settings", title: !data.string, limit: i64>
!number = !data.var<i64>

data.static "private" @settings : !Settings

func.func private @configure(%limit: i64) {
  %title = data.string "longest\n"
  %settings = data.pack(%title, %limit) : !Settings
  data.static_set %settings, @settings : !Settings
  return
}

func.func private @chain_length(%start: i64) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %three = arith.constant 3 : i64
  %n = data.var : !number
  %steps = data.var : !number
  data.set %start, %n : !number
  data.set %zero, %steps : !number
  scf.while : () -> () {
    %now = data.get %n : !number
    %goes_on = arith.cmpi ne, %now, %one : i64
    scf.condition(%goes_on)
  } do {
    %now = data.get %n : !number
    %is_odd = arith.trunci %now : i64 to i1
    scf.if %is_odd {
      %tripled = arith.muli %now, %three : i64
      %next = arith.addi %tripled, %one : i64
      data.set %next, %n : !number
    } else {
      %half = arith.shrui %now, %one : i64
      data.set %half, %n : !number
    }
    %so_far = data.get %steps : !number
    %more = arith.addi %so_far, %one : i64
    data.set %more, %steps : !number
    scf.yield
  }
  %length = data.get %steps : !number
  return %length : i64
}

func.func private @search() -> (i64, i64) {
  %settings = data.static_get @settings : !own.ref<!Settings>
  %title, %stored = data.unpack %settings : !own.ref<!Settings>
  %limit = own.copy %stored : !own.ref<i64>
  data.string_print %title : !own.ref<!data.string>

  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %best = data.var : !number
  %longest = data.var : !number
  data.set %one, %best : !number
  data.set %zero, %longest : !number
  scf.for %start = %one to %limit step %one : i64 {
    %length = func.call @chain_length(%start) : (i64) -> i64
    %record = data.get %longest : !number
    %beats = arith.cmpi ugt, %length, %record : i64
    scf.if %beats {
      data.set %start, %best : !number
      data.set %length, %longest : !number
    }
  }
  %winner = data.get %best : !number
  %length = data.get %longest : !number
  return %winner, %length : i64, i64
}

// expect: longest 871 178
func.func @main() -> (i64, i64) {
  %limit = arith.constant 1000 : i64
  call @configure(%limit) : (i64) -> ()
  %winner, %length = call @search() : () -> (i64, i64)
  return %winner, %length : i64, i64
}
