package abstract

// variables says what each variable of type !dyn.any holds, by a number that starts at one. It is a tree
// that never changes, so paths share all that they have in common. In the nil tree every variable is unset.
type variables struct {
	content
	below [2]*variables
}

type content struct {
	set   bool
	holds *TypeSet
}

// anyVariables is the tree in which nothing is known. It stands for its own branches too.
var anyVariables = &variables{content: content{set: true}}

func (t *variables) open() variables {
	switch t {
	case nil:
		return variables{}
	case anyVariables:
		return variables{t.content, [2]*variables{t, t}}
	}
	return *t
}

func (t *variables) at(number int) content {
	for ; number > 1; number /= 2 {
		t = t.open().below[number%2]
	}
	return t.open().content
}

func (t *variables) with(number int, now content) *variables {
	node := t.open()
	if number == 1 {
		node.content = now
	} else {
		node.below[number%2] = node.below[number%2].with(number/2, now)
	}
	return t.changedTo(node)
}

// join returns t itself if the other adds nothing, which is how a loop is seen to have settled.
func (t *variables) join(other *variables) *variables {
	switch {
	case t == other || other == nil || t == anyVariables:
		return t
	case other == anyVariables:
		return other
	}
	node := t.open()
	if !node.set {
		node.content = other.content
	} else if other.set {
		node.holds = node.holds.Join(other.holds)
	}
	for i := range node.below {
		node.below[i] = node.below[i].join(other.below[i])
	}
	return t.changedTo(node)
}

func (t *variables) changedTo(node variables) *variables {
	if node == t.open() {
		return t
	}
	changed := node // so that only a change allocates
	return &changed
}
