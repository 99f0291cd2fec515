// Package irdl defines the ops of IRDL, the dialect in which other dialects are defined.
package irdl

import (
	"strings"

	"github.com/assay/assay/ir"
	"github.com/assay/assay/syntax"
)

// Dialect is the irdl dialect.
var Dialect = &ir.Dialect{
	Name: "irdl",
	Ops: []*ir.OpDef{
		DialectOp, Type, Attribute, Operation, Parameters, Operands, Results, Attributes, Region, Regions,
		Is, Base, Parametric, Any, AnyOf, AllOf, CPred,
	},
	Types: []*ir.TypeDef{attributeType, regionType},
	Attrs: []*ir.AttrDef{variadicityAttr, variadicitiesAttr},
}

// Lenient lifts, once registered, the rules of MLIR that the output of tblgen-to-irdl
// breaks: that names are in lower case, and that no irdl.c_pred stands for a region.
var Lenient = &ir.Dialect{Name: "irdl-lenient"}

var (
	attributeType = &ir.TypeDef{Name: "irdl.attribute", Doc: "A constraint on a type or an attribute."}
	regionType    = &ir.TypeDef{Name: "irdl.region", Doc: "A constraint on a region."}

	variadicityAttr = &ir.AttrDef{
		Name: "irdl.variadicity", Doc: "How many values an operand or a result stands for.",
		Enum: ir.NewEnum("single", "optional", "variadic"), Bare: true,
	}
	variadicitiesAttr = &ir.AttrDef{Name: "irdl.variadicity_array", Doc: "A list of variadicities.", ListOf: variadicityAttr}
)

func typeOf(def *ir.TypeDef) ir.TypeConstraint {
	return ir.TypeOf("!"+def.Name, func(t *ir.DialectType) bool { return t.Def() == def })
}

func list(name string, def *ir.TypeDef, count ir.Count) []ir.Slot {
	return []ir.Slot{{Name: name, Type: typeOf(def), Count: count}}
}

const (
	dialectName   = "irdl.dialect"
	typeName      = "irdl.type"
	attributeName = "irdl.attribute"
	operationName = "irdl.operation"
)

var (
	inDialect    = ir.HasParent(dialectName)
	inOperation  = []*ir.Trait{ir.HasParent(operationName)}
	inDefinition = []*ir.Trait{ir.HasParent(typeName, attributeName, operationName)}

	names         = ir.Property{Name: "names", Kind: ir.ArrayOf(ir.AnyString)}
	variadicities = ir.Property{Name: "variadicity", Kind: ir.InstanceOf(variadicitiesAttr)}
	anySymbol     = ir.AttrOf[*ir.SymbolRefAttr]("a symbol reference", nil)
)

func definition(name, doc string, verify ir.Check, traits ...*ir.Trait) *ir.OpDef {
	return &ir.OpDef{
		Name:       name,
		Doc:        doc,
		Properties: []ir.Property{{Name: ir.SymbolNameAttr, Kind: ir.AnySymbolName}},
		Regions:    []ir.RegionSlot{{Name: "body", Body: ir.OneBlock, NoArguments: name != dialectName}},
		Traits:     append(traits, ir.Symbol, ir.NoTerminator),
		Interfaces: []ir.Implementation{syntax.Custom(readDefinition, writeDefinition)},
		Verify:     verify,
	}
}

// The ops that define something.
var (
	DialectOp = ir.Define(definition(dialectName, "Defines a dialect.", verifyDialect, ir.IsolatedFromAbove, ir.SymbolTable))
	Type      = ir.Define(definition(typeName, "Defines a type.", verifyMember("!", Parameters), inDialect))
	Attribute = ir.Define(definition(attributeName, "Defines an attribute.", verifyMember("#", Parameters), inDialect))
	Operation = func() *ir.OpDef {
		def := definition(operationName, "Defines an op.", verifyMember("", Operands, Results, Attributes, Regions), inDialect)
		def.VerifyRegions = verifyDistinctParts
		return ir.Define(def)
	}()
)

func namedList(name, doc string, of *ir.TypeDef, traits []*ir.Trait, properties ...ir.Property) *ir.OpDef {
	return ir.Define(&ir.OpDef{
		Name:       name,
		Doc:        doc,
		Operands:   []ir.Slot{{Name: "args", Count: ir.Variadic}},
		Properties: properties,
		Traits:     traits,
		Interfaces: []ir.Implementation{syntax.Custom(readNamedList(of), writeNamedList)},
		Verify:     verifyNamedList(of),
	})
}

// The ops that list the parts of what is defined.
var (
	Parameters = namedList("irdl.parameters", "Lists the parameters of a type or an attribute.",
		attributeType, []*ir.Trait{ir.HasParent(attributeName, typeName)}, names)
	Operands   = namedList("irdl.operands", "Lists an op's operands.", attributeType, inOperation, names, variadicities)
	Results    = namedList("irdl.results", "Lists an op's results.", attributeType, inOperation, names, variadicities)
	Regions    = namedList("irdl.regions", "Names an op's regions.", regionType, inOperation, names)
	Attributes = ir.Define(&ir.OpDef{
		Name:       "irdl.attributes",
		Doc:        "Lists the attributes that an op must have.",
		Operands:   list("attributeValues", attributeType, ir.Variadic),
		Properties: []ir.Property{{Name: "attributeValueNames", Kind: names.Kind}},
		Traits:     inOperation,
		Interfaces: []ir.Implementation{syntax.Custom(readAttributes, writeAttributes)},
		Verify:     verifyNameCount,
	})
)

// Region is irdl.region.
var Region = ir.Define(&ir.OpDef{
	Name:     "irdl.region",
	Doc:      "Gives an op a region, and may constrain its arguments and count its blocks.",
	Operands: list("entryBlockArgs", attributeType, ir.Variadic),
	Results:  list("output", regionType, ir.One),
	Properties: []ir.Property{
		{Name: "numberOfBlocks", Kind: ir.IntOf(ir.I32, "an i32 of at least 1", func(n int64) bool { return n > 0 }), Optional: true},
		{Name: "constrainedArguments", Kind: ir.AnyUnit, Optional: true},
	},
	Traits:     inOperation,
	Interfaces: []ir.Implementation{syntax.Custom(readRegion, writeRegion)},
})

// constraint completes the definition of an op that gives one constraint.
func constraint(def *ir.OpDef, read func(*syntax.Parser, *syntax.Draft), write func(*syntax.Printer, *ir.Op)) *ir.OpDef {
	def.Results = list("output", attributeType, ir.One)
	def.Interfaces = []ir.Implementation{constraintForm(read, write)}
	return ir.Define(def)
}

// The constraints on a type or an attribute.
var (
	Is = constraint(&ir.OpDef{
		Name:       "irdl.is",
		Doc:        "Allows one type or attribute.",
		Properties: []ir.Property{{Name: "expected"}},
		Traits:     inDefinition,
	}, readProperty, writeProperties)

	Base = constraint(&ir.OpDef{
		Name:          "irdl.base",
		Doc:           "Allows a kind of type or attribute, whatever its parameters.",
		Properties:    []ir.Property{{Name: "base_ref", Kind: anySymbol, Optional: true}, {Name: "base_name", Kind: ir.AnyString, Optional: true}},
		Traits:        inDefinition,
		Verify:        verifyBase,
		VerifySymbols: verifyReference,
	}, readBase, writeProperties)

	Parametric = constraint(&ir.OpDef{
		Name:          "irdl.parametric",
		Doc:           "Allows a kind of type or attribute whose parameters meet constraints.",
		Operands:      list("args", attributeType, ir.Variadic),
		Properties:    []ir.Property{{Name: "base_type", Kind: anySymbol}},
		Traits:        inDefinition,
		VerifySymbols: verifyReference,
	}, readParametric, writeParametric)

	Any = constraint(&ir.OpDef{Name: "irdl.any", Doc: "Allows any type or attribute.", Traits: inDefinition},
		func(*syntax.Parser, *syntax.Draft) {}, writeProperties)

	AnyOf = constraint(&ir.OpDef{
		Name:     "irdl.any_of",
		Doc:      "Allows what one of its constraints does.",
		Operands: list("args", attributeType, ir.AtLeast(1)),
		Traits:   inDefinition,
	}, readChoices, writeChoices)

	AllOf = constraint(&ir.OpDef{
		Name:     "irdl.all_of",
		Doc:      "Allows what all of its constraints do.",
		Operands: list("args", attributeType, ir.AtLeast(1)),
		Traits:   inDefinition,
	}, readChoices, writeChoices)

	CPred = constraint(&ir.OpDef{
		Name:       "irdl.c_pred",
		Doc:        "Allows what a C++ expression does, which Assay cannot check.",
		Properties: []ir.Property{{Name: "pred", Kind: ir.AnyString}},
	}, readPredicate, writeProperties)
)

// FullName returns the name by which IR knows what op defines: "my" for a dialect, and "my.add" for a member of it.
func FullName(op *ir.Op) string {
	name, _ := op.SymbolName()
	if op.Name() == dialectName {
		return name
	}
	dialect, _ := op.Parent().SymbolName()
	return dialect + "." + strings.TrimLeft(name, "!#")
}

// Names returns what an op that lists parts calls them.
func Names(op *ir.Op) []string {
	elems := op.Property(0).(*ir.ArrayAttr).Elems()
	all := make([]string, len(elems))
	for i, name := range elems {
		all[i] = name.(*ir.StringAttr).Text()
	}
	return all
}

// Count returns how many values the i-th entry of a valid irdl.operands or irdl.results stands for.
func Count(op *ir.Op, i int) ir.Count {
	return [...]ir.Count{ir.One, ir.Optional, ir.Variadic}[variadicitiesOf(op)[i].(*ir.DialectAttr).Enum()]
}

func variadicitiesOf(op *ir.Op) []ir.Attr {
	if all, ok := op.Property(1).(*ir.DialectAttr); ok {
		return all.Params()
	}
	return nil
}

// Referent returns what an irdl.base or irdl.parametric refers to, or nil. The reference is resolved from outside the dialect.
func Referent(op *ir.Op, symbols *ir.Symbols) *ir.Op {
	ref, ok := op.Property(0).(*ir.SymbolRefAttr)
	for op != nil && op.Name() != dialectName {
		op = op.Parent()
	}
	if !ok || op == nil {
		return nil
	}
	return symbols.Resolve(op.Parent(), ref)
}
