// How often each of n numbers had come before it, in all, among 1,024 that are possible.
// Exercises a list that grows, and a map.

!keys = !data.list<i64>
!counts = !data.map<i64, i64>

func.func @run(%n: i64) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %multiplier = arith.constant 6364136223846793005 : i64
  %shift = arith.constant 54 : i64
  %spread = arith.constant 1000003 : i64
  %keys = data.list() : !keys
  %growing = own.borrow_mut %keys : !keys
  %last = scf.for %i = %zero to %n step %one iter_args(%random = %one) -> i64 : i64 {
    %product = arith.muli %random, %multiplier : i64
    %next = arith.addi %product, %one : i64
    %top = arith.shrui %next, %shift : i64
    %key = arith.muli %top, %spread : i64
    data.list_push %growing, %key : !own.mut<!keys>
    scf.yield %next : i64
  }
  %counts = data.map : !counts
  %counting = own.borrow_mut %counts : !counts
  %length = data.list_length %keys : !keys
  %total = scf.for %i = %c0 to %length step %c1 iter_args(%sum = %zero) -> i64 {
    %key = data.list_get %keys[%i] : !keys
    %place = data.map_entry %counting[%key] or %zero : !own.mut<!counts>
    %seen = own.copy %place : !own.mut<i64>
    %more = arith.addi %seen, %one : i64
    own.assign %more, %place : !own.mut<i64>
    %next = arith.addi %sum, %seen : i64
    scf.yield %next : i64
  }
  return %total : i64
}
