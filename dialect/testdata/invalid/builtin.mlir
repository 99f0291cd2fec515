module attributes {plain} { // error: invalid-attribute dialect's prefix
}
// -----
"builtin.unrealized_conversion_cast"() : () -> () // error: invalid-op needs at least 1
// -----
%a = arith.constant 1 : i32
vector.print %a : i32 str "text" // error: invalid-op no operand
vector.print str "text" punctuation <comma> // error: invalid-op no punctuation
%t = arith.constant dense<1> : tensor<2xi32>
vector.print %t : tensor<2xi32> // error: type-mismatch
