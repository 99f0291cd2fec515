// Destructors run in the order of recursion, however deep a value is: down the chain, and then back up.
// expect: 500 0

!ticket = !data.struct<"Ticket", number: i32, destructor @punch>
!link = !data.struct<"Link", before: !ticket, next: !data.optional<!data.box<!data.self<"Link">>>, after: !data.rc<!ticket>>
!next = !data.optional<!data.box<!link>>

memref.global "private" @expected : memref<i32> = dense<0>
memref.global "private" @wrong : memref<i32> = dense<0>

func.func private @punch(%number: i32) {
  %one = arith.constant 1 : i32
  %expected = memref.get_global @expected : memref<i32>
  %due = memref.load %expected[] : memref<i32>
  %following = arith.addi %due, %one : i32
  memref.store %following, %expected[] : memref<i32>
  %early = arith.cmpi ne, %number, %due : i32
  scf.if %early {
    %wrong = memref.get_global @wrong : memref<i32>
    memref.store %one, %wrong[] : memref<i32>
  }
  return
}

func.func @main() -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %last = arith.constant 249 : i32
  %half = arith.constant 250 : i32
  %none = data.variant None : !next
  %chain = scf.for %i = %zero to %half step %one iter_args(%rest = %none) -> !next : i32 {
    %down = arith.subi %last, %i : i32
    %up = arith.addi %half, %i : i32
    %before = data.pack(%down) : !ticket
    %ticket = data.pack(%up) : !ticket
    %after = data.share %ticket : !data.rc<!ticket>
    %link = data.pack(%before, %rest, %after) : !link
    %box = data.box %link : !data.box<!link>
    %some = data.variant Some(%box) : !next
    scf.yield %some : !next
  }
  own.drop %chain : !next
  %expected = memref.get_global @expected : memref<i32>
  %wrong = memref.get_global @wrong : memref<i32>
  %punched = memref.load %expected[] : memref<i32>
  %disorder = memref.load %wrong[] : memref<i32>
  return %punched, %disorder : i32, i32
}
