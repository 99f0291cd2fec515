package explain

import "github.com/assay/assay/diag"

var ownership = []Explanation{
	{
		Code:    diag.UseAfterMove,
		Summary: "an owner is used after it was moved",
		Detail: `An owner is consumed by own.move, and by being passed, returned, yielded or
branched with. One path that consumes it is enough, and that may be an earlier
iteration of a loop. Use the new owner, or pass a borrow instead.`,
		Command: "verify",
		Example: `func.func @f(%a: !own.array<i32>) {
  %b = own.move %a : !own.array<i32>
  %r = own.borrow %a : !own.array<i32>
  return
}`,
	},
	{
		Code:    diag.UseAfterDrop,
		Summary: "an owner is used after it was dropped",
		Detail: `own.drop frees an owner's memory. Move the drop after the last use, or leave
it out: an owner is dropped when its scope ends.`,
		Command: "verify",
		Example: `func.func @f(%a: !own.array<i32>) {
  own.drop %a : !own.array<i32>
  %r = own.borrow %a : !own.array<i32>
  return
}`,
	},
	{
		Code:    diag.DoubleDrop,
		Summary: "an owner is dropped twice",
		Detail: `Some path to this own.drop has dropped the owner already. Leave the second drop
out, or write own.drop_if_owned, which does nothing on such a path.`,
		Command: "verify",
		Example: `func.func @f(%a: !own.array<i32>, %p: i1) {
  scf.if %p {
    own.drop %a : !own.array<i32>
  }
  own.drop %a : !own.array<i32>
  return
}`,
	},
	{
		Code:    diag.BorrowConflict,
		Summary: "an op invalidates a borrow that is used later",
		Detail: `A borrow lives until its last use. While a shared one lives, its lender can be
read and shared again, but not written, borrowed mutably, moved or dropped.
While a mutable one lives, its lender cannot be used at all. Passing an
!own.mut reborrows it. Finish with the first borrow sooner, or borrow again.`,
		Command: "verify",
		Example: `func.func @f(%a: !own.array<i32>) -> index {
  %r = own.borrow %a : !own.array<i32>
  %m = own.borrow_mut %a : !own.array<i32>
  %n = own.length %r : !own.ref<!own.array<i32>>
  return %n : index
}`,
	},
	{
		Code:    diag.DanglingBorrow,
		Summary: "a borrow outlives its owner",
		Detail: `An owner is dropped where control leaves its region or the blocks that its
definition dominates, or comes round to the definition again. No borrow of it
may be passed beyond that. Pass the owner itself, or define it further out.`,
		Command: "verify",
		Example: `func.func @f(%a: !own.array<i32>) -> !own.ref<!own.array<i32>> {
  %r = own.borrow %a : !own.array<i32>
  return %r : !own.ref<!own.array<i32>>
}`,
	},
	{
		Code:    diag.InvalidHandle,
		Summary: "a handle is where its ownership cannot be followed",
		Detail: `Handles go through the ops of own, calls, returns, branches, and the structured
ops that yield or carry values, and the ops of data. arith.select takes borrows
but not owners. No other op may take or give a handle, only the types of data may
contain an owner, and a variable stays where it is made.`,
		Command: "verify",
		Example: `func.func @f(%p: i1, %a: !own.array<i32>, %b: !own.array<i32>) {
  %c = arith.select %p, %a, %b : !own.array<i32>
  return
}`,
	},
	{
		Code:    diag.NotConsumed,
		Summary: "a value that cannot be dropped is not consumed",
		Detail: `A struct that is nodrop, and whatever holds one, must be unpacked or passed on
along every path, those that a failure takes too. The notes show a path on which
it is not. Consume it there, or give the struct a destructor.`,
		Command: "verify",
		Example: `!ticket = !data.struct<"Ticket", seat: i32, nodrop>
func.func @f(%ticket: !ticket, %boards: i1) {
  scf.if %boards {
    %seat = data.unpack %ticket : !ticket
  }
  return
}`,
	},
	{
		Code:    diag.NotCopyable,
		Summary: "an op would copy a value that cannot be copied",
		Detail: `A struct that is nocopy or has a destructor cannot be copied, nor can what holds
one, unless that is a counted reference. Borrow the value, move it, or share it
through a !data.rc.`,
		Command: "verify",
		Example: `!key = !data.struct<"Key", bits: i64, nocopy>
func.func @f(%key: !own.ref<!key>) -> !key {
  %second = own.copy %key : !own.ref<!key>
  return %second : !key
}`,
	},
	{
		Code:    diag.NotPublishable,
		Summary: "a value to be published holds what cannot be shared",
		Detail: `Published data never changes and is never dropped. So it can hold no memref or
pointer, and nothing that has a destructor or must be consumed. The message
gives the path to the nearest such part: [] is an element, and .* what a
reference points to.`,
		Command: "verify",
		Example: `!job = !data.struct<"Job", name: !data.string, scratch: memref<4xi8>>
func.func @f(%jobs: !data.list<!job>) {
  %frozen = data.publish %jobs : !data.list<!job>
  return
}`,
	},
	{
		Code:    diag.UnsetVariable,
		Summary: "a variable is read where it may have no value",
		Detail: `A data.var starts unset, and data.take unsets it again. Every path to a read or
a borrow of it must have set it since, whatever the path's conditions. Set it
first, or hold a !data.optional in it. A data.static is checked as the program
runs, and to read one before it is set aborts.`,
		Command: "verify",
		Example: `func.func @f(%p: i1, %x: i32) -> i32 {
  %v = data.var : !data.var<i32>
  scf.if %p {
    data.set %x, %v : !data.var<i32>
  }
  %y = data.get %v : !data.var<i32>
  return %y : i32
}`,
	},
	{
		Code:    diag.NotExhaustive,
		Summary: "a match leaves out a case",
		Detail: `A data.match must have a region for every arm of its enum, or for every value of
its integer. Add the missing cases, or a default.`,
		Command: "verify",
		Example: `func.func @f(%maybe: !data.optional<i32>) -> i32 {
  %n = data.match %maybe : !data.optional<i32> -> i32
  case Some(%x) {
    data.yield %x : i32
  }
  return %n : i32
}`,
	},
}
