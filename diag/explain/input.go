package explain

import "github.com/assay/assay/diag"

var input = []Explanation{
	{
		Code:    diag.Syntax,
		Summary: "the text is not MLIR",
		Detail: `The parser met something other than what the grammar, or the custom form of
the op, has at this place. The message says what it wanted.`,
		Command: "verify",
		Example: `func.func @double(%a: i32) -> i32 {
  %sum = arith.addi %a %a : i32
  return %sum : i32
}`,
	},
	{
		Code:    diag.UnknownOp,
		Summary: "no known dialect defines this op",
		Detail: `The name is misspelt, or its dialect is not one that Assay knows. To pass an
unknown dialect through, print the file with mlir-opt --mlir-print-op-generic
and give Assay --allow-unregistered-dialect.`,
		Command: "verify",
		Example: `func.func @double(%a: i32) -> i32 {
  %sum = arith.add %a, %a : i32
  return %sum : i32
}`,
	},
	{
		Code:    diag.UncheckedPredicate,
		Summary: "a dialect has a constraint in C++, which is taken to hold",
		Detail: `Assay cannot run an irdl.c_pred, of which tblgen-to-irdl writes many. Each is named
once. State it in IRDL or in assay.constraints, or pass --allow unchecked-predicate.`,
		Command: "verify",
		Example: `irdl.dialect @shapes {
  irdl.operation @make {
    %ranked = irdl.c_pred "isRanked($_self)"
    irdl.results(r: %ranked)
  }
}`,
	},
	{
		Code:    diag.UnsupportedOp,
		Summary: "the op is valid, but cannot be evaluated or emitted",
		Detail: `Assay can verify and print this op, but has no meaning for it, or none for
these types. Lower it with another tool first.`,
		Command: "eval --allow-unregistered-dialect",
		Example: `func.func @main() {
  "device.launch"() : () -> ()
  return
}`,
	},
	{
		Code:    diag.InputLimit,
		Summary: "the input is past a limit of size or nesting",
		Detail: `Limits keep a small or malformed input from taking great time or memory. The
message names the one that was passed. No flag raises these limits.`,
		Command: "verify",
		Example: `!a = tuple<i8, i8, i8, i8, i8, i8, i8, i8>
!b = tuple<!a, !a, !a, !a, !a, !a, !a, !a>
!c = tuple<!b, !b, !b, !b, !b, !b, !b, !b>
!d = tuple<!c, !c, !c, !c, !c, !c, !c, !c>
!e = tuple<!d, !d, !d, !d, !d, !d, !d, !d>
!f = tuple<!e, !e, !e, !e, !e, !e, !e, !e>
!g = tuple<!f, !f, !f, !f, !f, !f, !f, !f>`,
	},
	{
		Code:    diag.UndefinedName,
		Summary: "a name is used but never defined",
		Detail: `A value is visible only in the region that defines it and those nested in it,
and not across the boundary of a function. An alias must be defined above its
use. A function that is defined elsewhere needs a private declaration.`,
		Command: "verify",
		Example: `func.func @main() -> i32 {
  return %missing : i32
}`,
	},
	{
		Code:    diag.Redefinition,
		Summary: "a name is defined twice",
		Detail: `Each value, block, alias and symbol has one definition in its scope. Rename
one of the two.`,
		Command: "verify",
		Example: `func.func @main() {
  %x = arith.constant 1 : i32
  %x = arith.constant 2 : i32
  return
}`,
	},
	{
		Code:    diag.InvalidType,
		Summary: "a type is well spelt, but cannot exist",
		Detail: `The parts of the type do not go together: for instance an element type that
the container cannot hold, or a layout of another rank than the shape.`,
		Command: "verify",
		Example: `func.func private @f(memref<4x4xi32, strided<[1]>>)`,
	},
	{
		Code:    diag.InvalidAttribute,
		Summary: "an attribute is malformed, missing or of the wrong kind",
		Detail: `Its value does not fit its type, or it is not what the op requires under that
name.`,
		Command: "verify",
		Example: `func.func @main() {
  %x = arith.constant 300 : i8
  return
}`,
	},
	{
		Code:    diag.InvalidOp,
		Summary: "an op breaks a rule of its definition",
		Detail: `It has the wrong number of operands, results, regions or successors, stands
where it may not, or breaks a rule of its own that the message states.`,
		Command: "verify",
		Example: `func.func @f(%a: i32) {
  %sum = "arith.addi"(%a) : (i32) -> i32
  return
}`,
	},
	{
		Code:    diag.TypeMismatch,
		Summary: "a value does not have the type that is wanted of it",
		Detail: `MLIR never converts a value silently. Correct the written type, or insert a
cast such as arith.extsi or arith.index_cast.`,
		Command: "verify",
		Example: `func.func @widen(%a: i32) -> i64 {
  return %a : i32
}`,
	},
	{
		Code:    diag.Dominance,
		Summary: "a value is used where it may not have been defined",
		Detail: `Every path to a use must pass the definition first. Move the definition up, or
pass the value as a block argument.`,
		Command: "verify",
		Example: `func.func @f(%a: i32) -> i32 {
  %sum = arith.addi %a, %late : i32
  %late = arith.constant 1 : i32
  return %sum : i32
}`,
	},
	{
		Code:    diag.Terminator,
		Summary: "a block does not end with exactly one terminator",
		Detail: `The last op of a block, and no other, must be one that passes control on, such
as func.return, cf.br or scf.yield.`,
		Command: "verify",
		Example: `func.func @main() {
  %x = arith.constant 1 : i32
}`,
	},
	{
		Code:    diag.InvalidSymbol,
		Summary: "a symbol, or a reference to one, is wrong",
		Detail: `The reference names the wrong kind of thing or a missing global, or the symbol
has a place or a visibility that it may not have. A function without a body
must be private.`,
		Command: "verify",
		Example: `func.func @declared_but_public()`,
	},
	{
		Code:    diag.InvalidEntry,
		Summary: "the function to run is missing or cannot be called",
		Detail: `The entry, which is @main unless --entry names another, must be a function of
the outermost module with a body, and must take the arguments given.`,
		Command: "eval",
		Example: `func.func @start() {
  return
}`,
	},
	{
		Code:    diag.LossyFormat,
		Summary: "formatting in place would lose a part of the file",
		Detail: `The generic form has no place for some things, such as the names of a
declaration's arguments. So fmt -w --generic leaves alone a file that has any.
Use -o to write the formatted text to another file.`,
		Command: "fmt -w --generic",
		Example: `func.func private @allocate(%size: index)`,
	},
	{
		Code:    diag.Unformatted,
		Summary: "formatting would change the file",
		Detail: `fmt --check found a file that is not as fmt -w would leave it. The error points
at the first difference. Run fmt -w, with the same flags.`,
		Command: "fmt --check",
		Example: `func.func @main() { return }`,
	},
	{
		Code:    diag.UnexpectedDiagnostic,
		Summary: "a diagnostic was given that no comment expects",
		Detail: `With --verify-diagnostics, each error and warning needs a comment that names its
line and holds a part of its message or its code, such as
// expected-error @+1 {{[undefined-name]}}. Notes need one too, in a module that
expects any note. --verify-diagnostics=only-expected lets the others pass.`,
		Command: "verify --verify-diagnostics",
		Example: `func.func @main() -> i32 {
  return %missing : i32
}`,
	},
	{
		Code:    diag.UnmetExpectation,
		Summary: "a comment expects a diagnostic that was not given",
		Detail: `With --verify-diagnostics, the text in braces must be a part of the message of a
diagnostic of that kind on that line. Assay's messages are not worded as MLIR's.
The code in brackets counts as a part of the message, and never changes.`,
		Command: "verify --verify-diagnostics",
		Example: `func.func @main() {
  return // expected-error {{[type-mismatch]}}
}`,
	},
}
