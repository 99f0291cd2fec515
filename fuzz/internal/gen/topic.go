package gen

import (
	"fmt"
	"slices"
	"strings"
)

// A topic is a set of families whose programs take many times longer to check than
// others. Few programs have a topic, and those dwell on it.
type topic struct {
	name string
	// rarity is how many programs there are for each that has the topic.
	rarity int
	// needs are the ops without which none of its families can do.
	needs    string
	families []family
	// drawn has those of the families that are allowed.
	drawn lottery[family]
}

func topics() []*topic {
	return []*topic{
		{name: "data", rarity: 128, needs: holding, families: slices.Concat(dataFamilies(), collectionFamilies(), integerFamilies(), placeFamilies(), failureFamilies(), pointerFamilies())},
		{name: "overloads", rarity: 256, needs: holding + " " + boxing, families: slices.Concat(overloadFamilies(), dataFamilies(), collectionFamilies(), placeFamilies(), failureFamilies())},
	}
}

// checkTopic refuses one that is asked for but cannot be had.
func (g *Generator) checkTopic() error {
	names := mapped(topics(), func(t *topic) string { return t.name })
	switch {
	case g.Topic == "" || slices.ContainsFunc(g.topics, func(t *topic) bool { return t.name == g.Topic }):
		return nil
	case slices.Contains(names, g.Topic):
		return fmt.Errorf("the topic %s needs ops that are left out", g.Topic)
	}
	return fmt.Errorf("there is no topic %q; choose from %s", g.Topic, strings.Join(names, ", "))
}

// drawTopic mostly returns nil.
func (p *program) drawTopic() *topic {
	for _, t := range p.topics {
		if t.name == p.Topic || p.Topic == "" && p.oneIn(t.rarity) {
			return t
		}
	}
	return nil
}

// drawFamily chooses the kind of the next statement.
func (p *program) drawFamily() family {
	if p.topic != nil && !p.scope.sealed {
		switch choice := p.below(8); {
		case choice < 6:
			return p.topic.drawn.drawOr(&p.dice, p.temper.topical)
		case choice == 6:
			return p.controls.draw(&p.dice)
		}
	}
	return p.families.drawOr(&p.dice, p.temper.families)
}

// hasData reports whether regions, blocks and functions here may pass data on.
func (p *program) hasData() bool {
	return p.topic != nil && (p.topic.name == "data" || p.hasBoxes()) && !p.scope.sealed
}
