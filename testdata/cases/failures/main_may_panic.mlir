// @main gives its own results by every route, though it may panic.
// expect: 40 2
func.func @main() -> (i32, i32) attributes {assay.fails = #fail.panic<!data.string>} {
  %forty = arith.constant 40 : i32
  %two = arith.constant 2 : i32
  %some = data.variant Some(%forty) : !data.optional<i32>
  %held = fail.unwrap %some : !data.optional<i32>
  return %held, %two : i32, i32
}
