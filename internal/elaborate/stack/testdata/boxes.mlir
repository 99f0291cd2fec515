// A mark "allocates" says how often @main goes to the heap, and "gives" what it returns.

// A box that is carried round a loop, written through and replaced.
// allocates: 0
// gives: 145
!box = !data.box<i32>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c10 = arith.constant 10 : i32
  %first = data.box %c0 : !box
  %last = scf.for %i = %c0 to %c10 step %c1 iter_args(%box = %first) -> !box : i32 {
    %fresh = data.box %i : !box
    %seen = data.deref %box : !box
    %old = own.copy %seen : !own.ref<i32>
    %m = own.borrow_mut %fresh : !box
    %place = data.deref %m : !own.mut<!box>
    %sum = arith.addi %old, %i : i32
    %more = arith.addi %sum, %c10 : i32
    own.assign %more, %place : !own.mut<i32>
    %spare = data.box %c0 : !box
    %taken = own.replace %spare, %m : !own.mut<!box>
    scf.yield %taken : !box
  }
  %r = data.unbox %last : !box
  return %r : i32
}
// -----
// A nullable reference to a local value, chosen by a jump.
// allocates: 0
// gives: 7
!box = !data.box<i32>
!nullable = !data.optional<!box>
func.func private @or_zero(%x: i32, %has: i1) -> i32 {
  cf.cond_br %has, ^some, ^none
^some:
  %box = data.box %x : !box
  %some = data.variant Some(%box) : !nullable
  cf.br ^use(%some : !nullable)
^none:
  %none = data.variant None : !nullable
  cf.br ^use(%none : !nullable)
^use(%option: !nullable):
  %r = data.match %option : !nullable -> i32
  case Some(%held) {
    %value = data.unbox %held : !box
    data.yield %value : i32
  }
  default(%rest) {
    %zero = arith.constant 0 : i32
    data.yield %zero : i32
  }
  return %r : i32
}
func.func @main() -> i32 {
  %x = arith.constant 7 : i32
  %true = arith.constant true
  %false = arith.constant false
  %a = func.call @or_zero(%x, %true) : (i32, i1) -> i32
  %b = func.call @or_zero(%x, %false) : (i32, i1) -> i32
  %r = arith.addi %a, %b : i32
  return %r : i32
}
// -----
// A nullable reference that is passed about adds nothing to the one allocation of what it refers to.
// allocates: 1
// gives: 1
!nullable = !data.optional<!data.rc<i32>>
func.func private @wrap(%x: !data.rc<i32>) -> !data.optional<!nullable> {
  %some = data.variant Some(%x) : !nullable
  %present = data.variant Some(%some) : !data.optional<!nullable>
  return %present : !data.optional<!nullable>
}
func.func @main() -> i32 {
  %x = arith.constant 7 : i32
  %shared = data.share %x : !data.rc<i32>
  %field = func.call @wrap(%shared) : (!data.rc<i32>) -> !data.optional<!nullable>
  %tag = data.tag %field : !data.optional<!nullable>
  return %tag : i32
}
// -----
// An optional of a value, and the answer of a lookup.
// allocates: 0
// gives: 20
!map = !data.map<i32, i32>
!option = !data.optional<i32>
func.func private @find(%key: i32) -> !option {
  %map = data.constant([[1 : i32, 10 : i32], [2 : i32, 20 : i32]]) : !own.ref<!map>
  %found = data.map_lookup %map[%key] : !own.ref<!map>, i32
  %r = own.copy %found : !own.ref<!option>
  return %r : !option
}
func.func @main() -> i32 {
  %key = arith.constant 2 : i32
  %found = func.call @find(%key) : (i32) -> !option
  %r = data.payload %found[Some] : !option
  return %r : i32
}
// -----
// A box may be lent to a call, compared and copied. Only the copy is on the heap.
// allocates: 1
// gives: 5 true
!box = !data.box<i32>
func.func private @read(%box: !own.ref<!box>) -> i32 {
  %seen = data.deref %box : !own.ref<!box>
  %r = own.copy %seen : !own.ref<i32>
  return %r : i32
}
func.func private @keep(%box: !box) -> !box {
  return %box : !box
}
func.func @main() -> (i32, i1) {
  %x = arith.constant 5 : i32
  %box = data.box %x : !box
  %lent = own.borrow %box : !box
  %r = func.call @read(%lent) : (!own.ref<!box>) -> i32
  %copy = own.copy %box : !box
  %kept = func.call @keep(%copy) : (!box) -> !box
  %equal = data.equal %box, %kept : !box, !box
  return %r, %equal : i32, i1
}
// -----
// Each of these escapes: into another box, by a call that may replace it, by a borrow
// that comes back, and by meeting one that is returned.
// allocates: 6
// gives: 3
!box = !data.box<i32>
func.func private @renew(%place: !own.mut<!box>) {
  %x = arith.constant 3 : i32
  %box = data.box %x : !box
  own.assign %box, %place : !own.mut<!box>
  return
}
func.func private @same(%box: !own.ref<!box>) -> !own.ref<!box> {
  return %box : !own.ref<!box>
}
func.func private @make(%x: i32) -> !box {
  %box = data.box %x : !box
  return %box : !box
}
func.func @main() -> i32 {
  %x = arith.constant 5 : i32
  %true = arith.constant true
  %inner = data.box %x : !box
  %outer = data.box %inner : !data.box<!box>
  %changed = data.box %x : !box
  %m = own.borrow_mut %changed : !box
  func.call @renew(%m) : (!own.mut<!box>) -> ()
  %lender = data.box %x : !box
  %lent = own.borrow %lender : !box
  %back = func.call @same(%lent) : (!own.ref<!box>) -> !own.ref<!box>
  %made = func.call @make(%x) : (i32) -> !box
  %either = scf.if %true -> !box {
    %local = data.box %x : !box
    scf.yield %local : !box
  } else {
    scf.yield %made : !box
  }
  %r = data.unbox %changed : !box
  return %r : i32
}
// -----
// What a box holds still ends once, and where the box did.
// allocates: 0
// gives: 21
!guard = !data.struct<"Guard", digit: i32, destructor @note>
!box = !data.box<!guard>
memref.global "private" @log : memref<i32> = dense<0>
func.func private @note(%digit: i32) {
  %ten = arith.constant 10 : i32
  %log = memref.get_global @log : memref<i32>
  %old = memref.load %log[] : memref<i32>
  %shifted = arith.muli %old, %ten : i32
  %new = arith.addi %shifted, %digit : i32
  memref.store %new, %log[] : memref<i32>
  return
}
func.func private @scope(%early: i1) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %a = data.pack(%one) : !guard
  %first = data.box %a : !box
  %b = data.pack(%two) : !guard
  %second = data.box %b : !box
  scf.if %early {
    %moved = own.move %second : !box
  }
  return
}
func.func @main() -> i32 {
  %true = arith.constant true
  func.call @scope(%true) : (i1) -> ()
  %log = memref.get_global @log : memref<i32>
  %r = memref.load %log[] : memref<i32>
  return %r : i32
}
// -----
// A large value stays in its box.
// allocates: 1
// gives: 9
func.func @main() -> i4096 {
  %x = arith.constant 9 : i4096
  %box = data.box %x : !data.box<i4096>
  %r = data.unbox %box : !data.box<i4096>
  return %r : i4096
}
// -----
// A variable that is borrowed mutably has a slot, and a failure cleans it up.
// allocates: 0
// gives: 8 -8
!box = !data.box<i32>
!var = !data.var<!box>
func.func private @double(%x: i32, %fails: i1) -> i32 attributes {assay.fails = #fail.panic<i32>} {
  %v = data.var : !var
  %box = data.box %x : !box
  data.set %box, %v : !var
  %m = own.borrow_mut %v : !var
  %place = data.deref %m : !own.mut<!box>
  %twice = arith.addi %x, %x : i32
  own.assign %twice, %place : !own.mut<i32>
  scf.if %fails {
    %seen = own.borrow %v : !var
    %held = data.deref %seen : !own.ref<!box>
    %error = own.copy %held : !own.ref<i32>
    fail.panic %error : i32
  }
  %taken = data.take %v : !var
  %r = data.unbox %taken : !box
  return %r : i32
}
func.func private @attempt(%fails: i1) -> i32 {
  %x = arith.constant 4 : i32
  %r = fail.try -> (i32) {
    %n = func.call @double(%x, %fails) : (i32, i1) -> i32
    fail.yield %n : i32
  } catch (%error: i32) {
    %zero = arith.constant 0 : i32
    %negative = arith.subi %zero, %error : i32
    fail.yield %negative : i32
  }
  return %r : i32
}
func.func @main() -> (i32, i32) {
  %true = arith.constant true
  %false = arith.constant false
  %a = func.call @attempt(%false) : (i1) -> i32
  %b = func.call @attempt(%true) : (i1) -> i32
  return %a, %b : i32, i32
}
