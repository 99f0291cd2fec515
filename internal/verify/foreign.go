package verify

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/function"
	"github.com/assay/assay/ir"
)

// Some upstream dialects have rules for the attributes that bear their prefix on
// any op. This file checks those, so that Assay passes nothing that the next tool will refuse.

// place is where an attribute stands.
type place uint8

const (
	onOp place = 1 << iota
	onArgument
	onResult

	onValue = onArgument | onResult
)

// A site is one place, and the type of the argument or result there.
type site struct {
	op    *ir.Op
	place place
	typ   ir.Type
}

// An attrRule holds for the attributes of some names.
type attrRule struct {
	names  string // with spaces between, and without the prefix
	places place
	value  ir.AttrConstraint
	// home, if set, completes "belongs on ...", and atHome tells whether a site is such.
	home   string
	atHome func(site) bool
}

// attrRules are a dialect's. In a closed place, it refuses a name that has no rule.
type attrRules struct {
	closed place
	rules  []attrRule
}

var foreignRules = sync.OnceValue(func() map[string]attrRules {
	var (
		integer = ir.AttrOf[*ir.IntegerAttr]("an integer", nil)
		aType   = ir.AttrOf[*ir.TypeAttr]("a type", nil)
		access  = ir.AttrOf(`"none", "read", "write" or "read-write"`, func(a *ir.StringAttr) bool {
			return slices.Contains([]string{"none", "read", "write", "read-write"}, a.Text())
		})
		layout = ir.AttrConstraint{Doc: "an affine map or a strided layout", Test: func(a ir.Attr) bool {
			return is[*ir.AffineMapAttr](a) || is[*ir.StridedLayoutAttr](a)
		}}
		dataLayout = ir.AttrOf("a string in the syntax of LLVM's data layouts", isDataLayout)
		libraries  = ir.AttrConstraint{Doc: "a symbol reference or an array of them", Test: func(a ir.Attr) bool {
			list, isList := a.(*ir.ArrayAttr)
			return is[*ir.SymbolRefAttr](a) || isList && !slices.ContainsFunc(list.Elems(), func(e ir.Attr) bool { return !is[*ir.SymbolRefAttr](e) })
		}}
		kernel = attrRule{"kernel", onOp, ir.AnyAttr, "an llvm.func", named("llvm.func")}
	)
	return map[string]attrRules{
		"bufferization": {onOp | onArgument, []attrRule{
			{"writable", onArgument, ir.AnyBool, "a function that has a body", func(s site) bool { return !s.op.Region(0).Empty() }},
			{names: "access", places: onArgument, value: access},
			{names: "buffer_layout", places: onArgument, value: layout},
			{"manual_deallocation", onOp, ir.AnyAttr, "an op that allocates or frees", mayManageMemory},
		}},
		"dlti": {onOp, []attrRule{
			{names: "dl_spec", places: onOp, value: opaque("dlti", "dl_spec")},
			{names: "target_system_spec", places: onOp, value: opaque("dlti", "target_system_spec")},
			{names: "map", places: onOp, value: opaque("dlti", "map")},
		}},
		"gpu": {0, []attrRule{
			{names: "known_block_size known_grid_size known_cluster_size", places: onOp, value: i32Array("three i32", 3)},
			{"container_module", onOp, ir.AnyAttr, "a module", func(s site) bool {
				return named("builtin.module")(s) || s.op.Attr("gpu.container_module") != ir.Attr(ir.Present)
			}},
		}},
		"linalg": {onOp, []attrRule{{names: "memoized_indexing_maps", places: onOp}}},
		"llvm": {0, []attrRule{
			{names: "data_layout", places: onOp, value: dataLayout},
			{"allocalign allocptr byval byref inalloca nest nocapture nofree preallocated readnone readonly returned alignstack sret writeonly",
				onResult, ir.AnyAttr, "an argument", func(site) bool { return false }},
			{"noalias readonly readnone writeonly nest nocapture nofree nonnull", onValue, ir.AnyUnit, "a pointer", mayBePointer},
			{"sret byval byref elementtype inalloca preallocated", onValue, aType, "a pointer", mayBePointer},
			{"align dereferenceable dereferenceable_or_null", onValue, integer, "a pointer", mayBePointer},
			{"signext zeroext", onValue, ir.AnyUnit, "an integer", func(s site) bool { return is[*ir.IntegerType](s.typ) || !isLLVMValue(s.typ) }},
			{names: "alignstack", places: onValue, value: integer},
			{names: "noundef inreg returned", places: onValue, value: ir.AnyUnit},
		}},
		"nvvm": {0, []attrRule{
			kernel,
			{names: "maxntid reqntid cluster_dim", places: onOp, value: i32Array("from one to three i32", 1)},
			{names: "minctasm maxnreg cluster_max_blocks", places: onOp, value: integer},
			{"blocksareclusters", onOp, ir.AnyAttr, "an op with nvvm.reqntid and nvvm.cluster_dim", func(s site) bool {
				return s.op.Attr("nvvm.reqntid") != nil && s.op.Attr("nvvm.cluster_dim") != nil
			}},
			{"grid_constant", onArgument, ir.AnyAttr, "the argument of a kernel", named("llvm.func")},
		}},
		"rocdl": {0, []attrRule{kernel}},
		"shape": {0, []attrRule{{"lib", onOp, libraries, "a module that defines the shape.function_library it names", hasShapeLibraries}}},
		"spirv": {onOp | onValue, []attrRule{
			{names: "entry_point_abi", places: onOp, value: opaque("spirv", "entry_point_abi")},
			{names: "target_env", places: onOp, value: opaque("spirv", "target_env")},
			{names: "interface_var_abi", places: onArgument, value: opaque("spirv", "interface_var_abi")},
			{names: "decoration", places: onArgument, value: opaque("spirv", "decoration")},
		}},
		"transform": {onOp, []attrRule{
			{"with_named_sequence", onOp, ir.AnyAttr, "a symbol table", func(s site) bool { return s.op.Has(ir.SymbolTable) || !s.op.Def().Registered() }},
			{names: "target_tag", places: onOp, value: ir.AnyString},
			{names: "consumed readonly silence_tracking_failures", places: onOp, value: ir.AnyUnit},
		}},
	}
})

// checkForeignAttrs checks the attributes of a valid op and, if it is a function, those of its arguments and results.
func checkForeignAttrs(op *ir.Op) error {
	if err := (site{op: op, place: onOp}).check(op.Attrs()); err != nil || op.Def() != function.Func {
		return err
	}
	for _, values := range []struct {
		property string
		place    place
		types    []ir.Type
	}{{"arg_attrs", onArgument, function.Type(op).Inputs()}, {"res_attrs", onResult, function.Type(op).Results()}} {
		all, _ := op.Attr(values.property).(*ir.ArrayAttr)
		for i, attrs := range all.Elems() {
			if err := (site{op, values.place, values.types[i]}).check(attrs.(*ir.DictionaryAttr)); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s site) check(attrs *ir.DictionaryAttr) error {
	for _, attr := range attrs.Entries() {
		prefix, name, dotted := strings.Cut(attr.Name, ".")
		if !dotted {
			continue
		}
		dialect := foreignRules()[prefix]
		at := slices.IndexFunc(dialect.rules, func(r attrRule) bool {
			return r.places&s.place != 0 && slices.Contains(strings.Fields(r.names), name)
		})
		if at < 0 && dialect.closed&s.place != 0 {
			return s.op.Errorf(diag.InvalidAttribute, "dialect '%s' has no attribute %q for %s", prefix, attr.Name, s)
		} else if at < 0 {
			continue
		}
		if rule := &dialect.rules[at]; !rule.value.Allows(attr.Value) {
			return s.op.Errorf(diag.InvalidAttribute, "%s on %s is %v, but must be %s", attr.Name, s, attr.Value, rule.value.Doc)
		} else if rule.atHome != nil && !rule.atHome(s) {
			return s.op.Errorf(diag.InvalidAttribute, "%s is on %s, but belongs on %s", attr.Name, s, rule.home)
		}
	}
	return nil
}

func (s site) String() string {
	switch s.place {
	case onArgument:
		return "an argument (" + s.typ.String() + ") of " + s.op.Describe()
	case onResult:
		return "a result (" + s.typ.String() + ") of " + s.op.Describe()
	default:
		return s.op.Describe()
	}
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func named(op string) func(site) bool { return func(s site) bool { return s.op.Name() == op } }

func i32Array(doc string, least int) ir.AttrConstraint {
	return ir.AttrOf("an array of "+doc, func(a *ir.DenseArrayAttr) bool { return a.Elem() == ir.I32 && least <= a.Len() && a.Len() <= 3 })
}

// opaque allows an attribute that is kept as text, by its name alone.
func opaque(dialect, name string) ir.AttrConstraint {
	return ir.AttrOf("#"+dialect+"."+name+"<...>", func(a *ir.OpaqueAttr) bool {
		return a.Dialect() == dialect && strings.HasPrefix(strings.TrimSpace(a.Data()), name)
	})
}

func mayManageMemory(s site) bool {
	// An upstream op that is not registered here, such as gpu.alloc, may do either.
	return !s.op.Def().Registered() || s.op.Def().Effects&(ir.Allocates|ir.Frees) != 0
}

func hasShapeLibraries(s site) bool {
	refs := []ir.Attr{s.op.Attr("shape.lib")}
	if list, ok := refs[0].(*ir.ArrayAttr); ok {
		refs = list.Elems()
	}
	var symbols ir.Symbols
	return s.op.Has(ir.SymbolTable) && !slices.ContainsFunc(refs, func(ref ir.Attr) bool {
		return symbols.In(s.op, ref.(*ir.SymbolRefAttr).Root()) == nil
	})
}

// isLLVMValue reports whether t is known to stay as it is on the way to LLVM. Other types are judged once lowered.
func isLLVMValue(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		return t.Signedness() == ir.Signless
	case *ir.FloatType:
		return t.Format().Width >= 16 && t.Format().Name != "tf32"
	case *ir.VectorType:
		return t.Rank() == 1 && isLLVMValue(t.Elem())
	case *ir.OpaqueType:
		return t.Dialect() == "llvm" && strings.HasPrefix(t.Data(), "ptr")
	}
	return false
}

func mayBePointer(s site) bool { return is[*ir.OpaqueType](s.typ) || !isLLVMValue(s.typ) }

var layoutSpecification = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([eE]|s.*|[SPAG]\d+|F[in]\d+|m:[elomxwa]|n\d+(:\d+)*|ni(:\d+)+|([ifv]\d+|a\d*)(:\d+){1,2}|p[a-z]*\d*(\(.*\))?(:\d+){2,4})$`)
})

func isDataLayout(a *ir.StringAttr) bool {
	return a.Text() == "" || !slices.ContainsFunc(strings.Split(a.Text(), "-"), func(part string) bool { return !layoutSpecification().MatchString(part) })
}
