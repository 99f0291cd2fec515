package ir

// A SourceRule limits where an op's operands may come from, as affine does for
// its dimensions and symbols. Such a rule looks far up the function, so its
// check may remember what it has found. Rules are compared by address.
type SourceRule struct {
	// NewCheck returns a check for the ops of one Unit, which do not change while it is in use.
	NewCheck func() Check
}

// SourceChecker applies the SourceRules of the ops of one Unit. The zero value is ready.
type SourceChecker struct{ checks map[*SourceRule]Check }

// Check applies the rule of op, if it has one. The op must pass its other checks.
func (s *SourceChecker) Check(c *Context, op *Op) error {
	rule := op.def.Sources
	if rule == nil {
		return nil
	}
	check := s.checks[rule]
	if check == nil {
		if check = rule.NewCheck(); s.checks == nil {
			s.checks = map[*SourceRule]Check{}
		}
		s.checks[rule] = check
	}
	return check(c, op)
}

// Mend expands each op of a function's body that rewrites have left in breach of
// its SourceRule, and reports whether there was any. A pass that ends with Mend may
// replace any value by an equal one without asking.
func (r *Rewriter) Mend(body *Region) (mended bool) {
	// An expansion may spoil values that were already judged.
	for r.mendRegion(body, new(SourceChecker)) {
		mended = true
	}
	return mended
}

func (r *Rewriter) mendRegion(region *Region, sources *SourceChecker) (mended bool) {
	for block := range region.Blocks() {
		for op := block.first; op != nil; {
			if previous := op.prev; op.def.Sources != nil && r.mendOp(op, sources) {
				if mended, op = true, block.first; previous != nil {
					op = previous.next
				}
				continue
			}
			for _, nested := range op.Regions() {
				mended = nested.unit == region.unit && r.mendRegion(nested, sources) || mended
			}
			op = op.next
		}
	}
	return mended
}

func (r *Rewriter) mendOp(op *Op, sources *SourceChecker) bool {
	if op.def.Expand == nil || sources.Check(r.c, op) == nil {
		return false
	}
	r.Before(op)
	return op.def.Expand(&Expansion{Rewriter: r}, op)
}
