package num

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func readLiteral(f *Format, text string) (Value, bool) {
	if digits, isHex := strings.CutPrefix(text, "0x"); isHex {
		x, ok := new(big.Int).SetString(digits, 16)
		return FromWide(x), ok
	}
	v, ok := f.Parse(text)
	return v, ok && strings.Contains(text, ".")
}

func checkLiteral(t fataler, f *Format, v Value) {
	text := string(f.AppendLiteral(nil, v))
	if got, ok := readLiteral(f, text); !ok || !got.Equal(v) {
		t.Fatalf("%#x : %v prints as %s, which reads as %#x", v.Unsigned(), f, text, got.Unsigned())
	}
}

func TestLiteralsRoundTrip(t *testing.T) {
	for _, f := range Formats {
		if f.Width <= 16 {
			for pattern := range uint64(1) << f.Width {
				checkLiteral(t, f, Word(pattern))
			}
			continue
		}
		rapid.Check(t, func(t *rapid.T) { checkLiteral(t, f, scalars(f.Type()).Draw(t, "v")) })
	}
	// The shortest digits of this f32 read back as its neighbour by way of f64.
	checkLiteral(t, F32, Word(0x15AE43FD))
}

func TestText(t *testing.T) {
	for _, c := range []struct {
		f                      *Format
		text, literal, printed string
	}{
		{F32, "1.5", "1.500000e+00", "1.5"},
		{F32, "1.23456789", "1.2345679", "1.23457"},
		{F32, "1.00000005960464477539062500001", "1.000000e+00", "1"},
		{F32, "0xFFC00000", "0xFFC00000", "-nan"},
		{F64, "123456789.", "123456789.0", "1.23457e+08"},
		{F64, "100000.0", "1.000000e+05", "100000"},
		{F64, "1.2345678912E-30", "1.2345678912e-30", "1.23457e-30"},
		{F64, "-1.0e400", "0xFFF0000000000000", "-inf"},
		{F16, "0.1", "9.997560e-02", "0.0999756"},
		{F16, "-0.0", "-0.000000e+00", "-0"},
		{BF16, "1234567.0", "1.236990e+06", "1.23699e+06"},
		{F80, "0x3FFF8000000000000001", "0x3FFF8000000000000001", "1"},
		{F8E4M3FN, "464.0", "4.480000e+02", "448"},
		{F8E4M3FN, "465.0", "0x7F", "nan"},
		{F4E2M1FN, "1000.0", "6.000000e+00", "6"},
		{F8E8M0FNU, "0.0", "5.877470e-39", "5.87747e-39"},
	} {
		v, _ := readLiteral(c.f, c.text)
		literal, printed := string(c.f.AppendLiteral(nil, v)), string(c.f.AppendPrinted(nil, v))
		if literal != c.literal || printed != c.printed {
			t.Errorf("%s : %v shows as %s and %s, want %s and %s", c.text, c.f, literal, printed, c.literal, c.printed)
		}
	}
	for _, text := range []string{"", "inf", "nan", "0x1p3", "1_0.0", "1.0e", "1..0"} {
		if _, ok := F32.Parse(text); ok {
			t.Errorf("%q parses", text)
		}
	}
}

// MLIR must read each decimal to the bits that Parse gives, in every format.
func TestParseAgreesWithMLIR(t *testing.T) {
	tool, err := exec.LookPath("mlir-opt-22")
	if err != nil && os.Getenv("CI") == "" {
		t.Skip("mlir-opt-22 is not installed")
	}
	random := rand.New(rand.NewPCG(1, 2))
	var source strings.Builder
	var want []string
	for _, f := range Formats {
		for range 300 {
			// Eighths of a power of two include ties, and the range runs past both ends.
			reach := min(f.bias+f.fractionBits+4, 1000)
			x := float64(8+random.IntN(8)) * exp2(random.IntN(2*reach)-reach-3)
			if random.IntN(2) == 0 {
				x *= 1 + random.Float64()
			}
			if f != F8E8M0FNU && random.IntN(2) == 0 {
				x = -x
			}
			text := fmt.Sprintf("%.17e", x)
			v, _ := f.Parse(text)
			if f.IsNaN(v) { // MLIR keeps the sign of what overflowed
				continue
			}
			fmt.Fprintf(&source, "\"t.same\"() {a = %s : %v, b = 0x%X : %[2]v} : () -> ()\n", text, f, v.Unsigned())
			want = append(want, text)
		}
	}
	command := exec.CommandContext(t.Context(), tool, "--allow-unregistered-dialect")
	command.Stdin = strings.NewReader(source.String())
	output, err := command.CombinedOutput()
	pairs := regexp.MustCompile(`a = (.*), b = (.*)\}`).FindAllStringSubmatch(string(output), -1)
	if err != nil || len(pairs) != len(want) {
		t.Fatalf("mlir-opt: %v\n%s", err, output)
	}
	for i, pair := range pairs {
		if pair[1] != pair[2] {
			t.Errorf("MLIR reads %s as %s, and Parse as %s", want[i], pair[1], pair[2])
		}
	}
}
