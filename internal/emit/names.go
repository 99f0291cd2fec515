package emit

import (
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/dialect/mem"
	"github.com/assay/assay/dialect/memref"
	"github.com/assay/assay/internal/cabi"
	"github.com/assay/assay/ir"
)

// ownPrefix starts every name that the emitter makes up.
const ownPrefix = "assay."

// linkName returns the name that a function or a global has in LLVM IR. That is
// its own, unless LLVM or the linker would misread it, or it is defined here and
// would take the place of something that compiled code relies on, or is defined in a nested module.
func (p *program) linkName(symbol *ir.Op) string {
	name, _ := symbol.SymbolName()
	if declared, _ := cabi.Declared(symbol); declared.Name != "" {
		name = declared.Name
	}
	if module := symbol.Parent(); module != p.module && hasAddress(symbol) {
		return ownName("module"+strconv.Itoa(p.nested[module]), name)
	}
	if isMisread(name) || name == "main" && p.entry != nil || isDefined(symbol) && isRuntimeName(name) {
		return ownName("user", name)
	}
	return name
}

// LinkNames returns a way to find the name in LLVM IR of each symbol directly in a module, which may be given an entry.
func LinkNames(module *ir.Op, hasEntry bool) func(symbol *ir.Op) string {
	p := &program{module: module}
	if hasEntry {
		p.entry = module // only its presence matters
	}
	return p.linkName
}

// findAliases leaves one symbol to declare each name that some function gives as its name in C.
func (p *program) findAliases(units []*ir.Op) {
	p.aliases = map[*ir.Op]bool{}
	declared := map[string]bool{}
	for _, op := range units {
		if d, _ := cabi.Declared(op); d.Name != "" {
			own := p.symbols.In(p.module, d.Name)
			taken := own != nil && p.linkName(own) == p.linkName(op) && !hasNameInC(own)
			p.aliases[op], declared[d.Name] = taken || declared[d.Name], true
		}
	}
}

func hasNameInC(symbol *ir.Op) bool {
	declared, _ := cabi.Declared(symbol)
	return declared.Name != ""
}

// isCaptured reports whether a nested module's declaration has the name of something that the outermost defines.
func (p *program) isCaptured(op *ir.Op) bool {
	name, named := op.SymbolName()
	if !named || op.Parent() == p.module || op.Def() != function.Func && op.Def() != memref.Global && op.Def() != mem.Global {
		return false
	}
	outer := p.symbols.In(p.module, name)
	return outer != nil && hasAddress(outer) && p.linkName(outer) == p.linkName(op)
}

// ownName makes a name that no other kind or text gives.
func ownName(kind, text string) string { return ownPrefix + kind + "." + url.QueryEscape(text) }

func isDefined(symbol *ir.Op) bool {
	if symbol.Def() == function.Func {
		return !symbol.Region(0).Empty()
	}
	if symbol.Def() == mem.Global {
		return !mem.GlobalOf(symbol).External
	}
	return symbol.Def() != memref.Global || memref.GlobalOf(symbol).Initial != nil
}

// isMisread is true of intrinsics, sections, local labels, versioned symbols and the like.
func isMisread(name string) bool {
	return name == "" || name[0] == '.' || strings.ContainsAny(name, "\x00\x01@") ||
		strings.HasPrefix(name, "llvm.") || strings.HasPrefix(name, ownPrefix)
}

// isRuntimeName reports whether emitted code may use the name without the module asking for it.
func isRuntimeName(name string) bool {
	switch name {
	case "abort", "fflush", "free", "malloc", "printf", "write", // called by the emitter
		// LLVM turns instructions, loops and the calls above into these.
		"bcmp", "bzero", "calloc", "memchr", "memcmp", "memcpy", "memmove", "memset", "putchar", "puts", "strlen", "wcslen",
		// The C library itself would use the module's definition.
		"realloc", "stdin", "stdout", "stderr", "data_start":
		return true
	}
	for _, suffix := range []string{"", "f", "l", "f128"} {
		if stem, ok := strings.CutSuffix(name, suffix); ok && slices.Contains(mathRoutines, stem) {
			return true
		}
	}
	return name[0] == '_' && isToolchainName(name)
}

// mathRoutines are what emitted code calls, and what LLVM makes of its float instructions and intrinsics.
var mathRoutines = []string{
	"acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "ceil", "copysign", "cos", "cosh", "erf", "erfc",
	"exp", "exp10", "exp2", "expm1", "fabs", "floor", "fma", "fmax", "fmaximum", "fmaximum_num", "fmin", "fminimum",
	"fminimum_num", "fmod", "ldexp", "log", "log10", "log1p", "log2", "nearbyint", "pow", "rint", "round", "roundeven",
	"sin", "sincos", "sinh", "sqrt", "tan", "tanh", "trunc",
}

func isToolchainName(name string) bool {
	for _, prefix := range []string{"__aarch64_", "__atomic_", "__cxa_", "__libc_", "__sfp_", "__stack_chk_", "_IO_", "_ITM_"} {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	switch name {
	case "_start", "_init", "_fini", "_end", "_edata", "_DYNAMIC", "_GLOBAL_OFFSET_TABLE_",
		"__bss_start", "__data_start", "__dso_handle", "__gmon_start__", "__TMC_END__":
		return true
	}
	// The compiler's own routines end in a machine mode, as __divti3 and __floatunsitf do.
	stem := strings.TrimRight(name, "234")
	return strings.HasPrefix(stem, "__") && slices.Contains([]string{"si", "di", "ti", "bf", "hf", "sf", "df", "xf", "tf"}, stem[len(stem)-2:])
}
