package data

import (
	"math/big"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/dialect/own"
	"github.com/assay/assay/internal/typelist"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/num"
	"github.com/assay/assay/syntax"
)

const matchName, yieldName = "data.match", "data.yield"

var anySubject = ir.TypeConstraint{Doc: "an enum, a borrow of one, a signless integer or index", Test: func(t ir.Type) bool {
	return FormOf(own.OwnerOf(t)) == EnumForm || ir.AnySignlessOrIndex.Allows(t)
}}

// Match is data.match. It has a region for each of its cases, and perhaps one more, the default.
//
// A case on an enum is the name of an arm, and its region takes the payload; the default takes the
// subject itself. A case on an integer is an array of the first and the last value of each range.
var Match = ir.Define(&ir.OpDef{
	Name:          matchName,
	Doc:           "Runs the one region that fits an enum's arm or an integer's value. It consumes an enum that is not borrowed.",
	Operands:      []ir.Slot{{Name: "subject", Type: anySubject}},
	Results:       []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Properties:    []ir.Property{{Name: "cases", Kind: ir.AttrOf[*ir.ArrayAttr]("an array", nil)}},
	Regions:       []ir.RegionSlot{{Name: "arms", Count: ir.AtLeast(1), Body: ir.OneBlock, Terminator: yieldName, ImplicitTerminator: true}},
	Effects:       ir.Nested,
	Trace:         traceMatch,
	Interfaces:    []ir.Implementation{syntax.Custom(parseMatch, printMatch)},
	Verify:        verifyCases,
	VerifyRegions: verifyYields,
	Expand:        expandMatch,
	Simplify:      simplifyMatch,
})

// Yield is data.yield.
var Yield = ir.Define(&ir.OpDef{
	Name:     yieldName,
	Doc:      "Ends a region of data.match, and gives its results.",
	Operands: []ir.Slot{{Name: "results", Count: ir.Variadic}},
	Traits:   []*ir.Trait{ir.Terminator, ir.HasParent(matchName)},
	Effects:  ir.Pure,
	Format:   "attr-dict ($results^ `:` type($results))?",
})

func casesOf(match *ir.Op) []ir.Attr { return elems(match.Property(0)) }

func isOnEnum(subject ir.Type) bool { return !ir.AnySignlessOrIndex.Allows(subject) }

// ArmOf returns the arm that region i of a match on an enum is for, or false if it is the default.
func ArmOf(match *ir.Op, i int) (int, bool) {
	if cases := casesOf(match); i < len(cases) {
		return Place(own.OwnerOf(match.Operand(0).Type()), text(cases[i]))
	}
	return 0, false
}

// regionForArm returns the region that a match on an enum runs for an arm, and whether that is the default.
func regionForArm(match *ir.Op, arm int) (region *ir.Region, isDefault bool) {
	name := Arms(own.OwnerOf(match.Operand(0).Type()))[arm].Name
	if i := slices.IndexFunc(casesOf(match), func(c ir.Attr) bool { return text(c) == name }); i >= 0 {
		return match.Region(i), false
	}
	return match.Region(len(casesOf(match))), true
}

// regionForValue returns the region that a match on an integer runs for a value.
func regionForValue(match *ir.Op, value num.Value) *ir.Region {
	x := value.Unsigned()
	for _, r := range rangesOf(match) {
		if r.first.Cmp(x) <= 0 && x.Cmp(r.last) <= 0 {
			return match.Region(r.region)
		}
	}
	return match.Region(len(casesOf(match)))
}

// A valueRange is some unsigned values that lead to one region.
type valueRange struct {
	first, last *big.Int
	region      int
}

func highest(width int) *big.Int { return num.FromInt64(-1, width).Unsigned() }

// rangesOf returns the ranges of a match on an integer in order. One that spans -1 and 0 becomes two.
func rangesOf(match *ir.Op) (ranges []valueRange) {
	for region, c := range casesOf(match) {
		for ends := range slices.Chunk(elems(c), 2) {
			first, last := valueIn(ends[0]).Unsigned(), valueIn(ends[1]).Unsigned()
			if first.Cmp(last) > 0 {
				ranges, first = append(ranges, valueRange{first, highest(ir.WidthOf(match.Operand(0).Type())), region}), new(big.Int)
			}
			ranges = append(ranges, valueRange{first, last, region})
		}
	}
	slices.SortStableFunc(ranges, func(a, b valueRange) int { return a.first.Cmp(b.first) })
	return ranges
}

func valueIn(a ir.Attr) num.Value { return a.(*ir.IntegerAttr).Value() }

func traceMatch(v *ir.Value, symbols *ir.Symbols, from func(*ir.Value)) ir.Origin {
	if v.Op() != nil {
		return ir.Yielded(v, symbols, from)
	}
	from(v.Block().Region().Owner().Operand(0))
	return ir.PassedMemory
}

func verifyCases(c *ir.Context, op *ir.Op) error {
	cases, regions := len(casesOf(op)), len(op.Regions())
	if regions != cases && regions != cases+1 {
		return op.Errorf(diag.InvalidOp, "data.match has %d cases and %d regions, but needs a region for each case, and at most one more", cases, regions)
	}
	subject, verify := op.Operand(0).Type(), verifyRanges
	if isOnEnum(subject) {
		verify = verifyArms
	}
	missing, err := verify(op)
	if err != nil {
		return err
	}
	if missing != "" && regions == cases {
		return op.Errorf(diag.NotExhaustive, "data.match has no case for %s; add one, or a default", missing)
	}
	for i, region := range op.Regions() {
		if err := verifyTypes(op, "arguments of a region", typelist.Args(region.Entry()), regionTakes(c, op, i)); err != nil {
			return err
		}
	}
	return nil
}

func regionTakes(c *ir.Context, match *ir.Op, i int) []ir.Type {
	subject := match.Operand(0).Type()
	if !isOnEnum(subject) {
		return nil
	}
	if arm, ok := ArmOf(match, i); ok {
		return bound(c, subject, arm)
	}
	return []ir.Type{subject}
}

// mostNamed is how many missing arms a message names.
const mostNamed = 8

// verifyArms checks the cases of a match on an enum, and describes what they leave out.
func verifyArms(op *ir.Op) (missing string, err error) {
	t, covered := own.OwnerOf(op.Operand(0).Type()), map[int]bool{}
	for i, c := range casesOf(op) {
		if _, ok := c.(*ir.StringAttr); !ok {
			return "", op.Errorf(diag.InvalidOp, "a case of data.match is %v, but must be the name of an arm", c)
		}
		arm, ok := ArmOf(op, i)
		if !ok {
			return "", op.Errorf(diag.InvalidOp, "data.match has a case for %v, which is no arm of %v", c, t)
		}
		if covered[arm] {
			return "", op.Errorf(diag.InvalidOp, "data.match has two cases for %s; remove one", memberName(t, arm))
		}
		covered[arm] = true
	}
	var names []string
	for arm := 0; arm < len(Arms(t)) && len(names) <= mostNamed && len(op.Regions()) == len(covered); arm++ {
		if !covered[arm] {
			names = append(names, memberName(t, arm))
		}
	}
	if len(names) > mostNamed {
		names[mostNamed] = "and others"
	}
	return strings.Join(names, ", "), nil
}

// verifyRanges is verifyArms for a match on an integer.
func verifyRanges(op *ir.Op) (missing string, err error) {
	t := op.Operand(0).Type()
	width := ir.WidthOf(t)
	bounds := ir.ArrayOf(ir.AttrOf("", func(a *ir.IntegerAttr) bool { return a.Type() == t }))
	for _, c := range casesOf(op) {
		if !bounds.Allows(c) || len(elems(c)) == 0 || len(elems(c))%2 != 0 {
			return "", op.Errorf(diag.InvalidOp, "a case of data.match is %v, but must be an array of pairs of %v", c, t)
		}
		for ends := range slices.Chunk(elems(c), 2) {
			first, last := valueIn(ends[0]), valueIn(ends[1])
			if first.Unsigned().Cmp(last.Unsigned()) > 0 && first.Signed(width).Cmp(last.Signed(width)) > 0 {
				return "", op.Errorf(diag.InvalidOp, "the range %v to %v of data.match is empty; put its lowest value first", first.Signed(width), last.Signed(width))
			}
		}
	}
	signed := func(x *big.Int) string { return string(num.FromBig(x, width).AppendDecimal(nil, width, width > 1)) }
	next := new(big.Int)
	for _, r := range rangesOf(op) {
		if order := r.first.Cmp(next); order < 0 {
			return "", op.Errorf(diag.InvalidOp, "data.match has two cases for %s; remove one", signed(r.first))
		} else if order > 0 && missing == "" {
			missing = signed(next)
		}
		next.Add(r.last, big.NewInt(1))
	}
	if missing == "" && next.BitLen() <= width {
		missing = signed(next)
	}
	return missing, nil
}

func verifyYields(_ *ir.Context, op *ir.Op) error {
	for _, region := range op.Regions() {
		yield := region.Entry().Last()
		if passed, want := typelist.Operands(yield), typelist.Results(op); !passed.Equal(want) {
			return yield.Errorf(diag.TypeMismatch, "a region of data.match passes on %v, but its results are %v%s", passed, want, passed.Where(want))
		}
	}
	return nil
}
