package syntax

import (
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/assay/assay/ir"
)

// A sketcher prints one part of a file without what is in its regions, with the names
// and aliases that the part's own text has.
type sketcher struct {
	*Layout
	w *Printer

	// part is the one being printed, and own its text outside its regions, with their entry labels.
	part tree
	own  []span
	// toCustom is set while an op that the file has in the generic form is tried in its custom one.
	toCustom bool
	// holes is a stack, like the printer's buffer: both are popped once a part is finished.
	holes []hole

	// Scratch storage.
	wrote, printed []string
	respelled      []byte
}

// A hole is a region that a sketch leaves out.
type hole struct {
	region *ir.Region
	// at is where in the printer's buffer the '}' is, and label what precedes it of the entry block's label.
	at     int
	label  span
	indent int
	omit   *ir.Op
}

// A sketch is the printer's version of a part.
type sketch struct {
	span
	holes   []hole
	generic bool
}

func newSketcher(l *Layout, w *Printer) *sketcher {
	s := &sketcher{Layout: l, w: w}
	w.sketcher, w.names = s, &namer{ctx: l.ctx, asWritten: true}
	w.aliases = &ir.Aliases{Types: map[ir.Type]string{}, Attrs: map[ir.Attr]string{}}
	return s
}

func (s *sketcher) sketch(t tree) sketch {
	w, p := s.w, &t[0]
	s.start(t)
	holes, drawn := len(s.holes), sketch{span: span{start: len(w.buf)}}
	switch p.kind {
	case labelPart:
		w.label(p.block)
	case aliasPart:
		name := s.aliasName(p)
		w.aliasDefinition(s.aliases[name])
	default:
		if p.start < p.end && s.source.Text[p.start] == '%' || w.generic && p.op.Used() {
			w.resultNames(p.op)
		}
		s.toCustom = s.isGeneric(p)
		if drawn.generic = w.generic || !w.customOp(p.op); drawn.generic {
			s.holes, s.toCustom = s.holes[:holes], false
			w.genericOp(p.op)
		}
		w.location(p.op.Loc())
		w.types = w.types[:0]
	}
	drawn.end, drawn.holes = len(w.buf), from(s.holes, holes)
	return drawn
}

func (s *sketcher) drop(drawn sketch) {
	s.w.buf, s.holes = s.w.buf[:drawn.start], s.holes[:len(s.holes)-len(drawn.holes)]
}

func (s *sketcher) aliasName(definition *part) string {
	text := scanner{src: s.source.Text}
	return text.src[definition.start:text.suffixEnd(definition.start)]
}

// start finds the part's own text, and lets the printer use just the aliases that are in it.
func (s *sketcher) start(t tree) {
	s.part, s.own = t, s.own[:0]
	at := t[0].start
	for region := range trees(t[1:]) {
		if s.own = append(s.own, span{at, region[0].start + 1}); region.entryLabel() != nil {
			s.own = append(s.own, region.entryLabel().span)
		}
		at = region[0].end - 1
	}
	s.own = append(s.own, span{at, t[0].end})
	if len(s.aliases) == 0 {
		return
	}

	usable := s.w.aliases
	clear(usable.Types)
	clear(usable.Attrs)
	clear(s.w.spelled[:])
	names := s.writtenNames(false)
	if t[0].kind == aliasPart {
		names = names[1:]
	}
	for _, name := range names {
		if alias := s.aliases[name]; alias.Type != nil {
			usable.Types[alias.Type] = name
		} else if alias.Attr != nil {
			usable.Attrs[alias.Attr] = name
		}
	}
}

func (s *sketcher) writtenNames(literals bool) []string {
	s.wrote = s.wrote[:0]
	for _, own := range s.own {
		s.wrote = s.appendNames(s.wrote, own.in(s.source.Text), literals)
	}
	return s.wrote
}

// isGeneric reports whether the file has op in the generic form.
func (l *Layout) isGeneric(op *part) bool {
	return op.kind == opPart && op.start < op.end && l.source.Text[l.source.Offset(op.op.Pos())] == '"'
}

// leaveOut stands in for the printing of a region.
func (s *sketcher) leaveOut(r *ir.Region, labelled bool, omit *ir.Op) {
	w := s.w
	if entry := r.Entry(); entry != nil && len(entry.Args()) == 0 {
		// Every form has room for this label.
		label := w.names.written(entry.Pos(), '^')
		labelled = labelled || label != "" && (!isPlainLabel(label) || !s.toCustom)
	}
	start := len(w.Text("{").buf)
	if labelled {
		w.label(r.Entry())
	}
	s.holes = append(s.holes, hole{r, len(w.buf), span{start, len(w.buf)}, w.indent, omit})
	w.Text("}")
}

// declaredNames returns those that a function without a body gives its n arguments, or nil.
func (s *sketcher) declaredNames(n int) []string {
	if s == nil || s.part[0].op.NumOperands()+s.part[0].op.NumResults() > 0 {
		return nil
	}
	names := slices.DeleteFunc(s.writtenNames(false), func(name string) bool { return name[0] != '%' })
	if len(names) != n {
		return nil
	}
	return names
}

// loses describes a name that the latest sketch does not have, or returns "".
func (s *sketcher) loses(drawn sketch) string {
	s.printed = s.appendNames(s.printed[:0], string(s.w.buf[drawn.start:drawn.end]), false)
	return firstMissing(s.writtenNames(false), tally(s.printed))
}

// spellsAlike reports whether the latest sketch has just the names, numbers and strings that the part has.
func (s *sketcher) spellsAlike(drawn sketch) bool {
	text := s.w.buf[drawn.start:drawn.end]
	if len(s.own) == 1 && s.own[0].in(s.source.Text) == string(text) {
		return true
	}
	s.printed = s.appendNames(s.printed[:0], string(text), true)
	wrote := s.writtenNames(true)
	return slices.Equal(wrote, s.printed) || slices.Equal(tally(wrote), tally(s.printed))
}

// respell gives the latest sketch the part's own tokens, if they differ from its only in spelling.
func (s *sketcher) respell(drawn *sketch) bool {
	printed, holes := scanner{src: string(s.w.buf[drawn.start:drawn.end])}, drawn.holes
	printed.moveTo(0)
	text := s.respelled[:0]
	var moved []span
	for _, own := range s.own {
		wrote := scanner{src: own.in(s.source.Text)}
		for wrote.moveTo(0); wrote.pos < len(wrote.src); {
			if printed.pos == len(printed.src) {
				return false
			}
			text = append(text, printed.src[printed.end:printed.pos]...)
			if len(holes) > 0 && drawn.start+printed.pos == holes[0].label.start {
				moved = append(moved, span{start: drawn.start + len(text)})
			}
			if len(holes) > 0 && drawn.start+printed.pos == holes[0].at {
				moved[len(moved)-1].end, holes = drawn.start+len(text), holes[1:]
			}
			signed := wrote.ch != printed.ch // as where 255 is printed as -1
			token, other := wrote.token(signed), printed.token(signed)
			if token != other && !s.standsFor(token, other, wrote.ch) {
				return false
			}
			text = append(text, token...)
		}
	}
	if printed.pos < len(printed.src) {
		return false
	}
	s.w.buf, s.respelled = append(s.w.buf[:drawn.start], text...), text
	drawn.end = len(s.w.buf)
	for i, label := range moved {
		drawn.holes[i].label, drawn.holes[i].at = label, label.end
	}
	return true
}

// standsFor reports whether a written token, which next follows, may be another spelling of a printed one.
func (s *sketcher) standsFor(written, printed string, next byte) bool {
	_, wasAlias := s.aliases[written]
	_, isAlias := s.aliases[printed]
	switch {
	case next == '=': // the entries of a dictionary, in another order
		return false
	case wasAlias || isAlias:
		return len(written) > 1 && len(printed) > 1
	case isPlainInput(printed):
		return is(written[0], classStart)
	}
	return isLiteral(written) && isLiteral(printed)
}

// token consumes the next one. If signed is set, that may be a number with its sign.
func (s *scanner) token(signed bool) string {
	end, _ := s.tokenEnd()
	if signed && s.ch == '-' && is(s.byteAt(s.pos+1), classDigit) {
		end, _ = s.numberEnd(s.pos + 1)
	}
	return s.take(end)
}

// tally sorts names, and leaves one of each value's.
func tally(names []string) []string {
	slices.Sort(names)
	return slices.CompactFunc(names, func(a, b string) bool { return a == b && a[0] == '%' })
}

// writtenName returns what the file calls v. Only what a custom form implies has no name there:
// an argument, or the results that a terminator passes on.
func (n *namer) writtenName(v *ir.Value) valueName {
	name, op := valueName{text: n.written(v.Pos(), '%')}, v.Op()
	if name.text == "" && op != nil {
		name.text = "%_result" + strconv.Itoa(op.ID())
	} else if name.text == "" {
		name.text = "%_argument" + strconv.Itoa(v.ID())
	}
	if op != nil && op.NumResults() > 1 {
		first := sort.Search(v.Index(), func(i int) bool { return op.Result(i).Pos() >= v.Pos() })
		name.number = int32(v.Index() - first)
		name.packed = first+1 < op.NumResults() && op.Result(first+1).Pos() == v.Pos()
	}
	return name
}

// writtenLabel returns what the file calls block. Only an entry block may have no label there.
func (n *namer) writtenLabel(block *ir.Block) string {
	if label := n.written(block.Pos(), '^'); label != "" {
		return label
	}
	label := "^bb0"
	for other := range block.Region().Blocks() {
		if taken := n.written(other.Pos(), '^'); len(taken) >= len(label) && strings.HasPrefix(taken, label) && isPlainLabel(taken) {
			label = taken + "_"
		}
	}
	return label
}
