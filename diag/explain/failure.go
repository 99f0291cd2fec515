package explain

import "github.com/assay/assay/diag"

var failures = []Explanation{
	{
		Code:    diag.UnhandledFailure,
		Summary: "a failure has no way to go",
		Detail: `A failure that no handler catches leaves its function, in the way that the
function declares. It cannot if that is #fail.never or #fail.ambiguous, or a
panic of another type. Catch it with fail.try. A function that fails can be a
value only if it panics: its type then gives a !data.result.`,
		Command: "verify",
		Example: `func.func private @flush() -> i1 attributes {assay.fails = #fail.false}
func.func @f() attributes {assay.fails = #fail.never} {
  %ok = call @flush() : () -> i1
  return
}`,
	},
	{
		Code:    diag.UncaughtFailure,
		Summary: "a failure has ended the program",
		Detail: `A failure reached a function that does not declare how it fails, or the edge of
a comptime.eval. The message has the error and its traceback. Catch the failure
with fail.try, or pass it on by giving the function an assay.fails.`,
		Command: "eval",
		Example: `func.func @main() {
  %error = arith.constant 7 : i32
  fail.panic %error : i32
  return
}`,
	},
	{
		Code:    diag.AlreadySet,
		Summary: "a static is set a second time",
		Detail: `A borrow of a static lives for ever, so its value can never be replaced. Set it
once, or keep a !data.cell in it and change that.`,
		Command: "eval",
		Example: `data.static @limit : i32
func.func @main() {
  %n = arith.constant 1 : i32
  data.static_set %n, @limit : i32
  data.static_set %n, @limit : i32
  return
}`,
	},
}
