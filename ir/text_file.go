package ir

import (
	"sync/atomic"

	"github.com/assay/assay/diag"
)

// FileExtras is what a file holds besides its ops.
type FileExtras struct {
	// Aliases are in the order of their definitions.
	Aliases []Alias
	// Metadata is the text of each {-# ... #-} section.
	Metadata []string
	// Resources has the bytes of each builtin resource in the metadata, less its alignment.
	Resources map[string][]byte
	// Distinct is set if the file has distinct attributes, whose numbers hold only within it.
	Distinct bool
}

// An Alias is "!name = Type" or "#name = Attr". Name includes the first character.
type Alias struct {
	Name string
	Type Type
	Attr Attr
}

type extrasSlot struct {
	file   *diag.Source
	extras atomic.Pointer[FileExtras]
}

func (c *Context) extrasSlot(file *diag.Source) *extrasSlot {
	return intern(c, internFileExtras.key().ref(file), func() *extrasSlot { return &extrasSlot{file: file} })
}

// SetExtras records what was read from file besides its ops.
func (c *Context) SetExtras(file *diag.Source, extras FileExtras) {
	c.extrasSlot(file).extras.Store(&extras)
}

// Extras returns what was recorded for the file that op was read from, if anything.
func (c *Context) Extras(op *Op) FileExtras {
	if extras := c.extrasSlot(c.sources.Find(op.pos)).extras.Load(); extras != nil {
		return *extras
	}
	return FileExtras{}
}
