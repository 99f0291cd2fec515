func.func private @f() attributes {assay.fails = 1} // error: invalid-attribute must be #fail.never

// -----
func.func private @f() attributes {assay.fails = #fail.false} // error: invalid-attribute has no result

// -----
func.func private @f() -> i64 attributes {assay.fails = #fail.value<-1 : i32>} // error: invalid-attribute its last result is i64

// -----
func.func private @f() -> (!data.string, i1) attributes {assay.fails = #fail.false} // error: invalid-attribute none can be a handle

// -----
func.func private @f() -> i32 attributes {assay.fails = #fail.ambiguous<0 : i32, @absent>} // error: undefined-name to be the second check

// -----
func.func private @check() -> i32
func.func private @f() -> i32 attributes {assay.fails = #fail.ambiguous<0 : i32, @check>} // error: type-mismatch must be a function of type () -> i1

// -----
func.func @f(%n: i32) {
  %m = arith.addi %n, %n {assay.fails = #fail.panic<i32>} : i32 // error: invalid-attribute only a function can declare a panic
  return
}

// -----
func.func @f() {
  return {assay.fails = #fail.always} // error: invalid-attribute ends no block
}

// -----
func.func private @stop() attributes {assay.fails = #fail.always}
func.func @f() {
  call @stop() {assay.fails = #fail.never} : () -> () // error: invalid-attribute so a call of it cannot
  return
}

// -----
func.func private @stop() attributes {assay.fails = #fail.always}
func.func @f() {
  %f = constant @stop : () -> () // error: unhandled-failure so it cannot be a value
  return
}

// -----
func.func private @stop() attributes {assay.fails = #fail.panic<i32>}
func.func @f() {
  %f = constant @stop : () -> () // error: type-mismatch !data.result<!data.tuple<>, i32>
  return
}

// -----
func.func private @stop() attributes {assay.fails = #fail.panic<i32>}
func.func @f() {
  %f = mem.address_of @stop // error: unhandled-failure would hide that
  return
}

// -----
func.func @never(%n: i32) attributes {assay.fails = #fail.never} {
  fail.try {
    fail.panic %n : i32 // error: unhandled-failure declares that it never does
  } catch (%other: i64) {
  }
  return
}
func.func @other(%n: i32) attributes {assay.fails = #fail.panic<i64>} {
  fail.panic %n : i32 // error: unhandled-failure panics with i64
  return
}
func.func private @check() -> i1
func.func @ambiguous(%n: i32) -> i32 attributes {assay.fails = #fail.ambiguous<0 : i32, @check>} {
  fail.panic %n : i32 // error: unhandled-failure can make @check give true
  return %n : i32
}

// -----
func.func @f() {
  fail.try { // error: invalid-op can never run
  } catch {
  } catch (%n: i32) {
  }
  return
}

// -----
func.func @f(%n: i32) {
  %r = fail.outcome -> !data.result<i64, i32> {
    fail.yield %n : i32 // error: type-mismatch holds i64
  }
  return
}

// -----
func.func @f(%r: !data.result<i32, i32>) {
  %n = fail.unwrap %r, "why" : !data.result<i32, i32> // error: invalid-op takes no message
  return
}

// -----
func.func @f(%i: index, %n: i32) {
  %sum = scf.parallel (%j) = (%i) to (%i) step (%i) init (%n) -> i32 {
    scf.reduce(%n : i32) {
    ^bb0(%a: i32, %b: i32):
      fail.panic %a : i32 // error: invalid-op where nothing may fail or catch
      scf.reduce.return %a : i32
    }
  }
  return
}

// -----
func.func private @eat(!data.box<i32>) attributes {assay.fails = #fail.always}
func.func @f(%box: !data.box<i32>) {
  fail.try {
    func.call @eat(%box) : (!data.box<i32>) -> ()
  } catch {
    %n = data.unbox %box : !data.box<i32> // error: use-after-move
  }
  return
}

// -----
data.static @n : i32
func.func @f() {
  %wide = data.static_get @n : i64 // error: type-mismatch holds i32
  %none = data.static_get @absent : i32 // error: undefined-name
  %function = data.static_get @f : i32 // error: invalid-symbol
  return
}
