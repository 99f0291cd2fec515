// "write" shows a value, and "print" a line of them.

dyn.overload "print" = @numeric.print
func.func private @numeric.print(%values: !dyn.pack<!dyn.any>) attributes {assay.fails = #fail.panic<!string>} {
  %zero = arith.constant 0 : index
  dyn.each %i, %x in %values : !dyn.pack<!dyn.any> {
    %later = arith.cmpi ne, %i, %zero : index
    scf.if %later {
      vector.print str " "
    }
    dyn.call "write"(%x) : (!dyn.any) -> ()
  }
  vector.print str "\n"
  return
}

dyn.overload "write" = @numeric.write.string
func.func private @numeric.write.string(%text: !string) {
  data.string_print %text : !string
  return
}

dyn.overload "write" = @numeric.write.boolean
func.func private @numeric.write.boolean(%x: i1) {
  scf.if %x {
    vector.print str "true"
  } else {
    vector.print str "false"
  }
  return
}

dyn.overload "write" = @numeric.write.integer
func.func private @numeric.write.integer(%n: !int) {
  %digits = data.integer_to_string %n : !int
  data.string_print %digits : !string
  return
}

// The sign of a NaN differs between machines, so it is not shown.
dyn.overload "write" = @numeric.write.real
func.func private @numeric.write.real(%x: f64) {
  %is_nan = math.isnan %x : f64
  scf.if %is_nan {
    vector.print str "nan"
  } else {
    vector.print %x : f64 punctuation <no_punctuation>
  }
  return
}

dyn.overload "write" = @numeric.write.complex
func.func private @numeric.write.complex(%z: !complex) {
  %zero = arith.constant 0.0 : f64
  %re = complex.re %z : !complex
  %im = complex.im %z : !complex
  call @numeric.write.real(%re) : (f64) -> ()
  %negative = arith.cmpf olt, %im, %zero : f64
  scf.if %negative {
    vector.print str "-"
  } else {
    vector.print str "+"
  }
  %size = math.absf %im : f64
  call @numeric.write.real(%size) : (f64) -> ()
  vector.print str "i"
  return
}

// for range element name in int_range !int integer, real_range f64 real
dyn.overload "write" = @numeric.write.$range
func.func private @numeric.write.$range(%range: !$range) {
  %base, %limit, %step, %count = data.unpack %range : !$range
  call @numeric.write.$name(%base) : ($element) -> ()
  vector.print str ":"
  call @numeric.write.$name(%step) : ($element) -> ()
  vector.print str ":"
  call @numeric.write.$name(%limit) : ($element) -> ()
  return
}
// end

// Goes row by row, as [1 2; 3 4], with a bar between the pages of a matrix that has more dimensions.
dyn.overload "write" = @numeric.write.matrix
func.func private @numeric.write.matrix(%m: !matrix) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %count = call @numeric.count.matrix(%m) : (!matrix) -> index
  %rows = call @numeric.extent(%m, %zero, %two) : (!matrix, index, index) -> index
  %columns = call @numeric.extent(%m, %one, %two) : (!matrix, index, index) -> index
  %area = arith.muli %rows, %columns : index
  vector.print str "["
  scf.for %written = %zero to %count step %one {
    %on_page = arith.remui %written, %area : index
    %row = arith.divui %on_page, %columns : index
    %column = arith.remui %on_page, %columns : index
    func.call @numeric.separate(%written, %row, %column) : (index, index, index) -> ()
    %page = arith.subi %written, %on_page : index
    %left = arith.muli %column, %rows : index
    %top = arith.addi %page, %left : index
    %offset = arith.addi %top, %row : index
    %x = func.call @numeric.item.matrix(%m, %offset) : (!matrix, index) -> f64
    func.call @numeric.write.real(%x) : (f64) -> ()
  }
  vector.print str "]"
  return
}

func.func private @numeric.separate(%written: index, %row: index, %column: index) {
  %zero = arith.constant 0 : index
  %in_row = arith.cmpi ne, %column, %zero : index
  %in_page = arith.cmpi ne, %row, %zero : index
  %begun = arith.cmpi ne, %written, %zero : index
  scf.if %in_row {
    vector.print str " "
  } else {
    scf.if %in_page {
      vector.print str "; "
    } else {
      scf.if %begun {
        vector.print str " | "
      }
    }
  }
  return
}
