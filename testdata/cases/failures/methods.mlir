// A function that panics is a value whose type gives a result: in a method, a table made at compile time, or a constant.
!outcome = !data.result<i32, !data.string>
!rule = !data.struct<"Rule", limit: i32, check: (!own.ref<!data.self<"Rule">>, i32) -> !outcome>
!check = (!own.ref<!rule>, i32) -> !outcome
!rules = !data.list<!rule>

func.func private @at_most(%self: !own.ref<!rule>, %n: i32) -> i32 attributes {assay.fails = #fail.panic<!data.string>} {
  %field = data.field %self[limit] : !own.ref<!rule>
  %limit = own.copy %field : !own.ref<i32>
  %text = data.string_from_int %n : i32
  %over = arith.cmpi sgt, %n, %limit : i32
  scf.if %over {
    fail.panic %text : !data.string
  }
  %room = arith.subi %limit, %n : i32
  return %room : i32
}

func.func private @apply(%rule: !own.ref<!rule>, %n: i32) -> i32 attributes {assay.fails = #fail.panic<!data.string>} {
  %outcome = data.invoke %rule[check](%n) : !own.ref<!rule>
  %room = fail.unwrap %outcome : !outcome
  return %room : i32
}

func.func private @report(%rule: !own.ref<!rule>, %n: i32) {
  fail.try {
    %room = func.call @apply(%rule, %n) : (!own.ref<!rule>, i32) -> i32
    vector.print %room : i32
  } catch (%text: !data.string) {
    vector.print str "over:"
    data.string_print %text : !data.string
    vector.print str " "
  }
  return
}

// expect: 3 over:12 over:7 2 2 1
func.func @main() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %three = arith.constant 3 : i32
  %seven = arith.constant 7 : i32
  %twelve = arith.constant 12 : i32
  %rules = comptime.eval -> (!own.ref<!rules>) {
    %ten = arith.constant 10 : i32
    %check = func.constant @at_most : !check
    %rule = data.pack(%ten, %check) : !rule
    %made = data.list(%rule) : !rules
    comptime.yield %made : !rules
  }
  %ten = data.list_at %rules[%c0] : !own.ref<!rules>
  call @report(%ten, %seven) : (!own.ref<!rule>, i32) -> ()
  call @report(%ten, %twelve) : (!own.ref<!rule>, i32) -> ()
  %five = data.constant([5 : i32, @at_most]) : !own.ref<!rule>
  call @report(%five, %seven) : (!own.ref<!rule>, i32) -> ()
  call @report(%five, %three) : (!own.ref<!rule>, i32) -> ()

  // A call by name may abort, so it brings a traceback, which the value's type has no room for.
  %direct = call @at_most(%five, %three) : (!own.ref<!rule>, i32) -> i32
  %check = comptime.eval -> (!check) {
    %chosen = func.constant @at_most : !check
    comptime.yield %chosen : !check
  }
  %outcome = func.call_indirect %check(%five, %twelve) : !check
  %arm = data.tag %outcome : !outcome
  return %direct, %arm : i32, i32
}
