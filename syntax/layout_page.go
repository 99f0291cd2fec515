package syntax

import "strings"

// A page is the formatted text so far. It decides where lines break, and writes each
// comment as the formatter passes it, so that none can be left out or out of order.
type page struct {
	src string
	out strings.Builder
	// at is how far into src the text has come, and comments are those not yet written.
	at       int
	comments spans
	// commented is set while the last line ends in a comment.
	commented bool

	opaque spans
	// Lines that are whole are not divided. Nor are those that are counted, which also all stay.
	whole, counted spans
}

func newPage(l *Layout) *page {
	p := &page{src: l.source.Text, comments: l.comments, opaque: l.opaque}
	p.out.Grow(len(p.src) + len(p.src)/8)
	return p
}

func (p *page) newline(breaks, indent int) {
	if p.out.Len() > 0 {
		p.repeat('\n', breaks)
	}
	p.repeat(' ', 2*min(indent, maxIndent))
	p.commented = false
}

func (p *page) repeat(b byte, n int) {
	for range n {
		p.out.WriteByte(b)
	}
}

// breakBefore starts the line of what is at offset, with at most so many line breaks.
func (p *page) breakBefore(offset, most, indent int) {
	space := spaceBefore(p.src, offset)
	breaks, counted := countBreaks(space), p.counted.overlap(span{offset - len(space), offset + 1})
	switch {
	case breaks == 0 && p.out.Len() > 0 && !p.commented && (counted || p.whole.overlap(span{offset, offset + 1})):
		p.out.WriteByte(' ')
	case counted:
		p.newline(max(breaks, 1), indent)
	default:
		p.newline(min(max(breaks, 1), most), indent)
	}
}

// trailing writes the next comment if it follows the text so far on its line.
func (p *page) trailing() {
	if len(p.comments) == 0 || p.commented || p.at == 0 {
		return
	}
	if next := len(p.src) - len(strings.TrimLeft(p.src[p.at:], " \t")); next == p.comments[0].start {
		p.out.WriteByte(' ')
		p.comment()
	}
}

func (p *page) comment() {
	p.out.WriteString(p.comments[0].in(p.src))
	p.comments, p.commented = p.comments[1:], true
}

// commentsBefore writes those ahead of offset.
func (p *page) commentsBefore(offset, indent int) {
	for p.trailing(); len(p.comments) > 0 && p.comments[0].start < offset; p.comment() {
		if start := p.comments[0].start; countBreaks(spaceBefore(p.src, start)) > 0 {
			p.breakBefore(start, 2, indent)
		} else {
			p.newline(1, indent)
		}
	}
}

// open starts the line of the part at offset.
func (p *page) open(offset, indent int) {
	p.commentsBefore(offset, indent)
	p.breakBefore(offset, 2, indent)
}

// openOver is like open, and puts the comments within text above it.
func (p *page) openOver(text span, indent int) {
	for p.open(text.start, indent); len(p.comments) > 0 && p.comments[0].start < text.end; {
		p.comment()
		p.newline(1, indent)
	}
}

// aboveLabel writes the comments that end the block before a label: those indented further than it.
func (p *page) aboveLabel(offset, indent int) {
	if p.trailing(); len(p.comments) == 0 || p.comments[0].start > offset {
		return
	}
	depth := indentation(p.src, offset)
	for len(p.comments) > 0 && p.comments[0].start < offset && indentation(p.src, p.comments[0].start) > depth {
		p.commentsBefore(p.comments[0].end, indent+1)
	}
}

func (p *page) openLabel(offset, indent int) {
	p.aboveLabel(offset, indent)
	p.open(offset, indent)
}

// close starts the line of the '}' at brace, below the comments ahead of end.
func (p *page) close(brace, end, indent int) {
	p.commentsBefore(end, indent+1)
	p.breakBefore(brace, 1, indent)
}

// add starts a line that the file does not have.
func (p *page) add(indent int) *strings.Builder {
	p.trailing()
	p.newline(1, indent)
	return &p.out
}

// write puts text in the place of the file's, up to end.
func (p *page) write(text []byte, end int) {
	p.out.Write(text)
	p.at = end
}

// skip leaves out some of the file. A comment that follows it on its line joins the last line, if it can.
func (p *page) skip(text span) {
	if len(p.comments) > 0 && p.comments[0].start >= text.end {
		p.at = text.end
	}
}

// copy writes some of the file as it is, with its later lines indented as far past the first as they were.
func (p *page) copy(text span) {
	s, shift, least := scanner{src: p.src}, 0, 0
	if strings.ContainsAny(text.in(p.src), "\r\n") {
		least = indentation(p.out.String(), p.out.Len())
		shift = least - indentation(p.src, text.start)
	}
	opaque := p.opaque.from(text.start)
	for end := text.start; end < text.end; {
		i := end
		switch end = i + 1; {
		case len(opaque) > 0 && opaque[0].start == i:
			end, opaque = opaque[0].end, opaque[1:]
			p.out.WriteString(strings.ReplaceAll(p.src[i:end], "\r\n", "\n"))
			continue
		case len(p.comments) > 0 && p.comments[0].start == i:
			end = p.comments[0].end
			p.comment()
			continue
		case p.src[i] == '"':
			end, _ = s.stringEnd(i)
		case strings.IndexByte(blanks, p.src[i]) >= 0:
			end = text.end - len(strings.TrimLeft(p.src[i:text.end], blanks))
			if breaks := countBreaks(p.src[i:end]); breaks > 0 {
				p.newline(breaks, 0)
				p.repeat(' ', max(least, indentation(p.src, end)+shift))
				continue
			}
		}
		p.out.WriteString(p.src[i:end])
	}
	p.at = text.end
}

func (p *page) finish() {
	p.commentsBefore(len(p.src), 0)
	p.newline(1, 0)
}
