package num

// A Type is the shape of a scalar: an integer's width, or a float's format.
type Type struct {
	Width  int
	Format *Format // nil for integers
}

// A Kind names what an [Operation] computes.
type Kind uint8

// The kinds of operation. A final S or U says whether integers are read as
// signed or unsigned.
const (
	Add Kind = iota
	Sub
	Mul
	DivS
	DivU
	RemS // the least value by -1 is defined, and gives 0
	RemU
	And
	Or
	Xor
	Shl
	ShrS
	ShrU
	MinS
	MinU
	MaxS
	MaxU
	AddCarry // the i1 carry out of an unsigned addition
	MulHighS // the high half of the double-width product
	MulHighU
	CmpI

	AddF
	SubF
	MulF
	DivF
	RemF
	NegF
	MaximumF // NaN if either operand is
	MinimumF
	MaxNumF // NaN only if both operands are
	MinNumF
	CmpF

	ExtS // resizes to any width, narrower ones included
	ExtU
	Trunc
	ExtF
	TruncF
	SIToF
	UIToF
	FToSI
	FToUI
	Bitcast

	LeadingZeros // of zero, the width
	TrailingZeros
	PopCount
	PowS // wraps; a negative power is rounded towards zero

	AbsF
	CopySign
	RoundEven // these five round to a whole number, and are in the order of Rounding
	Floor
	Ceil
	RoundToZero
	RoundAway
	Sqrt
	FMA // a*b + c, rounded once

	Exp // from here on the kinds are transcendental, and named as in C
	Exp2
	Expm1
	Log
	Log2
	Log10
	Log1p
	Sin
	Cos
	Tan
	Asin
	Acos
	Atan
	Sinh
	Cosh
	Tanh
	Asinh
	Acosh
	Atanh
	Cbrt
	Erf
	Erfc
	Atan2
	PowF

	// NumKinds is one more than the last kind.
	NumKinds
)

var kindNames = [...]string{
	Add: "add", Sub: "sub", Mul: "mul", DivS: "divs", DivU: "divu", RemS: "rems", RemU: "remu",
	And: "and", Or: "or", Xor: "xor", Shl: "shl", ShrS: "shrs", ShrU: "shru",
	MinS: "mins", MinU: "minu", MaxS: "maxs", MaxU: "maxu",
	AddCarry: "addcarry", MulHighS: "mulhighs", MulHighU: "mulhighu", CmpI: "cmpi",
	AddF: "addf", SubF: "subf", MulF: "mulf", DivF: "divf", RemF: "remf", NegF: "negf",
	MaximumF: "maximumf", MinimumF: "minimumf", MaxNumF: "maxnumf", MinNumF: "minnumf", CmpF: "cmpf",
	ExtS: "exts", ExtU: "extu", Trunc: "trunc", ExtF: "extf", TruncF: "truncf",
	SIToF: "sitof", UIToF: "uitof", FToSI: "ftosi", FToUI: "ftoui", Bitcast: "bitcast",
	LeadingZeros: "ctlz", TrailingZeros: "cttz", PopCount: "ctpop", PowS: "pows",
	AbsF: "fabs", CopySign: "copysign", Sqrt: "sqrt", FMA: "fma",
	RoundEven: "roundeven", Floor: "floor", Ceil: "ceil", RoundToZero: "ftrunc", RoundAway: "round",
	Exp: "exp", Exp2: "exp2", Expm1: "expm1", Log: "log", Log2: "log2", Log10: "log10", Log1p: "log1p",
	Sin: "sin", Cos: "cos", Tan: "tan", Asin: "asin", Acos: "acos", Atan: "atan", Atan2: "atan2",
	Sinh: "sinh", Cosh: "cosh", Tanh: "tanh", Asinh: "asinh", Acosh: "acosh", Atanh: "atanh",
	Cbrt: "cbrt", Erf: "erf", Erfc: "erfc", PowF: "pow",
}

func (k Kind) String() string { return kindNames[k] }

// MaxArity is the most operands that any kind has.
const MaxArity = 3

// Arity returns the number of operands.
func (k Kind) Arity() int {
	switch {
	case k == FMA:
		return 3
	case k < ExtS && k != NegF, k == PowS, k == CopySign, k == Atan2, k == PowF:
		return 2
	default:
		return 1
	}
}

// IsTranscendental reports whether results of k are within one ulp, where those of other kinds are exact or rounded once.
func (k Kind) IsTranscendental() bool { return k >= Exp }

// RoundsToWhole reports whether k rounds a float to a whole number, and how.
func (k Kind) RoundsToWhole() (Rounding, bool) {
	return Rounding(k - RoundEven), RoundEven <= k && k <= RoundAway
}

// IsDivision reports whether k is an integer division or remainder. No other
// kind can fault.
func (k Kind) IsDivision() bool { return DivS <= k && k <= RemU }

// Flags are promises about an operation. Breaking NSW, NUW, Exact, NoNaN or
// NoInf gives poison; the others change no result here.
type Flags uint16

// The overflow, exactness and fastmath flags.
const (
	NSW Flags = 1 << iota
	NUW
	Exact
	Reassoc
	NoNaN
	NoInf
	NoSignedZeros
	AllowReciprocal
	Contract
	ApproxFunc
)

// An IntPredicate selects an integer comparison.
type IntPredicate uint8

// The integer predicates, numbered as in MLIR.
const (
	EQ IntPredicate = iota
	NE
	SLT
	SLE
	SGT
	SGE
	ULT
	ULE
	UGT
	UGE
)

// IsSigned reports whether p orders its operands as signed numbers.
func (p IntPredicate) IsSigned() bool { return SLT <= p && p <= SGE }

// holds applies p to the sign of a three-way comparison.
func (p IntPredicate) holds(order int) bool {
	switch p {
	case EQ:
		return order == 0
	case NE:
		return order != 0
	case SLT, ULT:
		return order < 0
	case SLE, ULE:
		return order <= 0
	case SGT, UGT:
		return order > 0
	default:
		return order >= 0
	}
}

// A FloatPredicate selects a float comparison. An ordered one is false if
// either operand is NaN, and an unordered one is true.
type FloatPredicate uint8

// The float predicates, numbered as in MLIR.
const (
	FFalse FloatPredicate = iota
	FOEQ
	FOGT
	FOGE
	FOLT
	FOLE
	FONE
	FORD
	FUEQ
	FUGT
	FUGE
	FULT
	FULE
	FUNE
	FUNO
	FTrue
)

// holds applies p to the sign of a three-way comparison of two numbers.
func (p FloatPredicate) holds(order int) bool {
	switch p {
	case FOEQ, FUEQ:
		return order == 0
	case FOGT, FUGT:
		return order > 0
	case FOGE, FUGE:
		return order >= 0
	case FOLT, FULT:
		return order < 0
	case FOLE, FULE:
		return order <= 0
	case FONE, FUNE:
		return order != 0
	default:
		return p == FORD || p == FTrue
	}
}

func (p FloatPredicate) holdsForNaN() bool { return p >= FUEQ }

// A Rounding says which neighbour stands for a number that a format lacks.
type Rounding uint8

// The rounding modes, numbered as in MLIR.
const (
	NearestEven Rounding = iota
	Downward
	Upward
	TowardZero
	NearestAway
)

// An Outcome says whether an operation gave a value, poison or a fault.
type Outcome uint8

// The outcomes: a value, then the causes of poison, then the faults.
const (
	Defined Outcome = iota
	SignedWrap
	UnsignedWrap
	OversizedShift
	Inexact
	OutOfRange
	UnexpectedNaN
	UnexpectedInf
	NegativePowerOfZero
	DivisionByZero
	DivisionOverflow
)

var outcomePhrases = [...]string{
	Defined:             "a defined result",
	SignedWrap:          "signed overflow under nsw",
	UnsignedWrap:        "unsigned overflow under nuw",
	OversizedShift:      "a shift by the operand's width or more",
	Inexact:             "a non-zero remainder under exact",
	OutOfRange:          "a value that the result type cannot hold",
	UnexpectedNaN:       "a NaN under nnan",
	UnexpectedInf:       "an infinity under ninf",
	NegativePowerOfZero: "zero raised to a negative power",
	DivisionByZero:      "division by zero",
	DivisionOverflow:    "signed division of the least value by -1",
}

// String returns a noun phrase for diagnostics.
func (o Outcome) String() string { return outcomePhrases[o] }

// IsPoison reports whether the result is poison, which may still be passed on.
func (o Outcome) IsPoison() bool { return o != Defined && !o.IsFault() }

// IsFault reports whether the operation itself is undefined behaviour.
func (o Outcome) IsFault() bool { return o >= DivisionByZero }

// An Operation is one scalar computation, with everything that decides its
// result but the operands.
type Operation struct {
	Kind           Kind
	Flags          Flags
	IntPredicate   IntPredicate   // for CmpI
	FloatPredicate FloatPredicate // for CmpF
	Rounding       Rounding
	In, Out        Type
}

// Supported reports whether the operation can be applied. All can but the
// transcendental ones on formats wider than f64.
func (o *Operation) Supported() bool { return !o.Kind.IsTranscendental() || o.In.Width <= wordWidth }

// ApplyTo is Apply for any kind. It takes at least as many operands as that has.
func (o *Operation) ApplyTo(operands ...Value) (Value, Outcome) {
	if o.Kind == FMA {
		return o.applyFloat(operands[0], operands[1], operands[2])
	}
	return o.Apply(operands[0], operands[min(len(operands)-1, 1)])
}

// Apply computes an operation that is not FMA; a unary one ignores b. The operands must have no
// bits beyond the width of In. The value means something only if the outcome is
// [Defined].
//
// Apply does not allocate for integers up to 64 bits, nor for f16, bf16, f32 and
// f64 when rounding to nearest even.
func (o *Operation) Apply(a, b Value) (Value, Outcome) {
	switch {
	case o.Kind <= CmpI && o.In.Width <= wordWidth:
		result, outcome := o.applyWord(a.low, b.low)
		return Word(result), outcome
	case o.Kind <= CmpI:
		return o.applyWide(a, b)
	case o.Kind == Bitcast:
		return a, Defined
	case o.Kind == ExtS, o.Kind == ExtU, o.Kind == Trunc:
		return o.resize(a)
	case o.Kind == PowS:
		return o.power(a, b)
	case o.Kind == LeadingZeros, o.Kind == TrailingZeros, o.Kind == PopCount:
		return o.countBits(a), Defined
	case o.Kind == FMA:
		panic("num: fma has three operands, so it needs ApplyTo")
	default:
		return o.applyFloat(a, b, Value{})
	}
}
