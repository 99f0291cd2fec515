// A range stands for a row of evenly spaced numbers, without storing them.

dyn.overload "range" = @numeric.range.integer
func.func private @numeric.range.integer(%base: !int, %step: !int, %limit: !int) -> !int_range attributes {assay.fails = #fail.panic<!string>} {
  %zero = data.integer "0"
  %one = data.integer "1"
  %moves = call @numeric.truth.integer(%step) : (!int) -> i1
  %length = scf.if %moves -> !int {
    %span = data.integer_sub %limit, %base : !int, !int
    %steps = data.integer_floordiv %span, %step : !int, !int
    %items = data.integer_add %steps, %one : !int, !int
    scf.yield %items : !int
  } else {
    scf.yield %zero : !int
  }
  %wide = data.integer_clamp %length : !int
  %count = call @numeric.range_count(%wide) : (i64) -> index
  %range = data.pack(%base, %limit, %step, %count) : !int_range
  return %range : !int_range
}

// The limit counts as reached if only rounding keeps a step from it, as in 0 : 0.1 : 0.3.
dyn.overload "range" = @numeric.range.real
func.func private @numeric.range.real(%base: f64, %step: f64, %limit: f64) -> !real_range attributes {assay.fails = #fail.panic<!string>} {
  %none = arith.constant -1.0 : f64
  %too_many = arith.constant 0x43D0000000000000 : f64 // 2^62
  %rounding = arith.constant 0x3CD0000000000000 : f64 // 2^-50
  %loosest = arith.constant 0.001 : f64
  %one = arith.constant 1 : i64
  %span = arith.subf %limit, %base : f64
  %finite_span = math.isfinite %span : f64
  %finite_step = math.isfinite %step : f64
  %finite = arith.andi %finite_span, %finite_step : i1
  scf.if %finite {
  } else {
    %message = data.string "a range must be finite"
    fail.panic %message : !string
  }
  %from = math.absf %base : f64
  %to = math.absf %limit : f64
  %stride = math.absf %step : f64
  %scale = arith.maximumf %from, %to : f64
  %error = arith.mulf %scale, %rounding : f64
  %in_steps = arith.divf %error, %stride : f64
  %slack = arith.minimumf %in_steps, %loosest : f64
  %ratio = arith.divf %span, %step : f64
  %generous = arith.addf %ratio, %slack : f64
  %whole = math.floor %generous : f64
  %moves = call @numeric.truth.real(%step) : (f64) -> i1
  %steps = arith.select %moves, %whole, %none : f64
  %some = arith.maximumf %steps, %none : f64
  %bounded = arith.minimumf %some, %too_many : f64
  %last = arith.fptosi %bounded : f64 to i64
  %wide = arith.addi %last, %one : i64
  %count = call @numeric.range_count(%wide) : (i64) -> index
  %range = data.pack(%base, %limit, %step, %count) : !real_range
  return %range : !real_range
}

func.func private @numeric.range_count(%length: i64) -> index attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : i64
  %most = arith.constant 0x20000000000000 : i64 // 2^53
  %wanted = arith.maxsi %length, %zero : i64
  %allowed = arith.minsi %wanted, %most : i64
  %count = arith.index_cast %allowed : i64 to index
  %kept = arith.index_cast %count : index to i64
  %lost = arith.cmpi ne, %kept, %wanted : i64
  scf.if %lost {
    %message = data.string "a range has too many elements"
    fail.panic %message : !string
  }
  return %count : index
}

dyn.overload "item" = @numeric.item.int_range
func.func private @numeric.item.int_range(%range: !int_range, %position: index) -> !int {
  %base, %limit, %step, %count = data.unpack %range : !int_range
  %inside = arith.cmpi ult, %position, %count : index
  cf.assert %inside, "a position is past the end of a range"
  %steps = data.integer_from_int %position : index
  %distance = data.integer_mul %steps, %step : !int, !int
  %item = data.integer_add %base, %distance : !int, !int
  return %item : !int
}

dyn.overload "item" = @numeric.item.real_range
func.func private @numeric.item.real_range(%range: !real_range, %position: index) -> f64 {
  %zero = arith.constant 0.0 : f64
  %base, %limit, %step, %count = data.unpack %range : !real_range
  %inside = arith.cmpi ult, %position, %count : index
  cf.assert %inside, "a position is past the end of a range"
  %steps = call @numeric.index_to_real(%position) : (index) -> f64
  %distance = arith.mulf %steps, %step : f64
  %x = arith.addf %base, %distance : f64
  %rises = arith.cmpf ogt, %step, %zero : f64
  %above = arith.cmpf ogt, %x, %limit : f64
  %beyond = arith.cmpi eq, %rises, %above : i1
  %item = arith.select %beyond, %limit, %x : f64
  return %item : f64
}

// for range element in int_range !int, real_range f64
dyn.overload "range" = @numeric.by_one.$range
func.func private @numeric.by_one.$range(%base: $element, %limit: $element) -> !$range attributes {assay.fails = #fail.panic<!string>} {
  %one = arith.constant 1 : i64
  %step = dyn.cast %one : i64 to $element
  %range = dyn.call "range"(%base, %step, %limit) : ($element, $element, $element) -> !$range
  return %range : !$range
}

dyn.overload "count" = @numeric.count.$range
func.func private @numeric.count.$range(%range: !$range) -> index {
  %count = data.field %range[count] : !$range
  return %count : index
}

dyn.overload "index" = @numeric.index.$range
func.func private @numeric.index.$range(%range: !$range, %subscript: f64) -> $element attributes {assay.fails = #fail.panic<!string>} {
  %count = data.field %range[count] : !$range
  %position = call @numeric.position(%subscript) : (f64) -> index
  call @numeric.check_bound(%position, %count) : (index, index) -> ()
  %item = call @numeric.item.$range(%range, %position) : (!$range, index) -> $element
  return %item : $element
}

dyn.overload "end" = @numeric.end.$range
func.func private @numeric.end.$range(%range: !$range, %which: f64, %of: f64) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %one = arith.constant 1 : index
  %count = data.field %range[count] : !$range
  %axis, %last = call @numeric.axis(%which, %of) : (f64, f64) -> (index, index)
  %along = arith.minui %last, %one : index
  %is_long = arith.cmpi eq, %axis, %along : index
  %extent = arith.select %is_long, %count, %one : index
  %end = data.integer_from_int %extent : index
  return %end : !int
}
// end
