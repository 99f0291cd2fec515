// A mark "copies" counts the copies of owners that are left in the function on its line, and "takes" gives its parameters.
!s = !data.string
!pair = !data.struct<"Pair", name: !s, rank: i32>
func.func private @keep(!s)
func.func private @look(!own.ref<!s>)

func.func @last_use_moves(%s: !s) { // copies: 0
  call @keep(%s) : (!s) -> ()
  return
}
func.func @earlier_uses_retain(%s: !s) -> (!s, !s) { // copies: 2
  call @keep(%s) : (!s) -> ()
  return %s, %s : !s, !s
}
func.func @each_path_has_its_last_use(%s: !s, %p: i1) { // copies: 0
  scf.if %p {
    func.call @keep(%s) : (!s) -> ()
  } else {
    func.call @keep(%s) : (!s) -> ()
  }
  return
}
func.func @a_loop_uses_it_again(%s: !s, %from: index, %to: index, %step: index) { // copies: 1
  scf.for %i = %from to %to step %step {
    func.call @keep(%s) : (!s) -> ()
  }
  return
}
func.func @a_borrow_is_a_use(%s: !s) { // copies: 1
  %r = own.borrow %s : !s
  call @keep(%s) : (!s) -> ()
  call @look(%r) : (!own.ref<!s>) -> ()
  return
}
func.func @so_is_keep_alive(%s: !s) { // copies: 1
  call @keep(%s) : (!s) -> ()
  own.keep_alive %s : !s
  return
}
func.func @only_its_own_edge_retains(%s: !s, %p: i1, %byte: i8) { // copies: 1
  %m = own.borrow_mut %s : !s
  cf.cond_br %p, ^shares(%s : !s), ^changes
^shares(%t: !s):
  call @keep(%s) : (!s) -> ()
  return
^changes:
  data.string_push %m, %byte : !own.mut<!s>
  return
}
func.func @a_pair_cancels(%r: !own.ref<!pair>) -> index { // copies: 0
  %mine = own.copy %r : !own.ref<!pair>
  %name = data.field %mine[name] : !pair
  %n = data.string_length %name : !s
  return %n : index
}
func.func @unless_the_original_changes(%m: !own.mut<!s>, %byte: i8) -> index { // copies: 1
  %before = own.copy %m : !own.mut<!s>
  data.string_push %m, %byte : !own.mut<!s>
  %n = data.string_length %before : !s
  return %n : index
}
func.func @a_value_may_come_from_itself_where_nothing_runs() { // copies: 2
  return
^never:
  %a = own.copy %b : !s
  %b = own.copy %a : !s
  return
}
// -----
!s = !data.string
!maybe = !data.optional<!s>
!file = !data.struct<"File", descriptor: i32, destructor @close>
func.func private @close(i32)
func.func private @keep(!s)

func.func private @reads(%s: !s) -> index { // takes: ref
  %n = data.string_length %s : !s
  return %n : index
}
func.func private @matches(%maybe: !maybe) { // takes: ref
  data.match %maybe : !maybe
  case Some(%s) {
    %n = func.call @reads(%s) : (!s) -> index
  }
  default {
  }
  return
}
func.func private @hands_round(%a: !s, %b: !s) { // takes: ref ref
  call @hands_round(%b, %a) : (!s, !s) -> ()
  return
}
func.func private @hands_on(%a: !s, %b: !s) { // takes: owner ref
  call @keep(%a) : (!s) -> ()
  call @hands_round(%b, %b) : (!s, !s) -> ()
  return
}
func.func private @changes(%s: !s, %byte: i8) { // takes: owner plain
  %m = own.borrow_mut %s : !s
  data.string_push %m, %byte : !own.mut<!s>
  return
}
func.func private @has_its_address_taken(%s: !s) { // takes: owner
  return
}
func.func private @may_run_a_destructor(%file: !data.rc<!file>) { // takes: owner
  return
}
func.func @is_public(%s: !s) { // takes: owner
  return
}
func.func @no_retain_for_a_borrowed_parameter(%s: !s, %maybe: !maybe) -> (!s, !maybe) { // copies: 0
  %n = call @reads(%s) : (!s) -> index
  call @matches(%maybe) : (!maybe) -> ()
  call @hands_round(%s, %s) : (!s, !s) -> ()
  return %s, %maybe : !s, !maybe
}
func.func @calls_the_rest(%s: !s, %byte: i8, %file: !data.rc<!file>) -> ((!s) -> ()) { // copies: 3
  call @hands_on(%s, %s) : (!s, !s) -> ()
  call @changes(%s, %byte) : (!s, i8) -> ()
  call @has_its_address_taken(%s) : (!s) -> ()
  call @is_public(%s) : (!s) -> ()
  call @may_run_a_destructor(%file) : (!data.rc<!file>) -> ()
  %f = constant @has_its_address_taken : (!s) -> ()
  return %f : (!s) -> ()
}
