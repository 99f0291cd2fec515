func.func private @occurred() -> i1
func.func private @stop() attributes {assay.fails = #fail.always}
func.func private @flush() -> i1 attributes {assay.fails = #fail.false}
func.func private @open() -> i32 attributes {assay.fails = #fail.value<-1 : i32>}
func.func private @number() -> i32 attributes {assay.fails = #fail.ambiguous<-1 : i32, @occurred>}
func.func private @parse() -> i32 attributes {assay.fails = #fail.panic<i64>}
func.func @safe(%text: !data.string) attributes {assay.fails = #fail.never} {
  fail.abort %text : !data.string
  return
}
func.func @f(%maybe: !data.optional<i32>) -> i32 attributes {assay.fails = #fail.panic<i64>} {
  %n = fail.try -> (i32) {
    %outcome = fail.outcome -> !data.result<i32, i64> {
      %parsed = func.call @parse() : () -> i32
      fail.yield %parsed : i32
    }
    %again = fail.unwrap %outcome : !data.result<i32, i64>
    %some = fail.unwrap %maybe, "no number" : !data.optional<i32>
    fail.yield %some : i32
  } catch (%error: i64) {
    %none = fail.panic %error : i64 -> i32
    fail.yield %none : i32
  } catch {
    %zero = arith.constant 0 : i32
    fail.yield %zero : i32
  }
  return %n : i32
}
