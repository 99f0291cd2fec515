// What two values share is not looked into, here 2^60 leaves, unless it may hold a NaN.
// expect: true false

!tree = !data.enum<"Tree", Leaf, Fork(!data.rc<!data.self<"Tree">>, !data.rc<!data.self<"Tree">>)>

func.func @main() -> (i1, i1) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %height = arith.constant 60 : index
  %leaf = data.variant Leaf : !tree
  %tree = scf.for %i = %zero to %height step %one iter_args(%below = %leaf) -> !tree {
    %shared = data.share %below : !data.rc<!tree>
    %fork = data.variant Fork(%shared, %shared) : !tree
    scf.yield %fork : !tree
  }
  %frozen = data.publish %tree : !tree
  %equal = data.equal %tree, %frozen : !tree, !own.ref<!tree>

  %nan = arith.constant 0x7FC00000 : f32
  %odd = data.share %nan : !data.rc<f32>
  %reflexive = data.equal %odd, %odd : !data.rc<f32>, !data.rc<f32>
  return %equal, %reflexive : i1, i1
}
