// A parallel loop reduces whole structs, and a match keeps the affine loop around it.
// expect: 6 3 4
!summary = !data.struct<"Summary", sum: index, most: index>
func.func @main() -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %empty = data.pack(%c0, %c0) : !summary
  %all = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%empty) -> !summary {
    %one = data.pack(%i, %i) : !summary
    scf.reduce(%one : !summary) {
    ^bb0(%a: !summary, %b: !summary):
      %a_sum, %a_most = data.unpack %a : !summary
      %b_sum, %b_most = data.unpack %b : !summary
      %sum = arith.addi %a_sum, %b_sum : index
      %most = arith.maxui %a_most, %b_most : index
      %both = data.pack(%sum, %most) : !summary
      scf.reduce.return %both : !summary
    }
  }
  %sum, %most = data.unpack %all : !summary

  %none = data.variant None : !data.optional<index>
  %last = affine.for %i = 0 to 4 iter_args(%seen = %none) -> !data.optional<index> {
    %count = data.match %seen : !data.optional<index> -> index
    case Some(%earlier) {
      %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
      data.yield %next : index
    }
    case None {
      data.yield %c1 : index
    }
    %some = data.variant Some(%count) : !data.optional<index>
    affine.yield %some : !data.optional<index>
  }
  %count = data.payload %last[Some] : !data.optional<index>
  return %sum, %most, %count : index, index, index
}
