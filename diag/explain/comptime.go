package explain

import "github.com/assay/assay/diag"

var compileTime = []Explanation{
	{
		Code:    diag.ComptimeCycle,
		Summary: "a compile-time region needs its own results",
		Detail: `While a comptime.eval was being evaluated, control reached that same op again,
directly or through other regions. Move what they share into a function that has
no region of its own.`,
		Command: "verify",
		Example: `func.func @size() -> i32 {
  %n = comptime.eval -> (i32) {
    %again = func.call @size() : () -> i32
    comptime.yield %again : i32
  }
  return %n : i32
}`,
	},
	{
		Code:    diag.ComptimeError,
		Summary: "compile-time code raised an error",
		Detail:  `A region reached a comptime.error. The message is the program's own.`,
		Command: "verify",
		Example: `comptime.eval {
  %lanes = arith.constant 3 : i32
  comptime.error "{} lanes are not supported", %lanes : i32
  comptime.yield
}`,
	},
	{
		Code:    diag.ComptimeWarning,
		Summary: "compile-time code raised a warning",
		Detail: `A region reached a comptime.warning. The message is the program's own. Silence
it with --allow comptime-warning, or with assay.allow = ["comptime-warning"] on
the op, on a call that leads to it, or on an op around one of those.`,
		Command: "verify",
		Example: `comptime.eval {
  %entries = arith.constant 65536 : i32
  comptime.warning "a table of {} entries is large", %entries : i32
  comptime.yield
}`,
	},
	{
		Code:    diag.EffectViolation,
		Summary: "code has an effect that it may not have",
		Detail: `A function does more than its assay.effects lists; or compile-time code prints,
writes a global, or calls something that does; or a table that a region gave is
written or freed. 'assay effects' shows what is inferred for each function.`,
		Command: "verify",
		Example: `func.func @quiet(%x: i32) attributes {assay.effects = []} {
  vector.print %x : i32
  return
}`,
	},
	{
		Code:    diag.DeviceLocation,
		Summary: "compile-time code used device memory",
		Detail: `Compile-time code has only host memory. Any memory space but the default and
"unified" counts as a device's. Build the data in a plain memref, and copy it to
the device at run time.`,
		Command: "verify",
		Example: `comptime.eval {
  %m = memref.alloc() : memref<4xf32, "device">
  comptime.yield
}`,
	},
	{
		Code:    diag.UnifiedLocation,
		Summary: "compile-time code used unified memory",
		Detail: `Compile-time code has only host memory. Build the data in a plain memref, and
copy it to unified memory at run time.`,
		Command: "verify",
		Example: `comptime.eval {
  %m = memref.alloc() : memref<4xf32, "unified">
  comptime.yield
}`,
	},
}
