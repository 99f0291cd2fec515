// A traceback has a frame for each function that a failure leaves, and goes on where a handler passes it along.
!Frame = !data.struct<"Frame", function: !data.string, file: !data.string, line: i32>
!Frames = !data.list<!Frame>

func.func @descend(%n: i32) attributes {assay.fails = #fail.panic<i32>} {
  %one = arith.constant 1 : i32
  %is_last = arith.cmpi eq, %n, %one : i32
  scf.if %is_last {
    fail.panic %n : i32 loc("deep.py":41:3)
  }
  %rest = arith.subi %n, %one : i32
  call @descend(%rest) : (i32) -> ()
  return
}

func.func private @translate() attributes {assay.fails = #fail.panic<i64>} {
  fail.try {
    %two = arith.constant 2 : i32
    func.call @descend(%two) : (i32) -> ()
  } catch (%n: i32) traceback(%frames) {
    %wide = arith.extsi %n : i32 to i64
    fail.panic %wide traceback(%frames) : i64
  }
  return
}

// expect: descend deep.py 41 descend traceback.mlir 12 translate traceback.mlir 19 translate traceback.mlir 22 main traceback.mlir 30
func.func @main() {
  fail.try {
    func.call @translate() : () -> ()
  } catch traceback(%frames) {
    %first = arith.constant 0 : index
    %step = arith.constant 1 : index
    %count = data.list_length %frames : !Frames
    scf.for %i = %first to %count step %step {
      %frame = data.list_get %frames[%i] : !Frames
      %function, %file, %line = data.unpack %frame : !Frame
      data.string_print %function : !data.string
      vector.print str " "
      data.string_print %file : !data.string
      vector.print str " "
      vector.print %line : i32
    }
  }
  return
}
