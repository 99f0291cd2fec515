package explain

import "github.com/assay/assay/diag"

var failures = []Explanation{
	{
		Code:    diag.UnhandledFailure,
		Summary: "a failure has no way to go",
		Detail: `A failure that no handler catches leaves its function, in the way that the
function declares. It cannot if that is #fail.never or #fail.ambiguous, or a
panic of another type. Catch it with fail.try. The type of a function does not
say that it fails, so one that does can only be called by name.`,
		Command: "verify",
		Example: `func.func private @flush() -> i1 attributes {assay.fails = #fail.false}
func.func @f() attributes {assay.fails = #fail.never} {
  %ok = call @flush() : () -> i1
  return
}`,
	},
}
