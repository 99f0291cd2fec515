package ir

import "slices"

// A Location is what loc(...) says about where an op came from. It is an
// *UnknownLoc, *FileLoc, *NameLoc, *CallSiteLoc or *FusedLoc.
type Location interface {
	Attr
	// writeLocation writes what goes inside loc(...).
	writeLocation(w *textWriter)
}

// UnknownLoc is the Go type of [Nowhere].
type UnknownLoc struct{ _ byte } // not empty, so that its address is its own

// Nowhere is loc(unknown). It is shared by all contexts.
var Nowhere Location = &UnknownLoc{}

// A FileRange is a line, a point or a range in a file.
type FileRange struct {
	File               string
	Line, Column       uint32
	EndLine, EndColumn uint32
}

// A FileLoc is loc("file":1:2) or loc("file":1:2 to 3:4).
type FileLoc struct{ where FileRange }

// FileLoc returns the location of a point in a file.
func (c *Context) FileLoc(file string, line, column uint32) *FileLoc {
	return c.FileRangeLoc(FileRange{file, line, column, line, column})
}

// FileRangeLoc returns the location of a range in a file.
func (c *Context) FileRangeLoc(r FileRange) *FileLoc {
	// Files have many locations each, so they share one copy of the name.
	file := c.StringAttr(r.File)
	r.File = file.text
	key := internFileLoc.key().ref(file).int(int64(r.Line)).int(int64(r.Column)).int(int64(r.EndLine)).int(int64(r.EndColumn))
	return intern(c, key, func() *FileLoc { return &FileLoc{r} })
}

// Range returns the file and the place in it.
func (l *FileLoc) Range() FileRange { return l.where }

// A NameLoc is loc("name") or loc("name"(child)).
type NameLoc struct {
	name  string
	child Location
}

// NameLoc gives a name to child, which may be Nowhere.
func (c *Context) NameLoc(name string, child Location) *NameLoc {
	return intern(c, internNameLoc.key().text(name).ref(child), func() *NameLoc { return &NameLoc{name, child} })
}

// Name returns the name.
func (l *NameLoc) Name() string { return l.name }

// Child returns the location that is named.
func (l *NameLoc) Child() Location { return l.child }

// A CallSiteLoc is loc(callsite(callee at caller)).
type CallSiteLoc struct{ callee, caller Location }

// CallSiteLoc returns the location of code at callee that was inlined at caller.
func (c *Context) CallSiteLoc(callee, caller Location) *CallSiteLoc {
	return intern(c, internCallSiteLoc.key().ref(callee).ref(caller), func() *CallSiteLoc {
		return &CallSiteLoc{callee, caller}
	})
}

// Callee returns where the code was written.
func (l *CallSiteLoc) Callee() Location { return l.callee }

// Caller returns where it was called.
func (l *CallSiteLoc) Caller() Location { return l.caller }

// A FusedLoc is loc(fused<metadata>[a, b]).
type FusedLoc struct {
	parts    []Location
	metadata Attr
}

// FusedLoc returns the location of code that came from all of parts. metadata may be nil.
func (c *Context) FusedLoc(parts []Location, metadata Attr) *FusedLoc {
	return intern(c, internRefs(internFusedLoc.key().ref(metadata), parts), func() *FusedLoc {
		return &FusedLoc{slices.Clone(parts), metadata}
	})
}

// Parts returns the locations that were fused.
func (l *FusedLoc) Parts() []Location { return l.parts }

// Metadata returns the attribute that describes the fusion, or nil.
func (l *FusedLoc) Metadata() Attr { return l.metadata }
