// Failures through matches on an owned tree, lookups, and recursion, with nothing leaked.
!Expr = !data.enum<"Expr", Num(i64), Name(!data.string), Div(!data.box<!data.self<"Expr">>, !data.box<!data.self<"Expr">>)>
!Child = !data.box<!Expr>
!Names = !data.map<!data.string, i64>

func.func private @divide(%a: i64, %b: i64) -> i64 attributes {assay.fails = #fail.panic<!data.string>} {
  %zero = arith.constant 0 : i64
  %by_zero = arith.cmpi eq, %b, %zero : i64
  %q = scf.if %by_zero -> i64 {
    %digits = data.string_from_int %a : i64
    %rest = data.string "/0"
    %message = data.string_concat %digits, %rest : !data.string, !data.string
    %never = fail.panic %message : !data.string -> i64
    scf.yield %never : i64
  } else {
    %q = arith.divsi %a, %b : i64
    scf.yield %q : i64
  }
  return %q : i64
}

func.func private @consume(%e: !Expr, %names: !own.ref<!Names>) -> i64 attributes {assay.fails = #fail.panic<!data.string>} {
  %value = data.match %e : !Expr -> i64
  case Num(%n) {
    data.yield %n : i64
  }
  case Name(%name) {
    %copy = own.copy %names : !own.ref<!Names>
    %m = own.borrow_mut %copy : !Names
    %found = data.map_remove %m[%name] : !own.mut<!Names>, !data.string
    %n = fail.unwrap %found, "unbound" : !data.optional<i64>
    data.yield %n : i64
  }
  case Div(%left, %right) {
    %l = data.unbox %left : !Child
    %a = func.call @consume(%l, %names) : (!Expr, !own.ref<!Names>) -> i64
    %r = data.unbox %right : !Child
    %b = func.call @consume(%r, %names) : (!Expr, !own.ref<!Names>) -> i64
    %q = func.call @divide(%a, %b) : (i64, i64) -> i64
    data.yield %q : i64
  }
  return %value : i64
}

func.func private @show(%constant: !own.ref<!Expr>, %names: !own.ref<!Names>) {
  fail.try {
    %e = own.copy %constant : !own.ref<!Expr>
    %n = func.call @consume(%e, %names) : (!Expr, !own.ref<!Names>) -> i64
    vector.print %n : i64
  } catch (%message: !data.string) {
    data.string_print %message : !data.string
    vector.print str "\n"
  }
  return
}

// expect: 21 unbound 42/0
func.func @main() {
  %table = data.map : !Names
  %m = own.borrow_mut %table : !Names
  %x = data.string "x"
  %n = arith.constant 42 : i64
  %old = data.map_insert %m[%x], %n : !own.mut<!Names>
  %names = own.borrow %table : !Names
  %fine = data.constant(["Div", [["Name", "x"]], [["Num", 2]]]) : !own.ref<!Expr>
  %unbound = data.constant(["Div", [["Div", [["Name", "y"]], [["Num", 1]]]], [["Name", "x"]]]) : !own.ref<!Expr>
  %by_zero = data.constant(["Div", [["Div", [["Name", "x"]], [["Num", 0]]]], [["Name", "x"]]]) : !own.ref<!Expr>
  call @show(%fine, %names) : (!own.ref<!Expr>, !own.ref<!Names>) -> ()
  call @show(%unbound, %names) : (!own.ref<!Expr>, !own.ref<!Names>) -> ()
  call @show(%by_zero, %names) : (!own.ref<!Expr>, !own.ref<!Names>) -> ()
  return
}
