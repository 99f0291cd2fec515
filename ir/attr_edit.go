package ir

import "slices"

// RemoveAttr takes the discardable attribute of that name from the op, if it has one.
func (op *Op) RemoveAttr(c *Context, name string) {
	if op.Attrs().Get(name) == nil {
		return
	}
	rest := slices.DeleteFunc(slices.Clone(op.Attrs().Entries()), func(entry NamedAttr) bool { return entry.Name == name })
	if op.SetAttrs(nil); len(rest) > 0 {
		op.SetAttrs(c.DictionaryAttr(rest))
	}
}
