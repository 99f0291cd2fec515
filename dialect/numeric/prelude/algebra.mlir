// Arithmetic on matrices. An operation on each element reuses the room of an operand that nothing else holds.

// for name set in add +, sub -, mul .*, divide ./, pow .^, div div, mod mod, rem rem, min min, max max, atan2 atan2, eq ==, ne !=, lt <, le <=, gt >, ge >=
dyn.overload "$set" = @numeric.$name.matrices
func.func private @numeric.$name.matrices(%a: !matrix, %b: !matrix) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  call @numeric.check_alike(%a, %b) : (!matrix, !matrix) -> ()
  %target = own.borrow_mut %a : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %count = data.list_length %elements : !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %x = data.list_get %elements[%i] : !own.mut<!reals>
    %y = func.call @numeric.item.matrix(%b, %i) : (!matrix, index) -> f64
    %z = dyn.call @numeric.$name.real(%x, %y) : (f64, f64) -> f64
    %old = data.list_set %elements[%i], %z : !own.mut<!reals>
  }
  return %a : !matrix
}

dyn.overload "$set" = @numeric.$name.matrix_real
func.func private @numeric.$name.matrix_real(%m: !matrix, %y: f64) -> !matrix {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %count = data.list_length %elements : !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %x = data.list_get %elements[%i] : !own.mut<!reals>
    %z = dyn.call @numeric.$name.real(%x, %y) : (f64, f64) -> f64
    %old = data.list_set %elements[%i], %z : !own.mut<!reals>
  }
  return %m : !matrix
}

dyn.overload "$set" = @numeric.$name.real_matrix
func.func private @numeric.$name.real_matrix(%x: f64, %m: !matrix) -> !matrix {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %count = data.list_length %elements : !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %y = data.list_get %elements[%i] : !own.mut<!reals>
    %z = dyn.call @numeric.$name.real(%x, %y) : (f64, f64) -> f64
    %old = data.list_set %elements[%i], %z : !own.mut<!reals>
  }
  return %m : !matrix
}
// end
dyn.overload "*" = @numeric.mul.matrix_real
dyn.overload "*" = @numeric.mul.real_matrix
dyn.overload "/" = @numeric.divide.matrix_real

// for name in neg, abs, sqrt, exp, exp2, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, floor, ceil, round, trunc
func.func private @numeric.$name.matrix(%m: !matrix) -> !matrix {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %count = data.list_length %elements : !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %x = data.list_get %elements[%i] : !own.mut<!reals>
    %y = func.call @numeric.$name.real(%x) : (f64) -> f64
    %old = data.list_set %elements[%i], %y : !own.mut<!reals>
  }
  return %m : !matrix
}
// end
dyn.overload "-" = @numeric.neg.matrix
// for set in abs, sqrt, exp, exp2, log, log2, log10, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, floor, ceil, round, trunc
dyn.overload "$set" = @numeric.$set.matrix
// end

func.func private @numeric.check_alike(%a: !matrix, %b: !matrix) attributes {assay.fails = #fail.panic<!string>} {
  %first = data.deref %a : !matrix
  %second = data.deref %b : !matrix
  %these = data.field %first[sizes] : !own.ref<!contents>
  %those = data.field %second[sizes] : !own.ref<!contents>
  %alike = data.equal %these, %those : !own.ref<!indices>, !own.ref<!indices>
  scf.if %alike {
  } else {
    func.call @numeric.mismatch(%a, %b) : (!matrix, !matrix) -> ()
  }
  return
}

func.func private @numeric.mismatch(%a: !matrix, %b: !matrix) attributes {no_inline, assay.fails = #fail.panic<!string>} {
  %message = data.string "the sizes do not match: "
  %and = data.string " and "
  %text = own.borrow_mut %message : !string
  call @numeric.append_sizes(%text, %a) : (!own.mut<!string>, !matrix) -> ()
  data.string_append %text, %and : !own.mut<!string>, !string
  call @numeric.append_sizes(%text, %b) : (!own.mut<!string>, !matrix) -> ()
  fail.panic %message : !string
  return
}

func.func private @numeric.append_sizes(%text: !own.mut<!string>, %m: !matrix) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %by = arith.constant 0x78 : i8 // x
  %rank = call @numeric.rank(%m) : (!matrix) -> index
  scf.for %axis = %zero to %rank step %one {
    %later = arith.cmpi ne, %axis, %zero : index
    scf.if %later {
      data.string_push %text, %by : !own.mut<!string>
    }
    %size = func.call @numeric.extent(%m, %axis, %rank) : (!matrix, index, index) -> index
    %digits = data.string_from_int %size : index
    data.string_append %text, %digits : !own.mut<!string>, !string
  }
  return
}

func.func private @numeric.rows_and_columns(%m: !matrix) -> (index, index) attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %rank = call @numeric.rank(%m) : (!matrix) -> index
  %deep = arith.cmpi ne, %rank, %two : index
  scf.if %deep {
    %message = data.string "this needs a matrix of two dimensions"
    fail.panic %message : !string
  }
  %rows = call @numeric.extent(%m, %zero, %one) : (!matrix, index, index) -> index
  %columns = call @numeric.extent(%m, %one, %one) : (!matrix, index, index) -> index
  return %rows, %columns : index, index
}

dyn.overload "*" = @numeric.product
func.func private @numeric.product(%a: !matrix, %b: !matrix) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows, %inner = call @numeric.rows_and_columns(%a) : (!matrix) -> (index, index)
  %depth, %columns = call @numeric.rows_and_columns(%b) : (!matrix) -> (index, index)
  %differs = arith.cmpi ne, %inner, %depth : index
  scf.if %differs {
    func.call @numeric.mismatch(%a, %b) : (!matrix, !matrix) -> ()
  }
  %sizes = data.list(%rows, %columns) : !indices
  %c = call @numeric.blank(%sizes) : (!indices) -> !matrix
  %target = own.borrow_mut %c : !matrix
  %sums = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  scf.for %j = %zero to %columns step %one {
    %b_column = arith.muli %j, %inner : index
    %c_column = arith.muli %j, %rows : index
    scf.for %k = %zero to %inner step %one {
      %kj = arith.addi %b_column, %k : index
      %y = func.call @numeric.item.matrix(%b, %kj) : (!matrix, index) -> f64
      %a_column = arith.muli %k, %rows : index
      scf.for %i = %zero to %rows step %one {
        %ik = arith.addi %a_column, %i : index
        %ij = arith.addi %c_column, %i : index
        %x = func.call @numeric.item.matrix(%a, %ik) : (!matrix, index) -> f64
        %term = arith.mulf %x, %y : f64
        %sum = data.list_get %sums[%ij] : !own.mut<!reals>
        %more = arith.addf %sum, %term : f64
        %old = data.list_set %sums[%ij], %more : !own.mut<!reals>
      }
    }
  }
  return %c : !matrix
}

dyn.overload "^" = @numeric.pow.matrix_integer
func.func private @numeric.pow.matrix_integer(%m: !matrix, %exponent: !int) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %rows, %columns = call @numeric.rows_and_columns(%m) : (!matrix) -> (index, index)
  %oblong = arith.cmpi ne, %rows, %columns : index
  scf.if %oblong {
    %message = data.string "only a square matrix can be raised to a power"
    fail.panic %message : !string
  }
  %unit = dyn.call @numeric.identity(%rows) : (index) -> !matrix
  %result = dyn.call @numeric.power(%m, %exponent, %unit) : (!matrix, !int, !matrix) -> !matrix
  return %result : !matrix
}

dyn.overload "identity" = @numeric.identity
func.func private @numeric.identity(%order: f64) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %unit = arith.constant 1.0 : f64
  %n = call @numeric.size_of(%order) : (f64) -> index
  %sizes = data.list(%n, %n) : !indices
  %m = call @numeric.blank(%sizes) : (!indices) -> !matrix
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %stride = arith.addi %n, %one : index
  scf.for %i = %zero to %n step %one {
    %ii = arith.muli %i, %stride : index
    %old = data.list_set %elements[%ii], %unit : !own.mut<!reals>
  }
  return %m : !matrix
}

dyn.overload "transpose" = @numeric.transpose
func.func private @numeric.transpose(%m: !matrix) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows, %columns = call @numeric.rows_and_columns(%m) : (!matrix) -> (index, index)
  %elements = data.list() : !reals
  %growing = own.borrow_mut %elements : !reals
  scf.for %i = %zero to %rows step %one {
    scf.for %j = %zero to %columns step %one {
      %column = arith.muli %j, %rows : index
      %ij = arith.addi %column, %i : index
      %x = func.call @numeric.item.matrix(%m, %ij) : (!matrix, index) -> f64
      data.list_push %growing, %x : !own.mut<!reals>
    }
  }
  %sizes = data.list(%columns, %rows) : !indices
  %result = call @numeric.make(%sizes, %elements) : (!indices, !reals) -> !matrix
  return %result : !matrix
}

dyn.overload "sum" = @numeric.sum
func.func private @numeric.sum(%m: !matrix) -> f64 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %nought = arith.constant 0.0 : f64
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %total = scf.for %i = %zero to %count step %one iter_args(%sum = %nought) -> f64 {
    %x = func.call @numeric.item.matrix(%m, %i) : (!matrix, index) -> f64
    %more = arith.addf %sum, %x : f64
    scf.yield %more : f64
  }
  return %total : f64
}

dyn.overload "find" = @numeric.find
func.func private @numeric.find(%m: !matrix) -> !matrix {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %found = data.list() : !reals
  %growing = own.borrow_mut %found : !reals
  scf.for %i = %zero to %count step %one {
    %x = func.call @numeric.item.matrix(%m, %i) : (!matrix, index) -> f64
    %holds = func.call @numeric.truth.real(%x) : (f64) -> i1
    scf.if %holds {
      %next = arith.addi %i, %one : index
      %subscript = func.call @numeric.index_to_real(%next) : (index) -> f64
      data.list_push %growing, %subscript : !own.mut<!reals>
    }
  }
  %row = call @numeric.row_of(%found) : (!reals) -> !matrix
  return %row : !matrix
}
