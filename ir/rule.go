package ir

// TypeRule relates the types of an op's operands, results and typed
// properties. The verifier checks it, and the parser uses it to work out
// types that the custom form leaves out. Set exactly one of Same, Derive and
// DeriveAll.
type TypeRule struct {
	// Same names parts that all have one type.
	Same []string

	// From and To name the parts that Derive and DeriveAll relate.
	From, To string
	// Derive gives the type of To, or nil if from is unsuitable.
	Derive func(c *Context, from Type) Type
	// DeriveAll gives the types of a run of operands or results.
	DeriveAll func(c *Context, from Type) ([]Type, bool)
	// Doc completes "To must be ...", such as "the memref's element type".
	Doc string

	parts []Part
}

// SameType is the rule that the named parts all have one type.
func SameType(names ...string) TypeRule { return TypeRule{Same: names} }

// Parts returns what the rule of a defined op names: Same, or else From and To.
func (r *TypeRule) Parts() []Part { return r.parts }

func (r *TypeRule) names() []string {
	if r.Same != nil {
		return r.Same
	}
	return []string{r.From, r.To}
}

func (r *TypeRule) resolve(def *OpDef) TypeRule {
	resolved := *r
	resolved.parts = nil
	for _, name := range r.names() {
		resolved.parts = append(resolved.parts, def.Part(name))
	}
	return resolved
}

// Part refers to one named slot or property of a definition.
type Part struct {
	Kind  PartKind
	Index int
}

// PartKind tells which list of a definition a Part indexes.
type PartKind uint8

// The kinds of part.
const (
	NoPart PartKind = iota
	OperandPart
	ResultPart
	PropertyPart
	RegionPart
	SuccessorPart
)

// Part finds a slot or property by name; the zero Part means that there is none.
func (d *OpDef) Part(name string) Part {
	for part, partName := range d.parts {
		if partName == name {
			return part
		}
	}
	return Part{}
}

func (d *OpDef) parts(yield func(Part, string) bool) {
	each := func(kind PartKind, count int, name func(int) string) bool {
		for i := range count {
			if !yield(Part{kind, i}, name(i)) {
				return false
			}
		}
		return true
	}
	_ = each(OperandPart, len(d.Operands), func(i int) string { return d.Operands[i].Name }) &&
		each(ResultPart, len(d.Results), func(i int) string { return d.Results[i].Name }) &&
		each(PropertyPart, len(d.Properties), func(i int) string { return d.Properties[i].Name }) &&
		each(RegionPart, len(d.Regions), func(i int) string { return d.Regions[i].Name }) &&
		each(SuccessorPart, len(d.Successors), func(i int) string { return d.Successors[i].Name })
}
