// A size goes into a type only if every way there has it, and a choice by poison still gives a whole tensor.
// expect: 3 4 3 7
memref.global @one : memref<index> = dense<1>

func.func private @swap(%a: tensor<?xindex>, %b: tensor<?xindex>, %n: index) -> tensor<?xindex> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %done = arith.cmpi eq, %n, %c0 : index
  %r = scf.if %done -> tensor<?xindex> {
    scf.yield %a : tensor<?xindex>
  } else {
    %m = arith.subi %n, %c1 : index
    %swapped = func.call @swap(%b, %a, %m) : (tensor<?xindex>, tensor<?xindex>, index) -> tensor<?xindex>
    scf.yield %swapped : tensor<?xindex>
  }
  return %r : tensor<?xindex>
}

func.func @main() -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %cell = memref.get_global @one : memref<index>
  %one = memref.load %cell[] : memref<index>
  %four = tensor.splat %one[%c4] : tensor<?xindex>
  %three = tensor.splat %one[%c3] : tensor<?xindex>
  %called = call @swap(%four, %three, %one) : (tensor<?xindex>, tensor<?xindex>, index) -> tensor<?xindex>
  %never = scf.for %i = %c1 to %one step %c1 iter_args(%t = %four) -> tensor<?xindex> {
    scf.yield %three : tensor<?xindex>
  }
  %once:2 = scf.for %i = %c0 to %one step %c1 iter_args(%a = %four, %b = %three) -> (tensor<?xindex>, tensor<?xindex>) {
    scf.yield %b, %a : tensor<?xindex>, tensor<?xindex>
  }
  %which = ub.poison : i1
  %either = arith.select %which, %three, %called : tensor<?xindex>
  %written = tensor.insert %c7 into %either[%one] : tensor<?xindex>
  %a = tensor.dim %called, %c0 : tensor<?xindex>
  %b = tensor.dim %never, %c0 : tensor<?xindex>
  %c = tensor.dim %once#0, %c0 : tensor<?xindex>
  %d = tensor.extract %written[%c1] : tensor<?xindex>
  return %a, %b, %c, %d : index, index, index, index
}
