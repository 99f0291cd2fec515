!ticket = !data.struct<"Ticket", seat: i32, nodrop>
func.func private @board(!ticket)
func.func @on_every_path(%t: !ticket, %p: i1) {
  scf.if %p {
    func.call @board(%t) : (!ticket) -> ()
  } else {
    %seat = data.unpack %t : !ticket
  }
  return
}
func.func @on_one_path(%t: !ticket, %p: i1) { // note: %t is defined here
  scf.if %p { // note: the path finds this condition false
    func.call @board(%t) : (!ticket) -> ()
  }
  return // error: not-consumed
}
func.func @through_blocks(%t: !ticket, %p: i1, %n: i32) {
  cf.cond_br %p, ^boards, ^waits // note: the path jumps to the block on line 19
^waits:
  data.match %n : i32 // note: the path takes the case that has 3
  case 3 to 5 {
  }
  default {
    func.call @board(%t) : (!ticket) -> ()
  }
  return // error: not-consumed
^boards:
  call @board(%t) : (!ticket) -> ()
  return
}
func.func @in_an_arm(%maybe: !data.optional<!ticket>) {
  data.match %maybe : !data.optional<!ticket>
  case None {
  }
  case Some(%t) {
    data.yield // error: not-consumed
  }
  return
}
func.func @in_a_box(%b: !data.box<!ticket>) {
  return // error: not-consumed
}
func.func @each_turn(%seat: i32, %from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    %t = data.pack(%seat) : !ticket
    scf.yield // error: not-consumed
  }
  return
}
func.func @carried(%t: !ticket, %from: index, %to: index, %step: index) -> !ticket {
  %last = scf.for %i = %from to %to step %step iter_args(%held = %t) -> !ticket {
    scf.yield %held : !ticket
  }
  return %last : !ticket
}
func.func @never_ends(%t: !ticket) {
  ub.unreachable
}
func.func @copied(%t: !ticket) -> !ticket {
  %second = own.copy %t : !ticket
  return %second : !ticket // error: not-consumed
}
func.func @overwritten(%a: !ticket, %b: !ticket) -> !ticket {
  %v = data.var : !data.var<!ticket>
  data.set %a, %v : !data.var<!ticket>
  data.set %b, %v : !data.var<!ticket> // error: not-consumed
  %last = data.take %v : !data.var<!ticket>
  return %last : !ticket
}
func.func @left_in_a_variable(%a: !ticket) {
  %v = data.var : !data.var<!ticket>
  data.set %a, %v : !data.var<!ticket>
  return // error: not-consumed
}
// -----
!ticket = !data.struct<"Ticket", seat: i32, nodrop>
!refundable = !data.struct<"Refundable", seat: i32, nodrop, failing destructor @refund>
!wallet = !data.struct<"Wallet", ticket: !ticket, destructor @empty>
func.func private @refund(i32)
func.func private @empty(!ticket)
func.func private @risky() attributes {assay.fails = #fail.panic<i32>}
func.func @propagates(%t: !ticket) -> !ticket attributes {assay.fails = #fail.panic<i32>} {
  call @risky() : () -> () // error: not-consumed
  return %t : !ticket
}
func.func @refunds(%t: !refundable) -> !refundable attributes {assay.fails = #fail.panic<i32>} {
  call @risky() : () -> ()
  return %t : !refundable
}
func.func @but_only_on_failure(%t: !refundable) {
  return // error: not-consumed
}
func.func @aborts(%t: !ticket) -> !ticket {
  call @risky() : () -> ()
  return %t : !ticket
}
func.func @caught(%t: !ticket) {
  fail.try {
    func.call @risky() : () -> () // note: the path takes the failure of @risky
    %seat = data.unpack %t : !ticket
  } catch {
  }
  return // error: not-consumed
}
func.func @handled(%t: !ticket) {
  fail.try {
    func.call @risky() : () -> ()
    %seat = data.unpack %t : !ticket
  } catch {
    %seat = data.unpack %t : !ticket
  }
  return
}
func.func @a_destructor_consumes_it(%w: !wallet) {
  return
}
