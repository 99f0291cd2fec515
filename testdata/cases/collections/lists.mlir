// Elements move in and out, and a copy has its own.
// expect: true true 2 true

!s = !data.string
!list = !data.list<!s>

func.func @main() -> (i1, i1, index, i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %a = data.string "a"
  %b = data.string_concat %a, %a : !s, !s
  %list = data.list(%a, %b) : !list
  %before = own.copy %list : !list
  %m = own.borrow_mut %list : !list
  scf.for %i = %c0 to %c5 step %c1 {
    %digit = data.string_from_int %i : index
    data.list_push %m, %digit : !own.mut<!list>
  }
  %first = data.list_remove %m[%c0] : !own.mut<!list>
  data.list_insert %m[%c5], %first : !own.mut<!list>
  %zero = data.list_set %m[%c1], %b : !own.mut<!list>
  %last = data.list_pop %m : !own.mut<!list>
  %place = data.list_at %m[%c0] : !own.mut<!list>
  data.string_append %place, %zero : !own.mut<!s>, !s

  %want = data.constant(["aa0", "aa", "1", "2", "3", "a"]) : !own.ref<!list>
  %edited = data.equal %list, %want : !list, !own.ref<!list>
  %four = data.constant(["Some", "4"]) : !own.ref<!data.optional<!s>>
  %popped = data.equal %last, %four : !data.optional<!s>, !own.ref<!data.optional<!s>>
  %length = data.list_length %before : !list
  %second = data.list_get %before[%c1] : !list
  %untouched = data.equal %second, %b : !s, !s
  return %edited, %popped, %length, %untouched : i1, i1, index, i1
}
