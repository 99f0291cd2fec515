module @outer attributes {my.flag} {
  module {
  }
  func.func private @declared(i32 {my.hint}, f32) -> (i32, f32 {my.hint = 1 : i64})
  func.func nested @"needs quotes"() -> ((i32) -> i32)
  func.func private @blank(i32) attributes {arg_attrs = [{}]}
  func.func public @calls(%a: i32 {my.hint}) -> i32 attributes {my.flag, no_inline} {
    %f = constant @calls : (i32) -> i32
    %b = call_indirect %f(%a) : (i32) -> i32
    %c = call @calls(%b) {no_inline} : (i32) -> i32
    %d = builtin.unrealized_conversion_cast %a, %c : i32, i32 to i64
    %e = builtin.unrealized_conversion_cast to i64
    vector.print %d : i64
    vector.print %e : i64 punctuation <comma>
    vector.print punctuation <open>
    vector.print str "text\0A"
    return %c : i32
  }
}
