package ir

import (
	"fmt"
	"math/bits"
	"runtime"
	"slices"
	"strings"

	"github.com/assay/assay/num"
)

// Arch is a processor together with its C ABI. All are little-endian.
type Arch uint8

// The architectures.
const (
	// OtherArch is a host whose C ABI is not known. It has 64-bit pointers, and numbers laid out as on x86-64.
	OtherArch Arch = iota
	AMD64
	ARM64
	I386
	Wasm32
)

// Target is the machine that a context's IR is evaluated, folded and emitted for.
type Target struct {
	Arch Arch
	// Triple is the name in LLVM's normal form. It is empty for [Host], whose code any LLVM on that machine takes as its own.
	Triple string
}

// Host returns the target that is this machine.
func Host() Target {
	switch {
	case runtime.GOARCH == "386":
		return Target{Arch: I386}
	case runtime.GOARCH == "amd64" && runtime.GOOS != "windows":
		return Target{Arch: AMD64}
	case runtime.GOARCH == "arm64" && runtime.GOOS == "linux":
		return Target{Arch: ARM64}
	}
	return Target{}
}

// ParseTarget reads one of LLVM's triples, with or without its vendor.
func ParseTarget(triple string) (Target, error) {
	processor, rest, _ := strings.Cut(triple, "-")
	vendor, system := "unknown", rest
	if first, after, _ := strings.Cut(rest, "-"); first == "unknown" || first == "pc" {
		vendor, system = first, after
	}
	arch, systems := OtherArch, []string{"linux-gnu", "linux-musl", "linux"}
	switch processor {
	case "x86_64", "amd64":
		arch, processor = AMD64, "x86_64"
	case "aarch64", "arm64":
		arch, processor = ARM64, "aarch64"
	case "i386", "i486", "i586", "i686":
		arch = I386
	case "wasm32":
		arch, systems = Wasm32, []string{"unknown", "wasi", "wasip1", "wasip2"}
	}
	if system == "" {
		system = systems[0]
	}
	if arch == OtherArch || !slices.Contains(systems, system) {
		return Target{}, fmt.Errorf("the target %q is not supported; use x86_64-linux-gnu, aarch64-linux-gnu, i686-linux-gnu or wasm32-unknown-unknown", triple)
	}
	return Target{arch, processor + "-" + vendor + "-" + system}, nil
}

// IndexWidth returns the number of bits in an index, and in a pointer.
func (t Target) IndexWidth() int {
	if t.Arch == I386 || t.Arch == Wasm32 {
		return 32
	}
	return 64
}

// PointerSize returns the bytes in a pointer, which is its alignment too.
func (t Target) PointerSize() int64 { return int64(t.IndexWidth() / 8) }

// MaxIndex returns the greatest signed index, and so the most bytes that an object may have.
func (t Target) MaxIndex() int64 { return 1<<(t.IndexWidth()-1) - 1 }

// MaxAlignment is the most that any number needs.
const MaxAlignment = 16

// Layout returns the bytes from one number to the next in an array, and their alignment, as LLVM has them.
func (t Target) Layout(number num.Type) (size, alignment int64) {
	size = int64(max(number.Width+7, 8) / 8)
	alignment = min(int64(1)<<bits.Len64(uint64(size-1)), MaxAlignment)
	if t.Arch == I386 && (alignment == 8 || number.Format == num.F80) {
		alignment = 4
	}
	return (size + alignment - 1) / alignment * alignment, alignment
}

// IndexType is the type index. Its width is that of the target, so take it from [Context.Index].
type IndexType struct{ width int }

var index32, index64 = &IndexType{32}, &IndexType{64}

// Index returns the type index, which has the width of the context's target.
func (c *Context) Index() Type {
	if c.target.IndexWidth() == index32.width {
		return index32
	}
	return index64
}

// IsIndex reports whether t is index.
func IsIndex(t Type) bool {
	_, is := t.(*IndexType)
	return is
}

// Native returns the context's own form of a type that a constraint names, which differs only for index and [OnlyInstance].
func (c *Context) Native(t Type) Type {
	if IsIndex(t) {
		return c.Index()
	}
	if instance, ok := t.(*DialectType); ok && len(instance.params) == 0 {
		return c.DialectType(instance.def)
	}
	return t
}
