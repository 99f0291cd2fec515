func.func @use_before_definition() {
  %a = arith.addi %b, %b : i32 // error: dominance ahead of its definition
  %c = arith.addi %b, %a : i32
  %b = arith.constant 1 : i32
  return
}
// -----
func.func @own_result() {
  %a = arith.addi %a, %a : i32 // error: dominance the very op
  return
}
// -----
func.func @own_result_in_region(%c: i1) {
  %a = scf.if %c -> i1 {
    scf.yield %a : i1 // error: dominance the very op
  } else {
    scf.yield %c : i1
  }
  return
}
// -----
func.func @one_path_only(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^join
^left:
  %a = arith.constant 1 : i32
  cf.br ^join
^join:
  return %a : i32 // error: dominance every path
}
// -----
func.func @argument_of_one_path(%c: i1) {
  cf.cond_br %c, ^left(%c : i1), ^join
^left(%a: i1):
  cf.br ^join
^join:
  scf.if %c {
    cf.assert %a, "" // error: dominance every path
  }
  return
}
// -----
func.func @defined_where_unreachable() -> i32 {
  cf.br ^end
^dead:
  %a = arith.constant 1 : i32
  cf.br ^end
^end:
  return %a : i32 // error: dominance every path
}
// -----
func.func @defined_in_a_later_region(%c: i1) {
  cf.assert %a, "" // error: dominance does not enclose
  scf.if %c {
    %a = arith.constant true
  }
  return
}
// -----
%outer = arith.constant 1 : i32
func.func @isolated() -> i32 {
  return %outer : i32 // error: dominance outside @isolated
}
// -----
%outer = arith.constant 1 : i32
func.func @isolated_even_where_unreachable() -> i32 {
  "test.end"() : () -> ()
^dead:
  return %outer : i32 // error: dominance outside @isolated
}
// -----
func.func @dominator_later_in_the_text() -> i32 {
  cf.br ^first
^second:
  return %a : i32
^first:
  %a = arith.constant 1 : i32
  cf.br ^second
}
// -----
func.func @unreachable_blocks_have_no_order() {
  return
^dead:
  %a = arith.addi %a, %b : i32
  %b = arith.constant 1 : i32
  return
}
// -----
func.func @regions_in_unreachable_blocks_have_one(%c: i1) {
  return
^dead:
  scf.if %c {
    cf.assert %a, "" // error: dominance ahead of its definition
  }
  %a = arith.constant true
  return
}
// -----
// A module is a graph region.
%a = arith.addi %a, %b : i32
%b = arith.constant 1 : i32
// -----
func.func @one_unregistered_block_may_be_a_graph() {
  "test.region"() ({
    %a = arith.addi %b, %b : i32
    %b = arith.constant 1 : i32
  }) : () -> ()
  return
}
// -----
"test.region"() ({
  %a = arith.addi %b, %b : i32 // error: dominance ahead of its definition
  %b = arith.constant 1 : i32
  cf.br ^next
^next:
  "test.end"() : () -> ()
}) : () -> ()
