// Compile-time integers on both sides of each target's limit for a small one become static data, and stay keys.
!int = !data.integer
!powers = !data.map<!int, index>

func.func private @power(%places: index) -> !int {
  %minus_one = data.integer "-1"
  %power = data.integer_shl %minus_one, %places : !int
  return %power : !int
}

// expect: 130 8385 1
func.func @main() -> (index, index, i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 130 : index
  %table = comptime.eval -> (!powers) {
    %powers = data.map : !powers
    %m = own.borrow_mut %powers : !powers
    scf.for %i = %zero to %end step %one {
      %key = func.call @power(%i) : (index) -> !int
      %old = data.map_insert %m[%key], %i : !own.mut<!powers>
    }
    comptime.yield %powers : !powers
  }
  %first = data.integer "-1"
  %last, %sum = scf.for %i = %zero to %end step %one iter_args(%key = %first, %sofar = %zero) -> (!int, index) {
    %found = data.map_lookup %table[%key] : !powers, !int
    %copy = own.copy %found : !own.ref<!data.optional<index>>
    %places = fail.unwrap %copy : !data.optional<index>
    %more = arith.addi %sofar, %places : index
    %double = data.integer_add %key, %key : !int, !int
    scf.yield %double, %more : !int, index
  }
  %length = data.map_length %table : !powers
  %published = data.publish %last : !int
  %wanted = data.integer "-1361129467683753853853498429727072845824"
  %same = data.equal %published, %wanted : !own.ref<!int>, !int
  return %length, %sum, %same : index, index, i1
}
