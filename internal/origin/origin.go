// Package origin reads the places in a front end's source that a location names.
package origin

import "github.com/assay/assay/ir"

// A Frame is a position in a function, whose name may be unknown.
type Frame struct {
	Function string
	ir.FileRange
}

// mostLocationParts bounds the reading of a location that shares its parts, and so is far larger than its text.
const mostLocationParts = 256

// Frames returns an inlining chain, innermost first.
func Frames(loc ir.Location) (frames []Frame) {
	budget := mostLocationParts
	var read func(loc ir.Location)
	read = func(loc ir.Location) {
		if budget--; budget < 0 {
			return
		}
		switch before := len(frames); loc := loc.(type) {
		case *ir.FileLoc:
			frames = append(frames, Frame{FileRange: loc.Range()})
		case *ir.NameLoc:
			if read(loc.Child()); len(frames) > before {
				frames[len(frames)-1].Function = loc.Name()
			}
		case *ir.CallSiteLoc:
			read(loc.Callee())
			read(loc.Caller())
		case *ir.FusedLoc:
			for _, part := range loc.Parts() {
				if read(part); len(frames) > before || budget < 0 {
					break
				}
			}
		}
	}
	read(loc)
	return frames
}
