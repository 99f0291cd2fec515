dyn.type i8 : i32 // error: invalid-lattice no dyn.conversion leads there
// -----
dyn.type i8 : !dyn.abstract<"small"> // error: invalid-lattice i8 is below f64
dyn.type !dyn.abstract<"small"> : f64
// -----
dyn.type !dyn.abstract<"a"> : !dyn.abstract<"b">
dyn.type !dyn.abstract<"a"> : !dyn.abstract<"b">
dyn.type !dyn.abstract<"a"> : !dyn.abstract<"c"> // error: invalid-lattice has only one
dyn.type !dyn.abstract<"b"> : !dyn.abstract<"a"> // error: invalid-lattice its own ancestor
dyn.type i1 : i1 // error: invalid-lattice its own ancestor
dyn.type !dyn.any : i1 // error: invalid-lattice is the top
// -----
func.func private @up(i8) -> i32
func.func private @again(i8) -> i32
func.func private @down(i32) -> i8
func.func private @boxing(i32) -> !dyn.any
func.func private @two(i8, i8) -> i32
dyn.type i8 : i32
dyn.conversion @up
dyn.conversion @up
dyn.conversion @again // error: invalid-lattice a second conversion
dyn.conversion @down // error: invalid-lattice concrete ancestors
dyn.conversion @boxing // error: invalid-lattice concrete ancestors
dyn.conversion @two // error: invalid-lattice takes one value
// -----
func.func private @first(i8) -> i32
func.func private @second(i8) -> i64
dyn.overload "f" = @first
dyn.overload "f" = @first
dyn.overload "f" = @second // error: redefinition already has an overload that takes (i8)
// -----
!number = !dyn.abstract<"number">
!ticket = !data.struct<"Ticket", seat: i32, nocopy>
func.func private @text(!data.string) -> i32
func.func private @boxed(!dyn.any, i1)
dyn.overload "f" = @text
dyn.overload "f" = @boxed
func.func @calls(%n: i32, %s: !data.string, %box: !dyn.any, %number: !number, %ticket: !ticket, %flag: i1, %t: tensor<2xi8>) {
  dyn.call "f"(%n) : (i32) -> i32 // error: no-overload no overload of "f" takes (i32)
  dyn.call "g"() : () -> () // error: no-overload no overload of "g" takes ()
  dyn.call "f"(%box, %n) : (!dyn.any, i32) -> () // error: no-overload takes (any, i32)
  dyn.call "f"(%number) : (!number) -> i32 // error: no-overload takes (number)
  dyn.call "f"(%ticket, %flag) : (!ticket, i1) -> () // error: no-overload takes (Ticket, i1)
  dyn.call "f"(%t, %flag) : (tensor<2xi8>, i1) -> () // error: no-overload takes (tensor<2xi8>, i1)
  dyn.call @text(%n) : (i32) -> i32 // error: no-overload @text does not take (i32)
  dyn.call "f"(%s) : (!data.string) -> i64 // error: type-mismatch cannot be cast to (i64)
  dyn.call "f"(%s) : (!data.string) -> () // error: type-mismatch cannot be cast to ()
  dyn.cast %n : i32 to i64 // error: type-mismatch cannot cast i32 to i64
  dyn.cast %number : !number to i64 // error: type-mismatch cannot cast number to i64
  dyn.cast %ticket : !ticket to !dyn.any // error: type-mismatch cannot be boxed
  return
}
// -----
!T = !dyn.param<"T">
func.func private @same(%a: !T, %b: !T) {
  dyn.call "missing"(%a) : (!T) -> () // error: no-overload takes (i32)
  return
}
func.func private @unused(%a: !T) {
  dyn.call "missing"(%a) : (!T) -> ()
  return
}
func.func @f(%n: i32, %x: f32) {
  dyn.call @same(%n, %x) : (i32, f32) -> () // error: no-overload does not take (i32, f32)
  dyn.call @same(%n, %n) : (i32, i32) -> ()
  return
}
// -----
!T = !dyn.param<"T">
func.func private @external(!T) // error: invalid-type needs a body
func.func private @made(%n: i32) -> !T { // error: invalid-type no argument of @made
  ub.unreachable
}
func.func private @early(%all: !dyn.pack<i32>, %n: i32) { // error: invalid-type not its last parameter
  return
}
// -----
func.func @f(%box: !dyn.any) {
  dyn.unbox %box : !dyn.param<"T"> // error: invalid-type no argument says
  return
}
// -----
func.func private @f(%all: !dyn.pack<i32>) {
  builtin.unrealized_conversion_cast %all : !dyn.pack<i32> to i32 // error: invalid-op uses a pack
  return
}
func.func @main() {
  dyn.call @f() : () -> ()
  return
}
// -----
!T = !dyn.param<"T">
!ticket = !data.struct<"Ticket", seat: i32, nodrop>
func.func private @listed(%x: !T) {
  data.list(%x) : !data.list<!T> // error: invalid-type cannot be dropped
  return
}
func.func @f(%ticket: !ticket) {
  dyn.call @listed(%ticket) : (!ticket) -> ()
  return
}
// -----
!T = !dyn.param<"T">
!ticket = !data.struct<"Ticket", seat: i32, nocopy>
func.func private @boxed(%x: !T) {
  dyn.box %x : !T // error: type-mismatch cannot be boxed
  return
}
func.func @f(%ticket: !ticket) {
  dyn.call @boxed(%ticket) : (!ticket) -> ()
  return
}
// -----
!T = !dyn.param<"T">
func.func private @both(%x: !T) -> (!T, !T) {
  return %x, %x : !T, !T // error: use-after-move
}
func.func @f(%s: !data.string, %a: !data.list<i8>, %b: !data.list<i32>) {
  dyn.call @both(%s) : (!data.string) -> (!dyn.any, !dyn.any)
  dyn.call @both(%a) : (!data.list<i8>) -> (!dyn.any, !dyn.any)
  dyn.call @both(%b) : (!data.list<i32>) -> (!dyn.any, !dyn.any)
  return
}
// -----
func.func @f(%box: !dyn.any, %n: i8) attributes {assay.fails = #fail.never} {
  dyn.box %n : i8
  dyn.cast %box : !dyn.any to i32 // error: unhandled-failure
  return
}
// -----
func.func @f(%m: memref<2xi8>) {
  %box = dyn.box %m : memref<2xi8>
  data.publish %box : !dyn.any // error: not-publishable the module boxes memref<2xi8>
  return
}
// -----
func.func private @loud(%n: i32) {
  vector.print %n : i32 // error: effect-violation
  return
}
dyn.overload "f" = @loud
func.func @f(%n: i32) {
  comptime.eval {
    %one = arith.constant 1 : i32
    %box = dyn.box %one : i32
    dyn.call "f"(%box) : (!dyn.any) -> ()
    comptime.yield
  }
  return
}
// -----
func.func @f() {
  data.constant(1 : i32) : !own.ref<!dyn.any> // error: type-mismatch needs [type, value]
  data.constant([i8, 1 : i32]) : !own.ref<!dyn.any> // error: type-mismatch a number of that type
  data.constant([!dyn.any, [i8, 1 : i8]]) : !own.ref<!dyn.any> // error: type-mismatch a concrete type
  return
}
// -----
!T = !dyn.param<"T">
func.func private @deeper(%x: !T) {
  %list = data.list(%x) : !data.list<!T>
  dyn.call @deeper(%list) : (!data.list<!T>) -> () // error: input-limit nest more than 64 deep
  return
}
func.func @f(%n: i32) {
  dyn.call @deeper(%n) : (i32) -> ()
  return
}
// -----
!T = !dyn.param<"T">
func.func private @wrap(%x: !T) -> !data.list<!T> {
  %list = data.list(%x) : !data.list<!T>
  return %list : !data.list<!T>
}
func.func @f(%n: i32) {
  %box = dyn.box %n : i32
  dyn.call @wrap(%box) : (!dyn.any) -> !dyn.any // error: input-limit let it take a !dyn.any
  return
}
// -----
func.func private @longer(%n: i32, %rest: !dyn.pack<i32>) {
  dyn.call @longer(%n, %n, %rest) : (i32, i32, !dyn.pack<i32>) -> () // error: input-limit each need the next
  return
}
func.func @f(%n: i32) {
  dyn.call @longer(%n) : (i32) -> ()
  return
}
// -----
!T = !dyn.param<"T">
func.func private @each(%all: !dyn.pack<!T>) {
  return
}
func.func @f(%a: i8, %b: i16, %c: i32, %d: i64, %x: !dyn.any) {
  dyn.box %a : i8
  dyn.box %b : i16
  dyn.box %c : i32
  dyn.box %d : i64
  dyn.call @each(%x, %x, %x, %x, %x, %x, %x, %x) : (!dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any, !dyn.any) -> () // error: input-limit branches
  return
}
// -----
!T = !dyn.param<"T">
func.func private @wider(%x: !T) {
  %f = ub.poison : (!T, !T) -> ()
  dyn.call @wider(%f) : ((!T, !T) -> ()) -> () // error: input-limit parts
  return
}
func.func @f(%n: i32) {
  dyn.call @wider(%n) : (i32) -> ()
  return
}
// -----
// A handler of an abstract type would take any box.
!shape = !dyn.abstract<"shape">
!outcome = !data.result<i1, !shape>
func.func private @raises() attributes {assay.fails = #fail.panic<!data.cell<!shape>>} // error: invalid-type cell<shape>
func.func @f(%shape: !shape, %outcome: !outcome) {
  fail.try { // error: invalid-type cannot carry shape
    fail.panic %shape : !shape // error: invalid-type cannot carry shape
  } catch (%caught: !shape) {
  }
  %again = fail.outcome -> !outcome { // error: invalid-type cannot carry shape
    %ok = fail.unwrap %outcome : !outcome // error: invalid-type cannot carry shape
    fail.yield %ok : i1
  }
  return
}
// -----
func.func @f(%box: !dyn.any) {
  %is = dyn.is %box {assay.fails = #fail.false} : f64 // error: invalid-attribute no op of dyn
  return
}
// -----
func.func private @open(i32) -> i32
func.func @f(%box: !dyn.any) {
  %n = dyn.call @open(%box) {assay.fails = #fail.value<-1 : i32>} : (!dyn.any) -> i32 // error: invalid-attribute no op of dyn
  return
}
// -----
!T = !dyn.param<"T">
func.func private @holds(%x: !T) -> i1 {
  %ok = call @holds(%x) {assay.fails = #fail.false} : (!T) -> i1 // error: invalid-attribute call of a generic function
  return %ok : i1
}
func.func @f(%n: i32) {
  dyn.call @holds(%n) : (i32) -> i1
  return
}
// -----
func.func @f() {
  data.constant([i32, 3 : i32]) : !own.ref<!dyn.abstract<"shape">> // error: type-mismatch no constant can have
  return
}
