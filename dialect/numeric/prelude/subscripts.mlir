// Reading and assigning one element, with any number of subscripts. A subscript counts from 1, and a position from 0.

func.func private @numeric.is_whole(%x: f64, %least: f64) -> i1 {
  %most = arith.constant 2147483647.0 : f64
  %high = arith.cmpf oge, %x, %least : f64
  %low = arith.cmpf ole, %x, %most : f64
  %inside = arith.andi %high, %low : i1
  cf.cond_br %inside, ^inside, ^done(%inside : i1)
^inside:
  %narrow = arith.fptosi %x : f64 to i32
  %back = arith.sitofp %narrow : i32 to f64
  %whole = arith.cmpf oeq, %back, %x : f64
  cf.br ^done(%whole : i1)
^done(%result: i1):
  return %result : i1
}

func.func private @numeric.position(%subscript: f64) -> index attributes {assay.fails = #fail.panic<!string>} {
  %one = arith.constant 1 : index
  %least = arith.constant 1.0 : f64
  %valid = call @numeric.is_whole(%subscript, %least) : (f64, f64) -> i1
  scf.if %valid {
  } else {
    %message = data.string "a subscript must be a whole number from 1 to 2147483647"
    fail.panic %message : !string
  }
  %narrow = arith.fptosi %subscript : f64 to i32
  %number = arith.index_cast %narrow : i32 to index
  %position = arith.subi %number, %one : index
  return %position : index
}

func.func private @numeric.check_bound(%position: index, %extent: index) attributes {assay.fails = #fail.panic<!string>} {
  %outside = arith.cmpi uge, %position, %extent : index
  scf.if %outside {
    %message = func.call @numeric.out_of_bounds(%position, %extent) : (index, index) -> !string
    fail.panic %message : !string
  }
  return
}

func.func private @numeric.out_of_bounds(%position: index, %extent: index) -> !string attributes {no_inline} {
  %one = arith.constant 1 : index
  %subscript = arith.addi %position, %one : index
  %message = data.string "the subscript "
  %given = data.string_from_int %subscript : index
  %middle = data.string " is past the end, which is "
  %end = data.string_from_int %extent : index
  %text = own.borrow_mut %message : !string
  data.string_append %text, %given : !own.mut<!string>, !string
  data.string_append %text, %middle : !own.mut<!string>, !string
  data.string_append %text, %end : !own.mut<!string>, !string
  return %message : !string
}

// Gives the positions of one subscript among so many, and of the last.
func.func private @numeric.axis(%which: f64, %of: f64) -> (index, index) attributes {assay.fails = #fail.panic<!string>} {
  %axis = call @numeric.position(%which) : (f64) -> index
  %last = call @numeric.position(%of) : (f64) -> index
  %one = arith.constant 1 : index
  %count = arith.addi %last, %one : index
  call @numeric.check_bound(%axis, %count) : (index, index) -> ()
  return %axis, %last : index, index
}

dyn.overload "end" = @numeric.end.matrix
func.func private @numeric.end.matrix(%m: !matrix, %which: f64, %of: f64) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %axis, %last = call @numeric.axis(%which, %of) : (f64, f64) -> (index, index)
  %extent = call @numeric.extent(%m, %axis, %last) : (!matrix, index, index) -> index
  %end = data.integer_from_int %extent : index
  return %end : !int
}

dyn.overload "index" = @numeric.index
func.func private @numeric.index(%m: !matrix, %first: f64, %rest: !dyn.pack<f64>) -> f64 attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = dyn.count %rest : !dyn.pack<f64>
  %row = call @numeric.position(%first) : (f64) -> index
  %rows = call @numeric.extent(%m, %zero, %last) : (!matrix, index, index) -> index
  call @numeric.check_bound(%row, %rows) : (index, index) -> ()
  %found:2 = dyn.each %i, %subscript in %rest : !dyn.pack<f64> iter_args(%offset = %row, %stride = %rows) -> (index, index) {
    %axis = arith.addi %i, %one : index
    %position = func.call @numeric.position(%subscript) : (f64) -> index
    %extent = func.call @numeric.extent(%m, %axis, %last) : (!matrix, index, index) -> index
    func.call @numeric.check_bound(%position, %extent) : (index, index) -> ()
    %skipped = arith.muli %position, %stride : index
    %further = arith.addi %offset, %skipped : index
    %longer = arith.muli %stride, %extent : index
    dyn.yield %further, %longer : index, index
  }
  %x = call @numeric.item.matrix(%m, %found#0) : (!matrix, index) -> f64
  return %x : f64
}

dyn.overload "assign" = @numeric.assign
func.func private @numeric.assign(%m: !matrix, %x: f64, %first: f64, %rest: !dyn.pack<f64>) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %last = dyn.count %rest : !dyn.pack<f64>
  %row = call @numeric.position(%first) : (f64) -> index
  %rows = call @numeric.extent(%m, %zero, %last) : (!matrix, index, index) -> index
  %row_fits = arith.cmpi ult, %row, %rows : index
  %found:3 = dyn.each %i, %subscript in %rest : !dyn.pack<f64> iter_args(%offset = %row, %stride = %rows, %inside = %row_fits) -> (index, index, i1) {
    %axis = arith.addi %i, %one : index
    %position = func.call @numeric.position(%subscript) : (f64) -> index
    %extent = func.call @numeric.extent(%m, %axis, %last) : (!matrix, index, index) -> index
    %fits = arith.cmpi ult, %position, %extent : index
    %all_fit = arith.andi %inside, %fits : i1
    %skipped = arith.muli %position, %stride : index
    %further = arith.addi %offset, %skipped : index
    %longer = arith.muli %stride, %extent : index
    dyn.yield %further, %longer, %all_fit : index, index, i1
  }
  cf.cond_br %found#2, ^store, ^grow
^store:
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  %old = data.list_set %elements[%found#0], %x : !own.mut<!reals>
  return %m : !matrix
^grow:
  %pick = data.list(%row) : !indices
  %picks = data.list(%pick) : !picks
  %growing = own.borrow_mut %picks : !picks
  dyn.each %i, %subscript in %rest : !dyn.pack<f64> {
    %next = func.call @numeric.pick.real(%subscript) : (f64) -> !indices
    data.list_push %growing, %next : !own.mut<!picks>
  }
  %grown = call @numeric.store.real(%m, %x, %picks) : (!matrix, f64, !picks) -> !matrix
  return %grown : !matrix
}
