package fuzz

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/ir"
)

// A Finding is one way in which a property fails.
type Finding struct {
	Signature Signature
	// Detail says what happened to Text, and what should have.
	Detail string
	// Text is the shrunk program, and Ops counts its ops, the module aside.
	Text string
	Ops  int
	// Seed generates the program that Text was shrunk from, unless Replayed is set.
	Seed uint64
	// Replayed is set if Text is a saved case.
	Replayed bool
	// Path is the file that holds Text, if any.
	Path string
	// Known is set if the campaign lists the signature.
	Known bool
	// Programs counts those that failed in this way.
	Programs int
}

func (f *Finding) Error() string { return fmt.Sprintf("%s\n%s\n%s", f.Signature, f.Detail, f.Text) }

// A Signature tells one bug from another, as in "fold/result: arith.shli arith.shrsi". It has
// the property, the kind of failure, and either a message or the ops of the shrunk program.
type Signature string

var signaturePattern = regexp.MustCompile(`^([^\s:]+/[\w-]+):(.*)$`)

// Valid reports whether s has the form of a signature.
func (s Signature) Valid() bool { return signaturePattern.MatchString(string(s)) }

// Covers reports whether other has the same property and kind, and every word of s.
func (s Signature) Covers(other Signature) bool {
	ours, theirs := signaturePattern.FindStringSubmatch(string(s)), signaturePattern.FindStringSubmatch(string(other))
	if ours == nil || theirs == nil || ours[1] != theirs[1] {
		return false
	}
	words := strings.Fields(theirs[2])
	return !slices.ContainsFunc(strings.Fields(ours[2]), func(word string) bool { return !slices.Contains(words, word) })
}

// A kind is how a property failed.
type kind string

const (
	crashed     kind = "crash"
	refused     kind = "error"
	timedOut    kind = "timeout"
	invalid     kind = "invalid"
	faulted     kind = "fault"
	wrongResult kind = "result" // one bug may change a result, the output or whether the program runs
	differs     kind = "differs"
	missed      kind = "missed"
)

// A failure is a broken property. Any other error of a check ends the campaign.
type failure struct {
	property string
	kind     kind
	// clue is what every program with this bug gives alike, or is empty if only its ops can tell it.
	clue   string
	detail string
	// code is that of the diagnostic behind the failure, if any.
	code diag.Code
}

func (f *failure) Error() string { return f.detail }

func failf(k kind, format string, args ...any) *failure {
	return &failure{kind: k, detail: fmt.Sprintf(format, args...)}
}

// particulars are the parts of a message that change as a program shrinks: positions, names, types and numbers.
var particulars = regexp.MustCompile(`^\S+:\d+:\d+:|[%@^][\w.$#-]+|\b\w+<.*>|\b(?:[su]?i\d+|index|b?f\d\w*|0x\w+|\d+)\b`)

// because sets the clue from a message.
func (f *failure) because(message string) *failure {
	const mostWords = 24
	line, _, _ := strings.Cut(message, "\n")
	words := strings.Fields(diag.Printable(particulars.ReplaceAllString(line, "")))
	f.clue = strings.Join(words[:min(len(words), mostWords)], " ")
	return f
}

func (f *failure) resembles(other *failure) bool {
	return other != nil && f.property == other.property && f.kind == other.kind && f.clue == other.clue &&
		(f.code == other.code || f.kind == wrongResult)
}

// blame makes a failure of what Assay or a transformation returned while doing something.
// A diagnostic has the given kind.
func blame(err error, k kind, doing string) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	if bug, ok := errors.AsType[*assay.InternalError](err); ok {
		return failf(crashed, "%s: %v", doing, err).because(bug.Phase + " " + bug.Message)
	}
	f := failf(k, "%s: %v", doing, err)
	f.code = codeOf(err)
	if d, ok := errors.AsType[*diag.Diagnostic](err); !ok {
		return f.because(err.Error())
	} else if k != faulted && k != wrongResult { // many a bug ends in poison
		return f.because(d.Error())
	}
	return f
}

func codeOf(err error) diag.Code {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return d.Code
	}
	return ""
}

// sign gives the signature of a failure of the program that has these ops.
func (f *failure) sign(ops []*ir.OpDef) Signature {
	words := f.clue
	if words == "" {
		words = strings.Join(telling(ops), " ")
	}
	return Signature(strings.TrimSpace(fmt.Sprintf("%s/%s: %s", f.property, f.kind, words)))
}

// telling returns the sorted names of the ops that say most about a shrunk program.
func telling(ops []*ir.OpDef) []string {
	var ranks [3][]string
	for _, def := range ops {
		switch def.Name {
		case "builtin.module", "func.func", "func.return", "arith.constant", "scf.yield", "affine.yield":
		case "memref.global", "memref.get_global", "memref.alloca", "memref.load", "memref.store",
			"func.call", "vector.print": // they bring values in and out
			ranks[2] = append(ranks[2], def.Name)
		case "arith.extui", "arith.trunci", "arith.bitcast", "arith.index_cast", "arith.index_castui": // they make an i64 of a value
			ranks[1] = append(ranks[1], def.Name)
		default:
			ranks[0] = append(ranks[0], def.Name)
		}
	}
	for _, names := range ranks {
		if slices.Sort(names); len(names) > 0 {
			return slices.Compact(names)
		}
	}
	return nil
}
