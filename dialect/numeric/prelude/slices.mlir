// Reading and assigning many elements. Each subscript picks a list of positions along its axis.

dyn.overload "pick" = @numeric.pick.real
func.func private @numeric.pick.real(%subscript: f64) -> !indices attributes {assay.fails = #fail.panic<!string>} {
  %position = call @numeric.position(%subscript) : (f64) -> index
  %pick = data.list(%position) : !indices
  return %pick : !indices
}

dyn.overload "pick" = @numeric.pick.matrix
func.func private @numeric.pick.matrix(%subscripts: !matrix) -> !indices attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = call @numeric.count.matrix(%subscripts) : (!matrix) -> index
  %pick = data.list() : !indices
  %growing = own.borrow_mut %pick : !indices
  scf.for %i = %zero to %count step %one {
    %subscript = func.call @numeric.item.matrix(%subscripts, %i) : (!matrix, index) -> f64
    %position = func.call @numeric.position(%subscript) : (f64) -> index
    data.list_push %growing, %position : !own.mut<!indices>
  }
  return %pick : !indices
}

dyn.overload "index" = @numeric.slice
func.func private @numeric.slice(%m: !matrix, %first: !dyn.any, %rest: !dyn.pack<!dyn.any>) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %pick = dyn.call "pick"(%first) : (!dyn.any) -> !indices
  %picks = data.list(%pick) : !picks
  %growing = own.borrow_mut %picks : !picks
  dyn.each %i, %subscript in %rest : !dyn.pack<!dyn.any> {
    %next = dyn.call "pick"(%subscript) : (!dyn.any) -> !indices
    data.list_push %growing, %next : !own.mut<!picks>
  }
  %slice = call @numeric.gather(%m, %picks) : (!matrix, !picks) -> !matrix
  return %slice : !matrix
}

// for name type in real f64, matrix !matrix
dyn.overload "assign" = @numeric.assign_slice.$name
func.func private @numeric.assign_slice.$name(%m: !matrix, %value: $type, %first: !dyn.any, %rest: !dyn.pack<!dyn.any>) -> !matrix
    attributes {assay.fails = #fail.panic<!string>} {
  %pick = dyn.call "pick"(%first) : (!dyn.any) -> !indices
  %picks = data.list(%pick) : !picks
  %growing = own.borrow_mut %picks : !picks
  dyn.each %i, %subscript in %rest : !dyn.pack<!dyn.any> {
    %next = dyn.call "pick"(%subscript) : (!dyn.any) -> !indices
    data.list_push %growing, %next : !own.mut<!picks>
  }
  %changed = call @numeric.store.$name(%m, %value, %picks) : (!matrix, $type, !picks) -> !matrix
  return %changed : !matrix
}
// end

func.func private @numeric.lengths(%picks: !own.ref<!picks>) -> !indices {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %count = data.list_length %picks : !own.ref<!picks>
  %lengths = data.list() : !indices
  %growing = own.borrow_mut %lengths : !indices
  scf.for %axis = %zero to %count step %one {
    %pick = data.list_at %picks[%axis] : !own.ref<!picks>
    %length = data.list_length %pick : !own.ref<!indices>
    data.list_push %growing, %length : !own.mut<!indices>
  }
  return %lengths : !indices
}

// Lists where the picked elements are stored.
func.func private @numeric.offsets(%m: !matrix, %picks: !own.ref<!picks>) -> !indices attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %lengths = call @numeric.lengths(%picks) : (!own.ref<!picks>) -> !indices
  %lent = own.borrow %lengths : !indices
  %bounded = call @numeric.volume(%lent) : (!own.ref<!indices>) -> index
  %count = data.list_length %picks : !own.ref<!picks>
  %last = arith.subi %count, %one : index
  %origin = data.list(%zero) : !indices
  %all:2 = scf.for %axis = %zero to %count step %one iter_args(%inner = %origin, %stride = %one) -> (!indices, index) {
    %pick = data.list_at %picks[%axis] : !own.ref<!picks>
    %length = data.list_length %pick : !own.ref<!indices>
    %each = data.list_length %inner : !indices
    %extent = func.call @numeric.extent(%m, %axis, %last) : (!matrix, index, index) -> index
    %outer = data.list() : !indices
    %growing = own.borrow_mut %outer : !indices
    scf.for %j = %zero to %length step %one {
      %position = data.list_get %pick[%j] : !own.ref<!indices>
      func.call @numeric.check_bound(%position, %extent) : (index, index) -> ()
      %skipped = arith.muli %position, %stride : index
      scf.for %i = %zero to %each step %one {
        %near = data.list_get %inner[%i] : !indices
        %offset = arith.addi %near, %skipped : index
        data.list_push %growing, %offset : !own.mut<!indices>
      }
    }
    %longer = arith.muli %stride, %extent : index
    scf.yield %outer, %longer : !indices, index
  }
  return %all#0 : !indices
}

// Gives the sizes of a column if %m is one, and otherwise of a row.
func.func private @numeric.vector_sizes(%m: !matrix, %length: index) -> !indices {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rows = call @numeric.extent(%m, %zero, %one) : (!matrix, index, index) -> index
  %columns = call @numeric.extent(%m, %one, %one) : (!matrix, index, index) -> index
  %tall = arith.cmpi ne, %rows, %one : index
  %thin = arith.cmpi eq, %columns, %one : index
  %is_column = arith.andi %tall, %thin : i1
  %height = arith.select %is_column, %length, %one : index
  %width = arith.select %is_column, %one, %length : index
  %sizes = data.list(%height, %width) : !indices
  return %sizes : !indices
}

func.func private @numeric.gather(%m: !matrix, %picks: !picks) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %lent = own.borrow %picks : !picks
  %offsets = call @numeric.offsets(%m, %lent) : (!matrix, !own.ref<!picks>) -> !indices
  %count = data.list_length %offsets : !indices
  %elements = data.list() : !reals
  %growing = own.borrow_mut %elements : !reals
  scf.for %i = %zero to %count step %one {
    %offset = data.list_get %offsets[%i] : !indices
    %x = func.call @numeric.item.matrix(%m, %offset) : (!matrix, index) -> f64
    data.list_push %growing, %x : !own.mut<!reals>
  }
  %subscripts = data.list_length %picks : !picks
  %linear = arith.cmpi eq, %subscripts, %one : index
  %sizes = scf.if %linear -> !indices {
    %vector = func.call @numeric.vector_sizes(%m, %count) : (!matrix, index) -> !indices
    scf.yield %vector : !indices
  } else {
    %lengths = func.call @numeric.lengths(%lent) : (!own.ref<!picks>) -> !indices
    scf.yield %lengths : !indices
  }
  %slice = call @numeric.make(%sizes, %elements) : (!indices, !reals) -> !matrix
  return %slice : !matrix
}

func.func private @numeric.store.real(%m: !matrix, %x: f64, %picks: !picks) -> !matrix attributes {no_inline, assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %lent = own.borrow %picks : !picks
  %roomy = call @numeric.fit(%m, %lent) : (!matrix, !own.ref<!picks>) -> !matrix
  %offsets = call @numeric.offsets(%roomy, %lent) : (!matrix, !own.ref<!picks>) -> !indices
  %count = data.list_length %offsets : !indices
  %target = own.borrow_mut %roomy : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %offset = data.list_get %offsets[%i] : !indices
    %old = data.list_set %elements[%offset], %x : !own.mut<!reals>
  }
  return %roomy : !matrix
}

func.func private @numeric.store.matrix(%m: !matrix, %values: !matrix, %picks: !picks) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %lent = own.borrow %picks : !picks
  %roomy = call @numeric.fit(%m, %lent) : (!matrix, !own.ref<!picks>) -> !matrix
  %changed = call @numeric.scatter(%roomy, %values, %lent) : (!matrix, !matrix, !own.ref<!picks>) -> !matrix
  return %changed : !matrix
}

func.func private @numeric.scatter(%m: !matrix, %values: !matrix, %picks: !own.ref<!picks>) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %offsets = call @numeric.offsets(%m, %picks) : (!matrix, !own.ref<!picks>) -> !indices
  %count = data.list_length %offsets : !indices
  %given = call @numeric.count.matrix(%values) : (!matrix) -> index
  %differs = arith.cmpi ne, %count, %given : index
  scf.if %differs {
    %message = data.string "an assignment needs as many values as it has places"
    fail.panic %message : !string
  }
  %target = own.borrow_mut %m : !matrix
  %elements = call @numeric.writable(%target) : (!own.mut<!matrix>) -> !own.mut<!reals>
  scf.for %i = %zero to %count step %one {
    %offset = data.list_get %offsets[%i] : !indices
    %x = func.call @numeric.item.matrix(%values, %i) : (!matrix, index) -> f64
    %old = data.list_set %elements[%offset], %x : !own.mut<!reals>
  }
  return %m : !matrix
}

// Grows a matrix, with zeros, until it has all that is picked. One that cannot is left for the check of bounds.
func.func private @numeric.fit(%m: !matrix, %picks: !own.ref<!picks>) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %false = arith.constant false
  %count = data.list_length %picks : !own.ref<!picks>
  %last = arith.subi %count, %one : index
  %sizes = data.list() : !indices
  %growing = own.borrow_mut %sizes : !indices
  %too_small = scf.for %axis = %zero to %count step %one iter_args(%short = %false) -> i1 {
    %pick = data.list_at %picks[%axis] : !own.ref<!picks>
    %length = data.list_length %pick : !own.ref<!indices>
    %extent = func.call @numeric.extent(%m, %axis, %last) : (!matrix, index, index) -> index
    %size = scf.for %i = %zero to %length step %one iter_args(%least = %extent) -> index {
      %position = data.list_get %pick[%i] : !own.ref<!indices>
      %needed = arith.addi %position, %one : index
      %larger = arith.maxui %least, %needed : index
      scf.yield %larger : index
    }
    data.list_push %growing, %size : !own.mut<!indices>
    %grows = arith.cmpi ne, %size, %extent : index
    %any = arith.ori %short, %grows : i1
    scf.yield %any : i1
  }
  cf.cond_br %too_small, ^grow, ^done(%m : !matrix)
^grow:
  %rank = call @numeric.rank(%m) : (!matrix) -> index
  %each_axis = arith.cmpi uge, %count, %rank : index
  cf.cond_br %each_axis, ^enlarge, ^fewer
^enlarge:
  %enlarged = call @numeric.enlarge(%m, %sizes) : (!matrix, !indices) -> !matrix
  cf.br ^done(%enlarged : !matrix)
^fewer:
  %linear = arith.cmpi eq, %count, %one : index
  cf.cond_br %linear, ^lengthen, ^done(%m : !matrix)
^lengthen:
  %wanted = data.list_get %sizes[%zero] : !indices
  %lengthened = call @numeric.lengthen(%m, %wanted) : (!matrix, index) -> !matrix
  cf.br ^done(%lengthened : !matrix)
^done(%result: !matrix):
  return %result : !matrix
}

// Grows a row, a column or an empty matrix in place, so that appending takes constant time.
func.func private @numeric.lengthen(%m: !matrix, %length: index) -> !matrix {
  %zero = arith.constant 0 : index
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %as_vector = call @numeric.vector_sizes(%m, %count) : (!matrix, index) -> !indices
  %longer = call @numeric.vector_sizes(%m, %length) : (!matrix, index) -> !indices
  %target = own.borrow_mut %m : !matrix
  %contents = data.unshare %target : !own.mut<!matrix>
  %sizes, %elements = data.unpack %contents : !own.mut<!contents>
  %is_vector = data.equal %sizes, %as_vector : !own.mut<!indices>, !indices
  %is_empty = arith.cmpi eq, %count, %zero : index
  %can_grow = arith.ori %is_vector, %is_empty : i1
  scf.if %can_grow {
    own.assign %longer, %sizes : !own.mut<!indices>
    func.call @numeric.pad(%elements, %length) : (!own.mut<!reals>, index) -> ()
  }
  return %m : !matrix
}

func.func private @numeric.enlarge(%m: !matrix, %sizes: !indices) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %rank = data.list_length %sizes : !indices
  %larger = call @numeric.blank(%sizes) : (!indices) -> !matrix
  %picks = data.list() : !picks
  %all = own.borrow_mut %picks : !picks
  scf.for %axis = %zero to %rank step %one {
    %extent = func.call @numeric.extent(%m, %axis, %rank) : (!matrix, index, index) -> index
    %pick = data.list() : !indices
    %growing = own.borrow_mut %pick : !indices
    scf.for %position = %zero to %extent step %one {
      data.list_push %growing, %position : !own.mut<!indices>
    }
    data.list_push %all, %pick : !own.mut<!picks>
  }
  %lent = own.borrow %picks : !picks
  %filled = call @numeric.scatter(%larger, %m, %lent) : (!matrix, !matrix, !own.ref<!picks>) -> !matrix
  return %filled : !matrix
}
