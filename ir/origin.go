package ir

import (
	"fmt"

	"github.com/assay/assay/diag"
)

// mostOriginNotes keeps a location fused from many parts from burying its diagnostic.
const mostOriginNotes = 16

// noteOrigin spells out a location as notes: where the op came from, then its inlining chain.
func noteOrigin(d *diag.Diagnostic, loc Location, relation string) {
	if len(d.Notes) >= mostOriginNotes {
		return
	}
	switch loc := loc.(type) {
	case *FileLoc:
		at := loc.Range()
		d.Notef(diag.NoPos, "%s %s:%d:%d", relation, at.File, at.Line, at.Column)
	case *NameLoc:
		named, before := fmt.Sprintf("%s %q", relation, loc.Name()), len(d.Notes)
		if noteOrigin(d, loc.Child(), named+" at"); len(d.Notes) == before {
			d.Notef(diag.NoPos, "%s", named)
		}
	case *CallSiteLoc:
		noteOrigin(d, loc.Callee(), relation)
		noteOrigin(d, loc.Caller(), "inlined from")
	case *FusedLoc:
		for _, part := range loc.Parts() {
			noteOrigin(d, part, relation)
		}
	}
}
