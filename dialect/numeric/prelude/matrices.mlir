// A matrix has two or more sizes, with no 1 at the end beyond the second, and its reals with the first subscript
// moving fastest. It is counted, and changed in place unless it is shared.

func.func private @numeric.make(%sizes: !indices, %elements: !reals) -> !matrix {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %trimmed = own.borrow_mut %sizes : !indices
  cf.br ^trim
^trim:
  %rank = data.list_length %trimmed : !own.mut<!indices>
  %last = arith.subi %rank, %one : index
  %size = data.list_get %trimmed[%last] : !own.mut<!indices>
  %spare = arith.cmpi ugt, %rank, %two : index
  %flat = arith.cmpi eq, %size, %one : index
  %needless = arith.andi %spare, %flat : i1
  cf.cond_br %needless, ^pop, ^done
^pop:
  %gone = data.list_pop %trimmed : !own.mut<!indices>
  cf.br ^trim
^done:
  %contents = data.pack(%sizes, %elements) : !contents
  %m = data.share %contents : !matrix
  return %m : !matrix
}

func.func private @numeric.row_of(%elements: !reals) -> !matrix {
  %one = arith.constant 1 : index
  %count = data.list_length %elements : !reals
  %sizes = data.list(%one, %count) : !indices
  %m = call @numeric.make(%sizes, %elements) : (!indices, !reals) -> !matrix
  return %m : !matrix
}

// Multiplies sizes. Those that are not zero are held to the limit too, so no product of some of them overflows.
func.func private @numeric.volume(%sizes: !own.ref<!indices>) -> index attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %most = arith.constant 0x7FFFFFFF : index
  %rank = data.list_length %sizes : !own.ref<!indices>
  %volume, %spare = scf.for %i = %zero to %rank step %one iter_args(%product = %one, %room = %most) -> (index, index) {
    %size = data.list_get %sizes[%i] : !own.ref<!indices>
    %more = arith.muli %product, %size : index
    %share = arith.maxui %size, %one : index
    %less = arith.divui %room, %share : index
    scf.yield %more, %less : index, index
  }
  %too_large = arith.cmpi eq, %spare, %zero : index
  scf.if %too_large {
    %message = data.string "a matrix has at most 2147483647 elements"
    fail.panic %message : !string
  }
  return %volume : index
}

func.func private @numeric.pad(%elements: !own.mut<!reals>, %count: index) {
  %one = arith.constant 1 : index
  %nought = arith.constant 0.0 : f64
  %length = data.list_length %elements : !own.mut<!reals>
  scf.for %i = %length to %count step %one {
    data.list_push %elements, %nought : !own.mut<!reals>
  }
  return
}

func.func private @numeric.blank(%sizes: !indices) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %lent = own.borrow %sizes : !indices
  %count = call @numeric.volume(%lent) : (!own.ref<!indices>) -> index
  %elements = data.list() : !reals
  %growing = own.borrow_mut %elements : !reals
  call @numeric.pad(%growing, %count) : (!own.mut<!reals>, index) -> ()
  %m = call @numeric.make(%sizes, %elements) : (!indices, !reals) -> !matrix
  return %m : !matrix
}

func.func private @numeric.size_of(%x: f64) -> index attributes {assay.fails = #fail.panic<!string>} {
  %least = arith.constant 0.0 : f64
  %valid = call @numeric.is_whole(%x, %least) : (f64, f64) -> i1
  scf.if %valid {
  } else {
    %message = data.string "a size must be a whole number from 0 to 2147483647"
    fail.panic %message : !string
  }
  %narrow = arith.fptosi %x : f64 to i32
  %size = arith.index_cast %narrow : i32 to index
  return %size : index
}

func.func private @numeric.two_sizes(%rows: f64, %columns: f64) -> !indices attributes {assay.fails = #fail.panic<!string>} {
  %height = call @numeric.size_of(%rows) : (f64) -> index
  %width = call @numeric.size_of(%columns) : (f64) -> index
  %sizes = data.list(%height, %width) : !indices
  return %sizes : !indices
}

dyn.overload "zeros" = @numeric.zeros
func.func private @numeric.zeros(%rows: f64, %columns: f64, %more: !dyn.pack<f64>) -> !matrix attributes {assay.fails = #fail.panic<!string>} {
  %sizes = call @numeric.two_sizes(%rows, %columns) : (f64, f64) -> !indices
  %growing = own.borrow_mut %sizes : !indices
  dyn.each %i, %x in %more : !dyn.pack<f64> {
    %size = func.call @numeric.size_of(%x) : (f64) -> index
    data.list_push %growing, %size : !own.mut<!indices>
  }
  %m = call @numeric.blank(%sizes) : (!indices) -> !matrix
  return %m : !matrix
}

dyn.overload "reshape" = @numeric.reshape
func.func private @numeric.reshape(%m: !matrix, %rows: f64, %columns: f64, %more: !dyn.pack<f64>) -> !matrix
    attributes {assay.fails = #fail.panic<!string>} {
  %sizes = call @numeric.two_sizes(%rows, %columns) : (f64, f64) -> !indices
  %growing = own.borrow_mut %sizes : !indices
  dyn.each %i, %x in %more : !dyn.pack<f64> {
    %size = func.call @numeric.size_of(%x) : (f64) -> index
    data.list_push %growing, %size : !own.mut<!indices>
  }
  %lent = own.borrow %sizes : !indices
  %wanted = call @numeric.volume(%lent) : (!own.ref<!indices>) -> index
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %differs = arith.cmpi ne, %wanted, %count : index
  scf.if %differs {
    %message = data.string "a reshape must keep the number of elements"
    fail.panic %message : !string
  }
  %contents = data.deref %m : !matrix
  %elements = data.field %contents[elements] : !own.ref<!contents>
  %copy = own.copy %elements : !own.ref<!reals>
  %result = call @numeric.make(%sizes, %copy) : (!indices, !reals) -> !matrix
  return %result : !matrix
}

dyn.overload "row" = @numeric.row
func.func private @numeric.row(%values: !dyn.pack<f64>) -> !matrix {
  %elements = data.list() : !reals
  %growing = own.borrow_mut %elements : !reals
  dyn.each %i, %x in %values : !dyn.pack<f64> {
    data.list_push %growing, %x : !own.mut<!reals>
  }
  %m = call @numeric.row_of(%elements) : (!reals) -> !matrix
  return %m : !matrix
}

dyn.overload "count" = @numeric.count.matrix
func.func private @numeric.count.matrix(%m: !matrix) -> index {
  %contents = data.deref %m : !matrix
  %elements = data.field %contents[elements] : !own.ref<!contents>
  %count = data.list_length %elements : !own.ref<!reals>
  return %count : index
}

dyn.overload "item" = @numeric.item.matrix
func.func private @numeric.item.matrix(%m: !matrix, %position: index) -> f64 {
  %contents = data.deref %m : !matrix
  %elements = data.field %contents[elements] : !own.ref<!contents>
  %x = data.list_get %elements[%position] : !own.ref<!reals>
  return %x : f64
}

func.func private @numeric.writable(%m: !own.mut<!matrix>) -> !own.mut<!reals> {
  %contents = data.unshare %m : !own.mut<!matrix>
  %elements = data.field %contents[elements] : !own.mut<!contents>
  return %elements : !own.mut<!reals>
}

func.func private @numeric.rank(%m: !matrix) -> index {
  %contents = data.deref %m : !matrix
  %sizes = data.field %contents[sizes] : !own.ref<!contents>
  %rank = data.list_length %sizes : !own.ref<!indices>
  return %rank : index
}

// Gives the size along an axis. The last axis that is subscripted takes in those after it.
func.func private @numeric.extent(%m: !matrix, %axis: index, %last: index) -> index {
  %one = arith.constant 1 : index
  %contents = data.deref %m : !matrix
  %sizes = data.field %contents[sizes] : !own.ref<!contents>
  %rank = data.list_length %sizes : !own.ref<!indices>
  %stored = arith.cmpi ult, %axis, %rank : index
  cf.cond_br %stored, ^stored, ^done(%one : index)
^stored:
  %size = data.list_get %sizes[%axis] : !own.ref<!indices>
  %next = arith.addi %axis, %one : index
  %is_last = arith.cmpi eq, %axis, %last : index
  %has_more = arith.cmpi ult, %next, %rank : index
  %takes_in = arith.andi %is_last, %has_more : i1
  cf.cond_br %takes_in, ^rest, ^done(%size : index)
^rest:
  %product = call @numeric.sizes_from(%sizes, %axis) : (!own.ref<!indices>, index) -> index
  cf.br ^done(%product : index)
^done(%extent: index):
  return %extent : index
}

// In line, this loop would make every subscript too large to inline.
func.func private @numeric.sizes_from(%sizes: !own.ref<!indices>, %axis: index) -> index attributes {no_inline} {
  %one = arith.constant 1 : index
  %rank = data.list_length %sizes : !own.ref<!indices>
  %all = scf.for %i = %axis to %rank step %one iter_args(%product = %one) -> index {
    %size = data.list_get %sizes[%i] : !own.ref<!indices>
    %more = arith.muli %product, %size : index
    scf.yield %more : index
  }
  return %all : index
}

dyn.overload "size" = @numeric.size
func.func private @numeric.size(%m: !dyn.param<"T", !matrix>, %which: f64) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %one = arith.constant 1.0 : f64
  %beyond = arith.addf %which, %one : f64
  %size = dyn.call "end"(%m, %which, %beyond) : (!dyn.param<"T", !matrix>, f64, f64) -> !int
  return %size : !int
}

dyn.overload "length" = @numeric.length
func.func private @numeric.length(%x: !dyn.param<"T">) -> !int attributes {assay.fails = #fail.panic<!string>} {
  %count = dyn.call "count"(%x) : (!dyn.param<"T">) -> index
  %length = data.integer_from_int %count : index
  return %length : !int
}
