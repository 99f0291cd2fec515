// The lattice and its casts. numeric.go binds the aliases, and repeats what stands between "for" and "end".

dyn.type i1 : !int
dyn.type i64 : !int
dyn.type index : !int
dyn.type !int : f64
dyn.type f64 : !complex
dyn.type !int_range : !real_range
dyn.type !real_range : !matrix

dyn.conversion @numeric.boolean_to_integer
func.func private @numeric.boolean_to_integer(%x: i1) -> !int {
  %n = data.integer_from_int unsigned %x : i1
  return %n : !int
}

// for type in i64, index
dyn.conversion @numeric.${type}_to_integer
func.func private @numeric.${type}_to_integer(%x: $type) -> !int {
  %n = data.integer_from_int %x : $type
  return %n : !int
}
// end

dyn.conversion @numeric.integer_to_real
func.func private @numeric.integer_to_real(%n: !int) -> f64 {
  %x = data.integer_to_float %n : !int
  return %x : f64
}

// These are short cuts past !int.
// for type op in i1 uitofp, i64 sitofp
dyn.conversion @numeric.${type}_to_real
func.func private @numeric.${type}_to_real(%n: $type) -> f64 {
  %x = arith.$op %n : $type to f64
  return %x : f64
}
// end

dyn.conversion @numeric.index_to_real
func.func private @numeric.index_to_real(%n: index) -> f64 {
  %wide = arith.index_cast %n : index to i64
  %x = arith.sitofp %wide : i64 to f64
  return %x : f64
}

dyn.conversion @numeric.real_to_complex
func.func private @numeric.real_to_complex(%x: f64) -> !complex {
  %zero = arith.constant 0.0 : f64
  %z = complex.create %x, %zero : !complex
  return %z : !complex
}

dyn.conversion @numeric.range_to_reals
func.func private @numeric.range_to_reals(%range: !int_range) -> !real_range {
  %base, %limit, %step, %count = data.unpack %range : !int_range
  %from = data.integer_to_float %base : !int
  %to = data.integer_to_float %limit : !int
  %by = data.integer_to_float %step : !int
  %reals = data.pack(%from, %to, %by, %count) : !real_range
  return %reals : !real_range
}

dyn.conversion @numeric.range_to_matrix
func.func private @numeric.range_to_matrix(%range: !real_range) -> !matrix {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %most = arith.constant 0x7FFFFFFF : index
  %count = data.field %range[count] : !real_range
  %fits = arith.cmpi ule, %count, %most : index
  cf.assert %fits, "a matrix has at most 2147483647 elements"
  %elements = data.list() : !reals
  %growing = own.borrow_mut %elements : !reals
  scf.for %i = %zero to %count step %one {
    %x = func.call @numeric.item.real_range(%range, %i) : (!real_range, index) -> f64
    data.list_push %growing, %x : !own.mut<!reals>
  }
  %row = call @numeric.row_of(%elements) : (!reals) -> !matrix
  return %row : !matrix
}
