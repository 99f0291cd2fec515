package num

const (
	// Floats wider than a word take the math/big path. Aligning two f128
	// operands for a remainder can make an integer of 512 words.
	wideFloatSteps     = 32
	wideRemainderSteps = 512

	transcendentalSteps = 32
	errorFunctionSteps  = 64

	// powerBitsPerStep is how many bits of a power's exponent one step pays for, for each product of two words.
	powerBitsPerStep = 4
	// mostPowerSteps is more than can ever be run, and leaves room to add up a function's steps.
	mostPowerSteps = 1 << 40
)

// Steps returns the fuel that the operation costs beyond its op's own step. It depends
// on the types alone. When both fit in 64 bits it is 0, but for powers and transcendental kinds.
func (o *Operation) Steps() uint64 {
	width := max(o.In.Width, o.Out.Width)
	words := uint64(width+wordWidth-1) / wordWidth
	switch k := o.Kind; {
	case k == Erf, k == Erfc:
		return errorFunctionSteps
	case k.IsTranscendental():
		return transcendentalSteps
	case k == PowS:
		return min(uint64(width/powerBitsPerStep)*words*words, mostPowerSteps)
	case width <= wordWidth:
		return 0
	case k == Mul, k == MulHighS, k == MulHighU, k.IsDivision():
		return words * words
	case k == RemF:
		return wideRemainderSteps
	case k != Bitcast && (o.In.Format != nil || o.Out.Format != nil):
		return words + wideFloatSteps
	default:
		return words
	}
}
