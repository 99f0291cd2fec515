package assay

import (
	"cmp"

	"github.com/assay/assay/eval"
)

// Fuel is an amount of each of the five quotas.
type Fuel = eval.Fuel

// Limits sets some of the quotas, as in Limits{Steps: new(uint64(1000))}.
type Limits = eval.Limits

// DefaultLimits returns the quotas that apply unless [Options] has others.
func DefaultLimits() Fuel { return eval.DefaultLimits() }

func atMost(quotas Fuel, ceiling Limits) Fuel {
	most := ceiling.Over(quotas)
	return Fuel{
		Steps: min(quotas.Steps, most.Steps), Branches: min(quotas.Branches, most.Branches), Iterations: min(quotas.Iterations, most.Iterations),
		Depth: min(quotas.Depth, most.Depth), Memory: min(quotas.Memory, most.Memory),
	}
}

// lowered sets each quota that would otherwise pass the ceiling.
func lowered(limits, ceiling Limits) Limits {
	lower := func(limit, ceiling *uint64, usual uint64) *uint64 {
		if ceiling != nil && *ceiling < *cmp.Or(limit, &usual) {
			return ceiling
		}
		return limit
	}
	usual := DefaultLimits()
	return Limits{
		Steps:      lower(limits.Steps, ceiling.Steps, usual.Steps),
		Branches:   lower(limits.Branches, ceiling.Branches, usual.Branches),
		Iterations: lower(limits.Iterations, ceiling.Iterations, usual.Iterations),
		Depth:      lower(limits.Depth, ceiling.Depth, usual.Depth),
		Memory:     lower(limits.Memory, ceiling.Memory, usual.Memory),
	}
}
