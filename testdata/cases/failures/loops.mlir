// A failure leaves any kind of loop or region, and ends the owners that it carries.
!Guard = !data.struct<"Guard", id: index, destructor @done>

func.func private @done(%id: index) {
  vector.print %id : index
  return
}
func.func private @below_two(%i: index) -> i1 attributes {assay.fails = #fail.false} {
  %two = arith.constant 2 : index
  %below = arith.cmpi ult, %i, %two : index
  return %below : i1
}

func.func private @counted() attributes {assay.fails = #fail.always} {
  %nine = arith.constant 9 : index
  %first = data.pack(%nine) : !Guard
  %last = affine.for %i = 0 to 5 iter_args(%old = %first) -> (!Guard) {
    %new = data.pack(%i) : !Guard
    %ok = func.call @below_two(%i) : (index) -> i1
    affine.yield %new : !Guard
  }
  return
}

func.func private @in_the_condition() attributes {assay.fails = #fail.always} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %first = data.pack(%zero) : !Guard
  %last:2 = scf.while (%i = %zero, %guard = %first) : (index, !Guard) -> (index, !Guard) {
    %ok = func.call @below_two(%i) : (index) -> i1
    scf.condition(%ok) %i, %guard : index, !Guard
  } do {
  ^body(%i: index, %guard: !Guard):
    %next = arith.addi %i, %one : index
    %new = data.pack(%next) : !Guard
    scf.yield %next, %new : index, !Guard
  }
  return
}

func.func private @with_jumps() attributes {assay.fails = #fail.always} {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %size = arith.constant 4 : index
  %array = own.alloc %size : !own.array<i8>
  scf.execute_region {
    cf.br ^head(%zero : index)
  ^head(%i: index):
    %guard = data.pack(%i) : !Guard
    %ok = func.call @below_two(%i) : (index) -> i1
    %next = arith.addi %i, %one : index
    cf.cond_br %ok, ^head(%next : index), ^done
  ^done:
    scf.yield
  }
  return
}

// Each trip catches, so the stack would overflow if a failure kept what its scope had taken.
func.func private @on_the_stack() -> index {
  %size = arith.constant 65536 : index
  %zero = arith.constant 0 : index
  %failures = affine.for %i = 0 to 500 iter_args(%count = %zero) -> (index) {
    %more = fail.try -> (index) {
      memref.alloca_scope {
        %scratch = memref.alloca(%size) : memref<?xindex>
        memref.store %i, %scratch[%i] : memref<?xindex>
        %same = memref.load %scratch[%i] : memref<?xindex>
        %ok = func.call @below_two(%same) : (index) -> i1
      }
      fail.yield %count : index
    } catch {
      %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
      fail.yield %next : index
    }
    affine.yield %more : index
  }
  return %failures : index
}

// flags: --max-memory 2000000
// expect: 9 0 2 1 | 0 1 2 | 0 1 2 | 500
func.func @main() -> index {
  fail.try {
    func.call @counted() : () -> ()
  } catch {
    vector.print str "|\n"
  }
  fail.try {
    func.call @in_the_condition() : () -> ()
  } catch {
    vector.print str "|\n"
  }
  fail.try {
    func.call @with_jumps() : () -> ()
  } catch {
    vector.print str "|\n"
  }
  %failures = call @on_the_stack() : () -> index
  return %failures : index
}
