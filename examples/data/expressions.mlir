// An interpreter of expressions. It simplifies a tree that it owns, and evaluates one that it borrows.
//
// The program is: let x = 6 in if x < 7 then (x + 0) * (1 * 7) else 0. It has 14 nodes, and 10 once simplified.
// expect: 42 14 42 10

!operator = !data.enum<"Operator", Add, Multiply, Less>
!child = !data.box<!data.self<"Expr">>
!expr = !data.enum<"Expr", Number(i64), Name(!data.string), Binary(!operator, !child, !child),
                   If(!child, !child, !child), Let(!data.string, !child, !child)>
!tree = !data.box<!expr>

// Scopes share their outer scopes, so a binding copies nothing.
!scope = !data.enum<"Scope", Empty, Binding(!data.string, i64, !data.rc<!data.self<"Scope">>)>
!scopes = !data.rc<!scope>

func.func private @look_up(%scopes: !own.ref<!scopes>, %wanted: !own.ref<!data.string>) -> i64 {
  %scope = data.deref %scopes : !own.ref<!scopes>
  %found = data.match %scope : !own.ref<!scope> -> i64
  case Empty {
    %zero = arith.constant 0 : i64
    data.yield %zero : i64
  }
  case Binding(%name, %value, %outer) {
    %order = data.string_compare %name, %wanted : !own.ref<!data.string>, !own.ref<!data.string>
    %result = data.match %order : i32 -> i64
    case 0 {
      %here = own.copy %value : !own.ref<i64>
      data.yield %here : i64
    }
    default {
      %further = func.call @look_up(%outer, %wanted) : (!own.ref<!scopes>, !own.ref<!data.string>) -> i64
      data.yield %further : i64
    }
    data.yield %result : i64
  }
  return %found : i64
}

func.func private @apply(%operator: !operator, %a: i64, %b: i64) -> i64 {
  %result = data.match %operator : !operator -> i64
  case Add {
    %sum = arith.addi %a, %b : i64
    data.yield %sum : i64
  }
  case Multiply {
    %product = arith.muli %a, %b : i64
    data.yield %product : i64
  }
  case Less {
    %less = arith.cmpi slt, %a, %b : i64
    %bit = arith.extui %less : i1 to i64
    data.yield %bit : i64
  }
  return %result : i64
}

// %scopes is counted, so it is passed on freely. Lowering inserts the retains.
func.func private @evaluate(%tree: !own.ref<!tree>, %scopes: !scopes) -> i64 {
  %expr = data.deref %tree : !own.ref<!tree>
  %result = data.match %expr : !own.ref<!expr> -> i64
  case Number(%n) {
    %value = own.copy %n : !own.ref<i64>
    data.yield %value : i64
  }
  case Name(%name) {
    %visible = own.borrow %scopes : !scopes
    %value = func.call @look_up(%visible, %name) : (!own.ref<!scopes>, !own.ref<!data.string>) -> i64
    data.yield %value : i64
  }
  case Binary(%which, %left, %right) {
    %operator = own.copy %which : !own.ref<!operator>
    %a = func.call @evaluate(%left, %scopes) : (!own.ref<!tree>, !scopes) -> i64
    %b = func.call @evaluate(%right, %scopes) : (!own.ref<!tree>, !scopes) -> i64
    %value = func.call @apply(%operator, %a, %b) : (!operator, i64, i64) -> i64
    data.yield %value : i64
  }
  case If(%condition, %then, %else) {
    %zero = arith.constant 0 : i64
    %test = func.call @evaluate(%condition, %scopes) : (!own.ref<!tree>, !scopes) -> i64
    %holds = arith.cmpi ne, %test, %zero : i64
    %chosen = arith.select %holds, %then, %else : !own.ref<!tree>
    %value = func.call @evaluate(%chosen, %scopes) : (!own.ref<!tree>, !scopes) -> i64
    data.yield %value : i64
  }
  case Let(%name, %bound, %body) {
    %key = own.copy %name : !own.ref<!data.string>
    %initial = func.call @evaluate(%bound, %scopes) : (!own.ref<!tree>, !scopes) -> i64
    %binding = data.variant Binding(%key, %initial, %scopes) : !scope
    %inner = data.share %binding : !scopes
    %value = func.call @evaluate(%body, %inner) : (!own.ref<!tree>, !scopes) -> i64
    data.yield %value : i64
  }
  return %result : i64
}

func.func private @size(%tree: !own.ref<!tree>) -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %expr = data.deref %tree : !own.ref<!tree>
  %below = data.match %expr : !own.ref<!expr> -> i64
  case Binary(%operator, %left, %right) {
    %both = func.call @sizes(%left, %right) : (!own.ref<!tree>, !own.ref<!tree>) -> i64
    data.yield %both : i64
  }
  case Let(%name, %bound, %body) {
    %both = func.call @sizes(%bound, %body) : (!own.ref<!tree>, !own.ref<!tree>) -> i64
    data.yield %both : i64
  }
  case If(%condition, %then, %else) {
    %test = func.call @size(%condition) : (!own.ref<!tree>) -> i64
    %arms = func.call @sizes(%then, %else) : (!own.ref<!tree>, !own.ref<!tree>) -> i64
    %all = arith.addi %test, %arms : i64
    data.yield %all : i64
  }
  default {
    data.yield %zero : i64
  }
  %size = arith.addi %below, %one : i64
  return %size : i64
}

func.func private @sizes(%left: !own.ref<!tree>, %right: !own.ref<!tree>) -> i64 {
  %a = call @size(%left) : (!own.ref<!tree>) -> i64
  %b = call @size(%right) : (!own.ref<!tree>) -> i64
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}

// Tells whether a tree is the number that an operator leaves its other operand alone with.
func.func private @is_neutral(%operator: !operator, %tree: !own.ref<!tree>) -> i1 {
  %no = arith.constant false
  %expr = data.deref %tree : !own.ref<!tree>
  %neutral = data.match %expr : !own.ref<!expr> -> i1
  case Number(%n) {
    %value = own.copy %n : !own.ref<i64>
    %fits = data.match %operator : !operator -> i1
    case Add {
      %zero = arith.constant 0 : i64
      %is = arith.cmpi eq, %value, %zero : i64
      data.yield %is : i1
    }
    case Multiply {
      %one = arith.constant 1 : i64
      %is = arith.cmpi eq, %value, %one : i64
      data.yield %is : i1
    }
    case Less {
      data.yield %no : i1
    }
    data.yield %fits : i1
  }
  default {
    data.yield %no : i1
  }
  return %neutral : i1
}

// An operand that is not returned is dropped here.
func.func private @combine(%operator: !operator, %left: !tree, %right: !tree) -> !tree {
  %l = own.borrow %left : !tree
  %drops_left = call @is_neutral(%operator, %l) : (!operator, !own.ref<!tree>) -> i1
  cf.cond_br %drops_left, ^done(%right : !tree), ^try_right
^try_right:
  %r = own.borrow %right : !tree
  %drops_right = call @is_neutral(%operator, %r) : (!operator, !own.ref<!tree>) -> i1
  cf.cond_br %drops_right, ^done(%left : !tree), ^keep
^keep:
  %expr = data.variant Binary(%operator, %left, %right) : !expr
  %both = data.box %expr : !tree
  cf.br ^done(%both : !tree)
^done(%tree: !tree):
  return %tree : !tree
}

func.func private @simplify(%tree: !tree) -> !tree {
  %expr = data.unbox %tree : !tree
  %simple = data.match %expr : !expr -> !tree
  case Binary(%operator, %left, %right) {
    %a = func.call @simplify(%left) : (!tree) -> !tree
    %b = func.call @simplify(%right) : (!tree) -> !tree
    %new = func.call @combine(%operator, %a, %b) : (!operator, !tree, !tree) -> !tree
    data.yield %new : !tree
  }
  case If(%condition, %then, %else) {
    %a = func.call @simplify(%condition) : (!tree) -> !tree
    %b = func.call @simplify(%then) : (!tree) -> !tree
    %c = func.call @simplify(%else) : (!tree) -> !tree
    %choice = data.variant If(%a, %b, %c) : !expr
    %new = data.box %choice : !tree
    data.yield %new : !tree
  }
  case Let(%name, %bound, %body) {
    %a = func.call @simplify(%bound) : (!tree) -> !tree
    %b = func.call @simplify(%body) : (!tree) -> !tree
    %let = data.variant Let(%name, %a, %b) : !expr
    %new = data.box %let : !tree
    data.yield %new : !tree
  }
  default(%leaf) {
    %same = data.box %leaf : !tree
    data.yield %same : !tree
  }
  return %simple : !tree
}

func.func @main() -> (i64, i64, i64, i64) {
  %written = data.constant([["Let", "x", [["Number", 6]],
    [["If", [["Binary", ["Less"], [["Name", "x"]], [["Number", 7]]]],
            [["Binary", ["Multiply"], [["Binary", ["Add"], [["Name", "x"]], [["Number", 0]]]],
                                      [["Binary", ["Multiply"], [["Number", 1]], [["Number", 7]]]]]],
            [["Number", 0]]]]]]) : !own.ref<!tree>
  %empty = data.variant Empty : !scope
  %outermost = data.share %empty : !scopes
  %before = call @evaluate(%written, %outermost) : (!own.ref<!tree>, !scopes) -> i64
  %large = call @size(%written) : (!own.ref<!tree>) -> i64

  %mine = own.copy %written : !own.ref<!tree>
  %simple = call @simplify(%mine) : (!tree) -> !tree
  %view = own.borrow %simple : !tree
  %after = call @evaluate(%view, %outermost) : (!own.ref<!tree>, !scopes) -> i64
  %small = call @size(%view) : (!own.ref<!tree>) -> i64
  return %before, %large, %after, %small : i64, i64, i64, i64
}
