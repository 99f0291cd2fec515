module {
  dyn.type f64 : !dyn.abstract<"Number">
  dyn.type i64 : f64
  dyn.conversion @widen
  dyn.overload "sum" = @sum
  func.func private @widen(i64) -> f64
  func.func private @sum(%first: !dyn.param<"T", f64>, %rest: !dyn.pack<!dyn.param<"E">>) -> !dyn.join<!dyn.param<"T", f64>, f64> {
    %n = dyn.count %rest : !dyn.pack<!dyn.param<"E">>
    %start = dyn.cast %first : !dyn.param<"T", f64> to f64
    %all = dyn.each %i, %x in %rest : !dyn.pack<!dyn.param<"E">> iter_args(%sum = %start) -> (f64) {
      %real = dyn.cast %x : !dyn.param<"E"> to f64
      %more = arith.addf %sum, %real : f64
      dyn.yield %more : f64
    }
    dyn.each %j, %y in %rest : !dyn.pack<!dyn.param<"E">> {
    }
    %total = dyn.cast %all : f64 to !dyn.join<!dyn.param<"T", f64>, f64>
    return %total : !dyn.join<!dyn.param<"T", f64>, f64>
  }
  func.func @use(%x: i64) {
    %box = dyn.box %x : i64
    %is = dyn.is %box : i64
    %name = dyn.type_name %box
    %back = dyn.unbox %box : i64
    %a = dyn.call "sum"(%box, %x) : (!dyn.any, i64) -> !dyn.any
    %b = dyn.call @sum(%x) : (i64) -> f64
    %seven = data.constant([["i64", 7 : i64]]) : !own.ref<!data.rc<!data.enum<"dyn.any", i64(i64)>>>
    %static = dyn.adopt %seven [i64] : !own.ref<!data.rc<!data.enum<"dyn.any", i64(i64)>>> to !own.ref<!dyn.any>
    return
  }
}
