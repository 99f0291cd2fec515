package explain

import "github.com/assay/assay/diag"

var bundles = []Explanation{
	{
		Code:    diag.InvalidManifest,
		Summary: "a bundle's manifest cannot be used",
		Detail: `The manifest is not TOML, has a key that Assay does not know or a value of the
wrong type, or has a glob that matches no file. Its keys are version, sources,
dialects, target, limits and rule. Paths start from the manifest's folder.`,
		Command:   "verify",
		Example:   `source = ["*.mlir"]`,
		Extension: ".toml",
	},
	{
		Code:    diag.InvalidRule,
		Summary: "a rule's check is wrong, or cannot be evaluated",
		Detail: `A check is a CEL expression of type bool about op. It is also an error if it
fails on some op, as by reading an operand or an attribute that the op lacks, or
if it takes too many steps. Test first with has(), size() or in, or list the ops
that the rule is for.`,
		Command: "verify",
		Example: `sources = ["*"]

[[rule]]
name = "no-products"
check = 'op.nam != "arith.muli"'
message = "no products here"`,
		Extension: ".toml",
	},
}
