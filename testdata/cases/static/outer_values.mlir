// A region may read static data from around it, and what is worked out from that.
// expect: 3 5 8
func.func @main() -> (index, index, index) attributes {assay.effects = []} {
  %words = comptime.eval -> (!own.ref<!data.list<!data.string>>) {
    %word = data.string "known"
    %list = data.list(%word, %word, %word) : !data.list<!data.string>
    comptime.yield %list : !data.list<!data.string>
  }
  %text = data.constant("known") : !own.ref<!data.string>
  %count = data.list_length %words : !own.ref<!data.list<!data.string>>
  %length, %sum = comptime.eval -> (index, index) {
    %length = data.string_length %text : !own.ref<!data.string>
    %sum = arith.addi %count, %length : index
    comptime.yield %length, %sum : index, index
  }
  return %count, %length, %sum : index, index, index
}
