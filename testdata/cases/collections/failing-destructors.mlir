// What a failure drops runs the destructors for failing paths, inside collections too.
// expect: 1 1 1 -1 -1 -1

!lease = !data.struct<"Lease", number: i32, destructor @commit, failing destructor @revoke>
!leases = !data.map<i1, !data.list<!data.cell<!lease>>>

func.func private @commit(%number: i32) {
  vector.print %number : i32
  return
}

func.func private @revoke(%number: i32) {
  %zero = arith.constant 0 : i32
  %negated = arith.subi %zero, %number : i32
  vector.print %negated : i32
  return
}

func.func private @lease() -> !data.cell<!lease> {
  %one = arith.constant 1 : i32
  %lease = data.pack(%one) : !lease
  %cell = data.cell %lease : !data.cell<!lease>
  return %cell : !data.cell<!lease>
}

func.func private @work(%fails: i1) attributes {assay.fails = #fail.panic<i1>} {
  %a = func.call @lease() : () -> !data.cell<!lease>
  %b = func.call @lease() : () -> !data.cell<!lease>
  %c = func.call @lease() : () -> !data.cell<!lease>
  %list = data.list(%a, %b, %c) : !data.list<!data.cell<!lease>>
  %leases = data.map : !leases
  %m = own.borrow_mut %leases : !leases
  %none = data.map_insert %m[%fails], %list : !own.mut<!leases>
  scf.if %fails {
    fail.panic %fails : i1
  }
  return
}

func.func @main() {
  %no = arith.constant false
  %yes = arith.constant true
  fail.try {
    func.call @work(%no) : (i1) -> ()
    func.call @work(%yes) : (i1) -> ()
  } catch {
  }
  return
}
