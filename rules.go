package assay

import (
	"context"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/rule"
)

// A Rule is a condition that each op of a module must meet. Its Check comes from
// predicate.Compile, and its Name is the code of its diagnostics. It has a Message
// and a Severity, and may name the Ops that it is for.
type Rule = rule.Rule

// SetRules makes [Module.Verify] check rules too. It needs the module to itself.
func (m *Module) SetRules(rules ...Rule) {
	m.rules = rules
	m.verified.Store(false)
}

func (m *Module) checkRules(ctx context.Context, v *verdict) (diag.List, error) {
	if len(m.rules) == 0 {
		return nil, nil
	}
	options := rule.Options{Analysis: m.analysisOptions(v), Resolved: v.resolved}
	if m.linked != nil {
		options.Written = m.linked.Written
	}
	return rule.Check(ctx, m.context.ir, m.op, m.rules, options)
}
