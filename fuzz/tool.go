package fuzz

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/shell"
)

const againstProperty = "against"

// A tool is a line of sh that takes MLIR to MLIR.
type tool string

func (t tool) check(ctx context.Context, s *subject) error {
	text, err := printed(ctx, s.module, false)
	if err != nil {
		return err
	}
	result, err := shell.Filter(ctx, string(t), text)
	if err != nil {
		return err
	} else if result.Status != 0 {
		return complaint("the command", result)
	}
	options := s.options
	options.AllowUnregistered = true
	m, err := assay.New(options).Parse(ctx, "output.mlir", result.Stdout)
	if namesUnknownOp(err, result.Stdout) {
		return unjudged(err)
	} else if err != nil {
		return blame(err, invalid, "the command's output does not parse")
	}
	err = s.keptBy(ctx, m, "the command")
	if f, ok := errors.AsType[*failure](err); ok && f.code == diag.UnsupportedOp {
		return unjudged(err)
	}
	return err
}

var opName = regexp.MustCompile(`^"?[a-z_]\w*\.\w`)

// namesUnknownOp tells an op that Assay lacks from a stray word, which the parser also takes for an op.
func namesUnknownOp(err error, text string) bool {
	found, ok := errors.AsType[*assay.Error](err)
	if !ok || codeOf(err) != diag.UnknownOp {
		return false
	}
	at, lines := found.Sources.Position(found.Diagnostics[0].Pos), strings.Split(text, "\n")
	return at.Line > 0 && opName.MatchString(lines[at.Line-1][min(at.Column-1, len(lines[at.Line-1])):])
}

var reasonPattern = regexp.MustCompile(`(?im)^.*(\berror:|\bassertion\b|\bunreachable\b|\bpanic\b).*$`)

// complaint makes a failure of a program that did not exit with status 0.
func complaint(who string, result shell.Result) *failure {
	reason := reasonPattern.FindString(result.Stderr)
	if result.Crashed() {
		// The rest is a stack trace, whose addresses change from run to run.
		return failf(crashed, "%s", strings.TrimSpace(fmt.Sprintf("%s crashes (%s)\n%.500s", who, result.State, reason))).because(reason)
	}
	if reason == "" {
		reason, _, _ = strings.Cut(strings.TrimSpace(result.Stderr), "\n")
	}
	f := failf(refused, "%s", strings.TrimSpace(fmt.Sprintf("%s fails (%s)\n%.500s", who, result.State, reason))).because(reason)
	if f.clue == "" {
		f.clue = result.State
	}
	return f
}
