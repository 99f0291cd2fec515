package link

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/diag"
)

// marker and the number of its file end the new name of a private symbol.
const marker = ".file"

var suffix = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(regexp.QuoteMeta(marker) + `\d+_*`) })

// A Record has what linking changed, so that diagnostics can speak of the files as they were written.
type Record struct {
	// Written maps each new name to the one in its file.
	Written map[string]string
	// promises has, at the position of a function that declared no effects itself, the declarations that did.
	promises map[diag.Pos][]diag.Note
	// hidden has, at the position of a declaration that stays one, a private symbol of its name.
	hidden map[diag.Pos]diag.Pos
}

func (l *linker) nameApart() {
	users := map[string]int{}
	for _, f := range l.files {
		for _, s := range f.symbols {
			users[s.name]++
		}
		for _, name := range f.unresolved {
			users[name]++
		}
	}
	l.record.Written, l.record.hidden = map[string]string{}, map[diag.Pos]diag.Pos{}
	for i, f := range l.files {
		f.number = i + 1
		for _, s := range f.symbols {
			if !s.own || users[s.name] == 1 {
				continue
			}
			if shared := l.shared[s.name]; shared != nil && isDeclaration(shared) {
				l.record.hidden[shared.Pos()] = s.op.Pos()
			}
			name := s.name + marker + strconv.Itoa(f.number)
			for users[name] > 0 {
				name += "_"
			}
			if f.renamed == nil {
				f.renamed = map[string]string{}
			}
			f.renamed[s.name], l.record.Written[name] = name, s.name
		}
	}
}

// Restore puts diagnostics about the linked module in the terms of its files. A nil record does nothing.
func (r *Record) Restore(list diag.List) {
	if r == nil {
		return
	}
	for _, d := range list {
		// The check of a function's effects ends each finding with a note at the function.
		if last := len(d.Notes) - 1; last >= 0 && (d.Code == diag.EffectViolation || d.Code == diag.UnknownEffect) {
			if declarations := r.promises[d.Notes[last].Pos]; declarations != nil {
				d.Notes = slices.Concat(d.Notes[:last], declarations)
			}
		}
		if i := slices.IndexFunc(d.Notes, func(note diag.Note) bool { return r.hidden[note.Pos] != diag.NoPos }); i >= 0 {
			d.Notef(r.hidden[d.Notes[i].Pos], "this one is private to its file; make it public if it was meant")
		}
		d.Message = r.Text(d.Message)
		for i := range d.Notes {
			d.Notes[i].Message = r.Text(d.Notes[i].Message)
		}
	}
}

// Text gives back their written names to the symbols in a message. A nil record does nothing.
func (r *Record) Text(message string) string {
	if r == nil || len(r.Written) == 0 {
		return message
	}
	for _, match := range slices.Backward(suffix().FindAllStringIndex(message, -1)) {
		start := strings.LastIndexByte(message[:match[0]], '@') + 1
		if _, renamed := r.Written[strings.TrimPrefix(message[start:match[1]], `"`)]; renamed {
			message = message[:match[0]] + message[match[1]:]
		}
	}
	return message
}
