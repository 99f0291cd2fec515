package diag

// Code names a kind of diagnostic. Codes are permanent.
type Code string

// Faults in the text or the structure of the input.
const (
	Syntax             Code = "syntax"
	UnknownOp          Code = "unknown-op"
	UnsupportedOp      Code = "unsupported-op"
	InputLimit         Code = "input-limit"
	UndefinedName      Code = "undefined-name"
	Redefinition       Code = "redefinition"
	InvalidType        Code = "invalid-type"
	InvalidAttribute   Code = "invalid-attribute"
	InvalidOp          Code = "invalid-op"
	TypeMismatch       Code = "type-mismatch"
	Dominance          Code = "dominance"
	Terminator         Code = "terminator"
	InvalidSymbol      Code = "invalid-symbol"
	UncheckedPredicate Code = "unchecked-predicate"
	InvalidEntry       Code = "invalid-entry"
	Unformatted        Code = "unformatted"
	LossyFormat        Code = "lossy-format"
)

// Faults in a bundle's manifest. The diagnostics of a rule have its name as their code.
const (
	InvalidManifest Code = "invalid-manifest"
	InvalidRule     Code = "invalid-rule"
)

// Differences between the diagnostics and the comments that expect them.
const (
	UnexpectedDiagnostic Code = "unexpected-diagnostic"
	UnmetExpectation     Code = "unmet-expectation"
)

// Undefined behaviour, and defined aborts, met while evaluating.
const (
	DivisionByZero  Code = "division-by-zero"
	Overflow        Code = "overflow"
	Poison          Code = "poison"
	Uninitialized   Code = "uninitialized"
	OutOfBounds     Code = "out-of-bounds"
	UseAfterFree    Code = "use-after-free"
	DoubleFree      Code = "double-free"
	InvalidFree     Code = "invalid-free"
	NegativeSize    Code = "negative-size"
	NegativeDivisor Code = "negative-divisor"
	InvalidStep     Code = "invalid-step"
	ShapeMismatch   Code = "shape-mismatch"
	ConstantWrite   Code = "constant-write"
	Precondition    Code = "precondition"
	Unreachable     Code = "unreachable"
	AssertionFailed Code = "assertion-failed"
)

// Spent quotas.
const (
	StepQuota      Code = "step-quota"
	BranchQuota    Code = "branch-quota"
	IterationQuota Code = "iteration-quota"
	DepthQuota     Code = "depth-quota"
	MemoryQuota    Code = "memory-quota"
)

// What only the running program can know or do.
const (
	NeedsRuntimeValue Code = "needs-runtime-value"
	ComptimeCycle     Code = "comptime-cycle"
	ComptimeError     Code = "comptime-error"
	ComptimeWarning   Code = "comptime-warning"
	DeviceLocation    Code = "device-location"
	UnifiedLocation   Code = "unified-location"
	UnknownEffect     Code = "unknown-effect"
	EffectViolation   Code = "effect-violation"
)

// Broken rules of ownership.
const (
	UseAfterMove   Code = "use-after-move"
	UseAfterDrop   Code = "use-after-drop"
	DoubleDrop     Code = "double-drop"
	BorrowConflict Code = "borrow-conflict"
	DanglingBorrow Code = "dangling-borrow"
	InvalidHandle  Code = "invalid-handle"
	NotConsumed    Code = "not-consumed"
	NotCopyable    Code = "not-copyable"
	NotPublishable Code = "not-publishable"
	UnsetVariable  Code = "unset-variable"
	NotExhaustive  Code = "not-exhaustive"
)

// Failures, and statics.
const (
	UnhandledFailure Code = "unhandled-failure"
	UncaughtFailure  Code = "uncaught-failure"
	AlreadySet       Code = "already-set"
)

// Overloads, and the lattice of types.
const (
	NoOverload        Code = "no-overload"
	AmbiguousOverload Code = "ambiguous-overload"
	InvalidLattice    Code = "invalid-lattice"
)
