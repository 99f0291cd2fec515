package syntax

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/parallel"
	"github.com/assay/assay/ir"
)

// Formatting walks the parts of the file in order. The printer sketches each, and the sketch
// takes the place of the part's text unless it would lose or displace something. Then the
// text stays as it is written. Either way, what is in its regions is formatted in turn.

// A Loss is something that a file has and the generic form cannot.
type Loss struct {
	Pos  diag.Pos
	What string
}

// Format returns the file laid out as [Print] would lay it out, but with its comments, single blank
// lines, names and literals, with its aliases where they are, and with no module that it lacks.
//
// Ops take their custom form, or the generic one unless options.Valid is set, where that loses
// nothing. With options.Generic all take the generic form, and loss is the first that this causes.
func (l *Layout) Format(ctx context.Context, options PrintOptions) (text string, loss *Loss, err error) {
	w := &Printer{ctx: l.ctx, cancel: ctx, generic: options.Generic || !options.Valid, defaultDialect: "builtin"}
	f := &formatter{sketcher: newSketcher(l, w), page: newPage(l), forced: options.Generic}
	if !f.forced {
		f.page.counted, f.page.whole = l.countedLines(), l.commentedLines()
	}
	if err := parallel.One(ctx, f, f.file); err != nil {
		return "", nil, err
	}
	return f.page.out.String(), f.loss, ctx.Err()
}

type formatter struct {
	*sketcher
	page  *page
	loss  *Loss
	ticks int
	// forced is set if every op must take the generic form.
	forced bool
}

func (*formatter) Describe() string { return "the file" }

func (f *formatter) file() error {
	defer f.w.blame()
	for t := range trees(f.parts) {
		f.format(t, 0)
	}
	f.page.finish()
	return nil
}

// format writes a part that starts a line.
func (f *formatter) format(t tree, indent int) {
	if f.ticks++; f.ticks%1024 == 0 && f.w.cancel.Err() != nil {
		panic(f.w.cancel.Err())
	}
	if t[0].kind == metadataPart {
		f.asWritten(t, indent)
		return
	}
	f.w.indent = indent
	outer := f.w.defaultDialect
	drawn := f.sketch(t)
	if f.fits(t, &drawn) {
		f.asSketched(t, drawn, indent)
	} else {
		f.asWritten(t, indent)
	}
	f.drop(drawn)
	f.w.defaultDialect = outer
}

// fits reports whether the latest sketch, which it may respell, is to take the place of the part's text.
func (f *formatter) fits(t tree, drawn *sketch) bool {
	switch p := &t[0]; {
	case drawn.generic == f.isGeneric(p):
		return !p.exceedsIR && f.keepsComments(t, *drawn, false) && (f.spellsAlike(*drawn) || f.respell(drawn))
	case f.forced:
		f.noteLoss(t, *drawn)
		return true
	default:
		return drawn.generic == f.w.generic && !p.exceedsIR && f.keepsComments(t, *drawn, true) && f.loses(*drawn) == ""
	}
}

func (f *formatter) noteLoss(t tree, drawn sketch) {
	if f.loss != nil {
		return
	}
	lost := f.loses(drawn)
	if lost == "" && f.comments.overlap(t[0].span) && !keepsOrder(t, drawn) {
		lost = "the places of the comments in this op"
	}
	if lost != "" {
		f.loss = &Loss{f.source.Pos(t[0].start), lost}
	}
}

// keepsComments reports whether each comment would still stand by what it speaks of.
func (f *formatter) keepsComments(t tree, drawn sketch, converted bool) bool {
	for _, own := range f.own {
		if f.comments.overlap(own) || f.opaque.overlap(own) {
			return false
		}
	}
	if len(t) > 1 && f.comments.overlap(t[0].span) && !keepsOrder(t, drawn) {
		return false
	}
	bound := f.page.counted.overlap(t[0].span) || len(t) == 1 && f.page.whole.overlap(t[0].span)
	for region := range trees(t[1:]) {
		// A line that ends in a comment may run on through a brace.
		closing := region[0].end - 1
		bound = bound || f.page.whole.cover(span{region[0].start, region[0].start + 2}) ||
			f.page.whole.cover(span{closing - len(spaceBefore(f.source.Text, closing)) - 1, closing + 1})
	}
	return !bound || f.keepsLines(t, drawn, converted)
}

// keepsRegions reports whether a sketch has the very regions that the text has.
func keepsRegions(t tree, drawn sketch) bool {
	return slices.EqualFunc(slices.Collect(trees(t[1:])), drawn.holes, func(region tree, h hole) bool { return region[0].region == h.region })
}

// keepsOrder reports whether the regions that the text has come in the same order in a sketch.
func keepsOrder(t tree, drawn sketch) bool {
	holes := drawn.holes
	for region := range trees(t[1:]) {
		i := slices.IndexFunc(holes, func(h hole) bool { return h.region == region[0].region })
		if i < 0 {
			return false
		}
		holes = holes[i+1:]
	}
	return true
}

// keepsLines reports whether a sketch is sure to leave the lines that comments speak of as they are.
func (f *formatter) keepsLines(t tree, drawn sketch, converted bool) bool {
	if converted && len(t) > 1 || !keepsRegions(t, drawn) || slices.Contains(f.w.buf[drawn.start:drawn.end], '\n') {
		return false
	}
	holes := drawn.holes
	for region := range trees(t[1:]) {
		if (region.entryLabel() != nil) != (holes[0].label.start < holes[0].label.end) {
			return false
		}
		holes = holes[1:]
	}
	return !slices.ContainsFunc(f.own, func(own span) bool {
		return f.page.counted.overlap(own) && strings.ContainsAny(own.in(f.source.Text), "\r\n")
	})
}

func (f *formatter) asWritten(t tree, indent int) {
	p, page := &t[0], f.page
	page.open(p.start, indent)
	at := p.start
	if p.kind == opPart && !f.isGeneric(p) {
		// Whether the name needs its dialect depends on the form that the op around it has now.
		text, name := scanner{src: f.source.Text}, f.source.Offset(p.op.Pos())
		page.copy(span{at, name})
		page.out.WriteString(f.w.shortName(p.op.Def()))
		at, f.w.defaultDialect = text.span(name, classWord), p.op.Def().DefaultDialect
	}
	for region := range trees(t[1:]) {
		page.copy(span{at, region[0].start + 1})
		body := region[1:]
		if label := region.entryLabel(); label != nil {
			page.openLabel(label.start, indent)
			page.copy(label.span)
			body = body[1:]
		}
		f.body(body, indent, nil)
		at = region[0].end - 1
		page.close(at, at, indent)
	}
	page.copy(span{at, p.end})
}

func (f *formatter) asSketched(t tree, drawn sketch, indent int) {
	p, page := &t[0], f.page
	converted := drawn.generic != f.isGeneric(p)
	if p.kind == opPart && !drawn.generic {
		f.w.defaultDialect = p.op.Def().DefaultDialect
	}
	regions := regionsOf(t, drawn)
	// Only a change to the generic form leaves comments in the op's own text. They go above it.
	ownEnd := func(i int) int {
		for _, region := range regions[i:] {
			if region != nil {
				return region[0].start + 1
			}
		}
		return p.end
	}
	page.openOver(span{p.start, ownEnd(0)}, indent)
	at := drawn.start
	for i, h := range drawn.holes {
		page.write(f.w.buf[at:h.label.start], ownEnd(i))
		f.fill(h, regions[i], converted && drawn.generic, converted)
		if at = h.at; regions[i] != nil {
			page.close(regions[i][0].end-1, ownEnd(i+1), h.indent)
		} else {
			page.newline(1, h.indent)
		}
	}
	page.write(f.w.buf[at:drawn.end], p.end)
}

// regionsOf returns the text's region for each hole of a sketch, or nil for one that it implies.
func regionsOf(t tree, drawn sketch) []tree {
	if len(drawn.holes) == 0 {
		return nil
	}
	written := map[*ir.Region]tree{}
	for region := range trees(t[1:]) {
		written[region[0].region] = region
	}
	regions := make([]tree, len(drawn.holes))
	for i, h := range drawn.holes {
		regions[i] = written[h.region]
	}
	return regions
}

// fill writes what is between the braces of a sketched region. A terminator
// that a custom form implies comes or goes only as the op's form changes.
func (f *formatter) fill(h hole, region tree, toGeneric, converted bool) {
	var body []part
	if region != nil {
		body = region[1:]
	}
	label, text := region.entryLabel(), f.w.buf[h.label.start:h.label.end]
	switch {
	case label != nil && len(text) > 0:
		f.page.openLabel(label.start, h.indent)
		f.page.write(text, label.end)
	case len(text) > 0:
		f.page.add(h.indent).Write(text)
	case label != nil:
		f.page.skip(label.span)
	}
	if label != nil {
		body = body[1:]
	}
	var omit *ir.Op
	if converted && h.omit != nil && len(body) > 0 {
		last := body[len(body)-1]
		above := last.start - len(spaceBefore(f.source.Text, last.start))
		if !f.comments.overlap(span{above - 1, region[0].end}) {
			omit = h.omit
		}
	}
	last := f.body(body, h.indent, omit)
	if toGeneric && !h.region.Empty() {
		if implied := h.region.Last().Last(); implied != nil && implied != last {
			if region != nil {
				f.page.commentsBefore(region[0].end, h.indent+1)
			}
			f.implied(implied, h.indent+1)
		}
	}
}

// implied writes, in the generic form, a terminator that the text leaves out.
func (f *formatter) implied(op *ir.Op, indent int) {
	f.w.indent = indent
	drawn := f.sketch(tree{{op: op}})
	f.page.add(indent)
	at := drawn.start
	for _, h := range drawn.holes {
		f.page.out.Write(f.w.buf[at:h.label.start])
		f.fill(h, nil, false, false)
		f.page.newline(1, indent)
		at = h.at
	}
	f.page.out.Write(f.w.buf[at:drawn.end])
	f.drop(drawn)
}

// body writes the labels and ops of a region, other than omit, and returns the last op.
func (f *formatter) body(parts []part, indent int, omit *ir.Op) (last *ir.Op) {
	for t := range trees(parts) {
		switch {
		case t[0].kind == labelPart:
			f.page.aboveLabel(t[0].start, indent)
			f.format(t, indent)
		case t[0].op != omit:
			f.format(t, indent+1)
			last = t[0].op
		}
	}
	return last
}
