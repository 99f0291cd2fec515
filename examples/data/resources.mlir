// Resources that clean up after themselves. Each event adds a digit to a journal, so a result shows their order:
//
//   1 to 3   the lock of that number is released, or a step is marked
//   8        a transaction commits
//   9        a transaction is rolled back
//
// expect: 321 281 1291 213 23

memref.global "private" @journal : memref<i64> = dense<0>

!lock = !data.struct<"Lock", number: i64, destructor @release>
// An ordinary path must commit a transaction, or the verifier refuses it. A failing one rolls it back.
!transaction = !data.struct<"Transaction", lock: !lock, nodrop, failing destructor @roll_back>

func.func private @record(%digit: i64) {
  %ten = arith.constant 10 : i64
  %journal = memref.get_global @journal : memref<i64>
  %old = memref.load %journal[] : memref<i64>
  %shifted = arith.muli %old, %ten : i64
  %new = arith.addi %shifted, %digit : i64
  memref.store %new, %journal[] : memref<i64>
  return
}

func.func private @turn_page() -> i64 {
  %blank = arith.constant 0 : i64
  %journal = memref.get_global @journal : memref<i64>
  %page = memref.load %journal[] : memref<i64>
  memref.store %blank, %journal[] : memref<i64>
  return %page : i64
}

func.func private @release(%number: i64) {
  call @record(%number) : (i64) -> ()
  return
}

func.func private @acquire(%number: i64) -> !lock {
  %lock = data.pack(%number) : !lock
  return %lock : !lock
}

// A destructor owns the fields, so the lock is released when this returns.
func.func private @roll_back(%lock: !lock) {
  %event = arith.constant 9 : i64
  call @record(%event) : (i64) -> ()
  return
}

func.func private @commit(%transaction: !transaction) {
  %event = arith.constant 8 : i64
  %lock = data.unpack %transaction : !transaction
  call @record(%event) : (i64) -> ()
  return
}

// Owners end latest first.
func.func private @nested(%one: i64, %two: i64, %three: i64) {
  %outer = call @acquire(%one) : (i64) -> !lock
  %middle = call @acquire(%two) : (i64) -> !lock
  %inner = call @acquire(%three) : (i64) -> !lock
  return
}

func.func private @withdraw(%amount: i64, %row: !lock) attributes {assay.fails = #fail.panic<i64>} {
  %balance = arith.constant 100 : i64
  %overdrawn = arith.cmpi sgt, %amount, %balance : i64
  scf.if %overdrawn {
    fail.panic %amount : i64
  }
  return
}

func.func private @transfer(%amount: i64, %one: i64, %two: i64) attributes {assay.fails = #fail.panic<i64>} {
  %table = call @acquire(%one) : (i64) -> !lock
  %transaction = data.pack(%table) : !transaction
  %row = call @acquire(%two) : (i64) -> !lock
  call @withdraw(%amount, %row) : (i64, !lock) -> ()
  call @commit(%transaction) : (!transaction) -> ()
  return
}

func.func private @use(%shared: !data.rc<!lock>, %event: i64) {
  call @record(%event) : (i64) -> ()
  return
}

// The last use of a counted value takes it, so the second call releases the lock.
func.func private @shared(%one: i64, %two: i64, %three: i64) {
  %lock = call @acquire(%three) : (i64) -> !lock
  %shared = data.share %lock : !data.rc<!lock>
  call @use(%shared, %two) : (!data.rc<!lock>, i64) -> ()
  call @use(%shared, %one) : (!data.rc<!lock>, i64) -> ()
  return
}

// Unless something keeps it alive for longer.
func.func private @kept(%two: i64, %three: i64) {
  %lock = call @acquire(%three) : (i64) -> !lock
  %shared = data.share %lock : !data.rc<!lock>
  %holder = data.box %shared : !data.box<!data.rc<!lock>>
  own.drop %holder : !data.box<!data.rc<!lock>>
  call @record(%two) : (i64) -> ()
  own.keep_alive %shared : !data.rc<!lock>
  return
}

func.func @main() -> (i64, i64, i64, i64, i64) {
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %three = arith.constant 3 : i64
  %too_much = arith.constant 500 : i64

  call @nested(%one, %two, %three) : (i64, i64, i64) -> ()
  %nested = call @turn_page() : () -> i64

  call @transfer(%three, %one, %two) : (i64, i64, i64) -> ()
  %committed = call @turn_page() : () -> i64

  call @record(%one) : (i64) -> ()
  fail.try {
    func.call @transfer(%too_much, %one, %two) : (i64, i64, i64) -> ()
  } catch {
  }
  %rolled_back = call @turn_page() : () -> i64

  call @shared(%one, %two, %three) : (i64, i64, i64) -> ()
  %shared = call @turn_page() : () -> i64

  call @kept(%two, %three) : (i64, i64) -> ()
  %kept = call @turn_page() : () -> i64
  return %nested, %committed, %rolled_back, %shared, %kept : i64, i64, i64, i64, i64
}
