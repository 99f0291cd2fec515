// A ledger that applies batches of transfers, each batch all or nothing. A transfer may fail
// three calls down. No function checks for that: on the way out, each lock is given back and
// the open transaction is rolled back by its failing destructor.

!balances = memref<4xi64>
!Refusal = !data.enum<"Refusal", NoSuchAccount(index), Overdrawn(i64)>
!Transfer = !data.struct<"Transfer", from: index, to: index, amount: i64>
!Batch = !data.list<!Transfer>
!Lock = !data.struct<"Lock", account: index, destructor @unlock>
!Transaction = !data.struct<"Transaction", before: !balances, destructor @commit, failing destructor @roll_back>
!Frame = !data.struct<"Frame", function: !data.string, file: !data.string, line: i32>

memref.global "private" @balances : !balances = dense<[100, 50, 0, 10]>
memref.global "private" @locks_held : memref<i64> = dense<0>

func.func private @count_locks(%change: i64) {
  %held = memref.get_global @locks_held : memref<i64>
  %old = memref.load %held[] : memref<i64>
  %new = arith.addi %old, %change : i64
  memref.store %new, %held[] : memref<i64>
  return
}

func.func private @lock(%account: index) -> !Lock attributes {assay.fails = #fail.panic<!Refusal>} {
  %accounts = arith.constant 4 : index
  %unknown = arith.cmpi uge, %account, %accounts : index
  scf.if %unknown {
    %refusal = data.variant NoSuchAccount(%account) : !Refusal
    fail.panic %refusal : !Refusal
  }
  %one = arith.constant 1 : i64
  call @count_locks(%one) : (i64) -> ()
  %lock = data.pack(%account) : !Lock
  return %lock : !Lock
}

func.func private @unlock(%account: index) {
  %one_less = arith.constant -1 : i64
  call @count_locks(%one_less) : (i64) -> ()
  return
}

func.func private @begin() -> !Transaction {
  %balances = memref.get_global @balances : !balances
  %before = memref.alloc() : !balances
  memref.copy %balances, %before : !balances to !balances
  %transaction = data.pack(%before) : !Transaction
  return %transaction : !Transaction
}

func.func private @commit(%before: !balances) {
  memref.dealloc %before : !balances
  return
}

func.func private @roll_back(%before: !balances) {
  %balances = memref.get_global @balances : !balances
  memref.copy %before, %balances : !balances to !balances
  memref.dealloc %before : !balances
  return
}

func.func private @adjust(%account: index, %change: i64) attributes {assay.fails = #fail.panic<!Refusal>} {
  %lock = call @lock(%account) : (index) -> !Lock
  %balances = memref.get_global @balances : !balances
  %old = memref.load %balances[%account] : !balances
  %new = arith.addi %old, %change : i64
  %zero = arith.constant 0 : i64
  %overdrawn = arith.cmpi slt, %new, %zero : i64
  scf.if %overdrawn {
    %short = arith.subi %zero, %new : i64
    %refusal = data.variant Overdrawn(%short) : !Refusal
    fail.panic %refusal : !Refusal
  }
  memref.store %new, %balances[%account] : !balances
  return
}

func.func private @apply(%batch: !Batch) attributes {assay.fails = #fail.panic<!Refusal>} {
  %transaction = call @begin() : () -> !Transaction
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %count = data.list_length %batch : !Batch
  scf.for %i = %first to %count step %step {
    %transfer = data.list_get %batch[%i] : !Batch
    %from, %to, %amount = data.unpack %transfer : !Transfer
    %debit = arith.subi %zero, %amount : i64
    func.call @adjust(%from, %debit) : (index, i64) -> ()
    func.call @adjust(%to, %amount) : (index, i64) -> ()
  }
  return
}

// Says what became of a batch, and for a refusal, which functions it came through.
func.func private @report(%constant: !own.ref<!Batch>) {
  %batch = own.copy %constant : !own.ref<!Batch>
  fail.try {
    func.call @apply(%batch) : (!Batch) -> ()
    vector.print str "applied\n"
  } catch (%refusal: !Refusal) traceback(%frames) {
    data.match %refusal : !Refusal
    case NoSuchAccount(%account) {
      vector.print str "unknown "
      vector.print %account : index
    }
    case Overdrawn(%short) {
      vector.print str "short "
      vector.print %short : i64
    }
    %first = arith.constant 0 : index
    %step = arith.constant 1 : index
    %depth = data.list_length %frames : !data.list<!Frame>
    scf.for %i = %first to %depth step %step {
      %frame = data.list_at %frames[%i] : !data.list<!Frame>
      %function = data.field %frame[function] : !own.ref<!Frame>
      data.string_print %function : !own.ref<!data.string>
      vector.print str "\n"
    }
  }
  return
}

// expect: applied short 5 adjust apply report unknown 9 lock adjust apply report 70 60 20 0
func.func @main() -> (i64, i64, i64, i64) {
  %good = data.constant([[0 : index, 1 : index, 30], [1 : index, 2 : index, 20]]) : !own.ref<!Batch>
  %greedy = data.constant([[0 : index, 2 : index, 70], [3 : index, 2 : index, 15]]) : !own.ref<!Batch>
  %stray = data.constant([[1 : index, 9 : index, 60]]) : !own.ref<!Batch>
  call @report(%good) : (!own.ref<!Batch>) -> ()
  call @report(%greedy) : (!own.ref<!Batch>) -> ()
  call @report(%stray) : (!own.ref<!Batch>) -> ()

  %balances = memref.get_global @balances : !balances
  %a = affine.load %balances[0] : !balances
  %b = affine.load %balances[1] : !balances
  %c = affine.load %balances[2] : !balances
  %held = memref.get_global @locks_held : memref<i64>
  %locks = memref.load %held[] : memref<i64>
  return %a, %b, %c, %locks : i64, i64, i64, i64
}
