// An array that is only dropped goes, unless its size might trap. A flag goes with the path that needed it.
func.func @f(%n: index) {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %no = arith.constant false
  %dead = own.alloc %c4 : !own.array<i32>
  %unknown = own.alloc %n : !own.array<i32>
  %bad = own.alloc %negative : !own.array<i32>
  scf.if %no {
    own.drop %unknown : !own.array<i32>
  }
  return
}
// folds to
func.func @f(%n: index) {
  %negative = arith.constant -1 : index
  %unknown = own.alloc %n : !own.array<i32>
  %bad = own.alloc %negative : !own.array<i32>
  own.drop %bad : !own.array<i32>
  own.drop %unknown : !own.array<i32>
  return
}
// -----
// An owner is dropped where its region ended.
func.func private @next()
func.func @f(%n: index) {
  scf.execute_region {
    %a = own.alloc %n : !own.array<i32>
    scf.yield
  }
  call @next() : () -> ()
  return
}
// folds to
func.func private @next()
func.func @f(%n: index) {
  %a = own.alloc %n : !own.array<i32>
  own.drop %a : !own.array<i32>
  call @next() : () -> ()
  return
}
