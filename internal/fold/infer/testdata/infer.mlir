// A loop that starts with one type and goes on with another carries an enum of both.
// has: !data.enum<"dyn.union", Type0(i32), Type1(f64)>
// lacks: dyn.box
// lacks: dyn.is
// gives: 1.500000e+00
func.func @main(%n: i32) -> f64 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %half = arith.constant 0.5 : f64
  %first = dyn.box %zero : i32
  %last = scf.for %i = %zero to %n step %one iter_args(%sum = %first) -> !dyn.any : i32 {
    %real = func.call @real(%sum) : (!dyn.any) -> f64
    %more = arith.addf %real, %half : f64
    %next = dyn.box %more : f64
    scf.yield %next : !dyn.any
  }
  %real = call @real(%last) : (!dyn.any) -> f64
  return %real : f64
}

func.func private @real(%x: !dyn.any) -> f64 {
  %whole = dyn.is %x : i32
  %real = scf.if %whole -> f64 {
    %n = dyn.unbox %x : i32
    %converted = arith.sitofp %n : i32 to f64
    scf.yield %converted : f64
  } else {
    %held = dyn.unbox %x : f64
    scf.yield %held : f64
  }
  return %real : f64
}

// -----

// A function gets a copy for each set of types. A public one stays as well.
// has: func.func @same(%x: !dyn.any) -> !dyn.any
// has: func.func private @same_inferred0(%x: i32) -> i32
// has: func.func private @same_inferred1(%x: i1) -> i1
// lacks: dyn.box
// gives: 3 true
func.func @same(%x: !dyn.any) -> !dyn.any {
  return %x : !dyn.any
}

func.func @main(%n: i32) -> (i32, i1) {
  %true = arith.constant true
  %a = dyn.box %n : i32
  %b = dyn.box %true : i1
  %c = call @same(%a) : (!dyn.any) -> !dyn.any
  %d = call @same(%b) : (!dyn.any) -> !dyn.any
  %e = dyn.unbox %c : i32
  %f = dyn.unbox %d : i1
  return %e, %f : i32, i1
}

// -----

// Recursion, which also leaves nothing to fail.
// has: func.func private @factorial(%x: i32) -> i32 {
// lacks: !dyn.any
// lacks: assay.fails
// gives: 6
func.func private @factorial(%x: !dyn.any) -> !dyn.any attributes {assay.fails = #fail.panic<!data.string>} {
  %one = arith.constant 1 : i32
  %n = dyn.cast %x : !dyn.any to i32
  %small = arith.cmpi sle, %n, %one : i32
  cf.cond_br %small, ^done(%x : !dyn.any), ^more
^more:
  %less = arith.subi %n, %one : i32
  %boxed = dyn.box %less : i32
  %rest = call @factorial(%boxed) : (!dyn.any) -> !dyn.any
  %m = dyn.unbox %rest : i32
  %product = arith.muli %n, %m : i32
  %result = dyn.box %product : i32
  cf.br ^done(%result : !dyn.any)
^done(%r: !dyn.any):
  return %r : !dyn.any
}

func.func @main(%n: i32) -> i32 {
  %x = dyn.box %n : i32
  %y = call @factorial(%x) : (!dyn.any) -> !dyn.any
  %r = dyn.unbox %y : i32
  return %r : i32
}

// -----

// A test narrows a box that came out of data, on its own edge only.
// has: (%number: i32)
// gives: 3
func.func @main(%n: i32) -> i32 {
  %box = dyn.box %n : i32
  %tuple = data.pack(%box) : !data.tuple<!dyn.any>
  %x = data.unpack %tuple : !data.tuple<!dyn.any>
  %real = dyn.is %x : f64
  cf.cond_br %real, ^real(%x : !dyn.any), ^other
^real(%y: !dyn.any):
  %f = dyn.unbox %y : f64
  %rounded = arith.fptosi %f : f64 to i32
  return %rounded : i32
^other:
  %whole = dyn.is %x : i32
  cf.cond_br %whole, ^whole(%x : !dyn.any), ^whole(%box : !dyn.any)
^whole(%number: !dyn.any):
  %held = dyn.unbox %number : i32
  return %held : i32
}

// -----

// A variable holds what was last put in it, and a handler finds it as any failure left it.
// has: arith.constant true
// has: data.tag
// lacks: dyn.is
// gives: true true
func.func @main(%n: i32) -> (i1, i1) {
  %true = arith.constant true
  %number = dyn.box %n : i32
  %flag = dyn.box %true : i1
  %v = data.var : !data.var<!dyn.any>
  data.set %number, %v : !data.var<!dyn.any>
  %early = data.get %v : !data.var<!dyn.any>
  %was_number = dyn.is %early : i32
  fail.try {
    data.set %flag, %v : !data.var<!dyn.any>
    fail.panic %n : i32
    data.set %number, %v : !data.var<!dyn.any>
  } catch {
  }
  %late = data.get %v : !data.var<!dyn.any>
  %is_flag = dyn.is %late : i1
  return %was_number, %is_flag : i1, i1
}

// -----

// A box that is only stored stays where it is made, outside the loop.
// has: %box = dyn.box %n : i32
// gives: 3
func.func @main(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %box = dyn.box %n : i32
  scf.for %i = %zero to %n step %one : i32 {
    %cell = data.cell %box : !data.cell<!dyn.any>
  }
  return %n : i32
}

// -----

// What cannot be passed on twice stays in its box, but the tests of it go.
// has: dyn.box
// lacks: dyn.is
// gives: true 6
func.func @main(%n: i32) -> (i1, i32) {
  %owner = data.box %n : !data.box<i32>
  %x = dyn.box %owner : !data.box<i32>
  %is = dyn.is %x : !data.box<i32>
  %a = dyn.unbox %x : !data.box<i32>
  %b = dyn.unbox %x : !data.box<i32>
  %i = data.unbox %a : !data.box<i32>
  %j = data.unbox %b : !data.box<i32>
  %sum = arith.addi %i, %j : i32
  return %is, %sum : i1, i32
}

// -----

// A traceback shows a copy by the name that was written.
// has: @check_inferred0
// gives: true
!frame = !data.struct<"Frame", function: !data.string, file: !data.string, line: i32>
func.func @check(%x: !dyn.any) attributes {assay.fails = #fail.panic<i32>} {
  %n = dyn.unbox %x : i32
  fail.panic %n : i32
  return
}

func.func @main(%n: i32) -> i1 {
  %x = dyn.box %n : i32
  %named = fail.try -> (i1) {
    func.call @check(%x) : (!dyn.any) -> ()
    %false = arith.constant false
    fail.yield %false : i1
  } catch traceback(%frames) {
    %first = arith.constant 0 : index
    %frame = data.list_get %frames[%first] : !data.list<!frame>
    %name = data.field %frame[function] : !frame
    %written = data.string "check"
    %same = data.equal %name, %written : !data.string, !data.string
    fail.yield %same : i1
  }
  return %named : i1
}

// -----

// The ops that take a box for a type of its own, and a struct that is small enough to leave its box.
// lacks: dyn.box
// gives: true 3
!pair = !data.tuple<i32, i32>
func.func @main(%n: i32) -> (i1, i32) {
  %pair = data.pack(%n, %n) : !pair
  %x = dyn.box %pair : !pair
  %y = dyn.box %x : !dyn.any
  %is = dyn.is %y : !dyn.any
  %z = dyn.unbox %y : !dyn.any
  %back = dyn.unbox %z : !pair
  %first = data.field %back[0] : !pair
  return %is, %first : i1, i32
}

// -----

// Other ops with regions: one that runs a region of several, and one that no box is followed through.
// has: %chosen = scf.index_switch %i -> i32
// gives: 3
func.func @main(%n: i32) -> i32 {
  %x = dyn.box %n : i32
  %i = arith.index_cast %n : i32 to index
  %chosen = scf.index_switch %i -> !dyn.any
  case 1 {
    scf.yield %x : !dyn.any
  }
  default {
    %again = affine.for %j = 0 to 2 iter_args(%y = %x) -> !dyn.any {
      affine.yield %y : !dyn.any
    }
    scf.yield %again : !dyn.any
  }
  %seen = dyn.unbox %chosen : i32
  %outcome = fail.outcome -> !data.result<!dyn.any, i32> {
    fail.yield %chosen : !dyn.any
  }
  %held = data.match %outcome : !data.result<!dyn.any, i32> -> !dyn.any
  case Ok(%box) {
    data.yield %box : !dyn.any
  }
  case Err(%code) {
    data.yield %x : !dyn.any
  }
  %r = dyn.unbox %held : i32
  return %r : i32
}
