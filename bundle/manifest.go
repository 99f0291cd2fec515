package bundle

import (
	"errors"
	"strings"
	"unicode"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
	"github.com/assay/assay/ir"
	"github.com/assay/assay/predicate"
)

// formatVersion is that of the manifest's format, and is assumed of one that states none.
const formatVersion = 1

type manifest struct {
	*document
	sources, dialects []text
	target            *ir.Target
	limits            assay.Limits
	rules             []rule
}

// A rule has the offsets from which to find its positions in any context.
type rule struct {
	assay.Rule
	offset int
	ops    []text
}

// parseManifest leaves what is wrong in the document's mistakes.
func parseManifest(source *diag.Source) manifest {
	root := parseDocument(source)
	m := manifest{document: root.document}
	// The rest of a later version's manifest may mean anything.
	if len(m.mistakes) > 0 || !checkVersion(root.field("version")) {
		return m
	}
	spelt := root.isTable("version", "sources", "dialects", "target", "limits", "rule")
	sources := root.field("sources")
	if list, isList := sources.data.([]any); sources.data == nil && spelt || isList && len(list) == 0 {
		sources.errorf(`the manifest lists no sources; write, for example, sources = ["src/*.mlir"]`)
	}
	m.sources, m.dialects = sources.texts("src/*.mlir"), root.field("dialects").texts("dialect.mlir")
	m.target = readTarget(root.field("target"))
	m.readLimits(root.field("limits"))
	names := map[string]int{}
	for _, entry := range root.field("rule").elements("an array of tables, each under [[rule]]") {
		entry.name = "a rule"
		m.readRule(entry, names)
	}
	return m
}

func checkVersion(v value) bool {
	version, ok := as[int64](v, "a whole number")
	if ok && version != formatVersion {
		v.errorf("the manifest is of version %d, but this Assay reads only version %d", version, formatVersion)
		return false
	}
	return true
}

func readTarget(v value) *ir.Target {
	triple, given := v.text()
	if !given {
		return nil
	}
	target, err := ir.ParseTarget(triple.text)
	if err != nil {
		v.errorf("%v", err)
	}
	return &target
}

func (m *manifest) readLimits(table value) {
	table.isTable("steps", "branches", "iterations", "depth", "memory")
	quota := func(key string) *uint64 {
		const want = "a whole number, 0 or more"
		v := table.field(key)
		n, ok := as[int64](v, want)
		if n < 0 {
			v.errorf("%s is %d, but must be %s", key, n, want)
		} else if ok {
			return new(uint64(n))
		}
		return nil
	}
	m.limits = assay.Limits{
		Steps: quota("steps"), Branches: quota("branches"), Iterations: quota("iterations"), Depth: quota("depth"), Memory: quota("memory"),
	}
}

func (m *manifest) readRule(table value, names map[string]int) {
	spelt := table.isTable("name", "check", "message", "severity", "ops")
	for _, key := range []string{"name", "check", "message"} {
		if data := table.field(key).data; spelt && data == nil || data == "" {
			table.field(key).errorf("this rule has no %s; each needs a name, a check and a message", key)
		}
	}
	name, _ := table.field("name").text()
	message, _ := table.field("message").text()
	r := rule{
		Rule:   assay.Rule{Name: diag.Code(name.text), Message: strings.TrimSpace(withLF(message.text))},
		offset: name.offset,
		ops:    table.field("ops").texts("arith.muli"),
	}
	m.checkName(name, names)
	if list, isList := table.field("ops").data.([]any); isList && len(list) == 0 {
		table.field("ops").errorf("ops is empty, so the rule would check nothing; leave it out to check every op")
	}
	for _, op := range r.ops {
		r.Ops = append(r.Ops, op.text)
	}
	switch severity, ok := table.field("severity").text(); {
	case severity.text == diag.Warning.String():
		r.Severity = diag.Warning
	case ok && severity.text != diag.Error.String():
		table.field("severity").errorf("severity is %q, but must be %q or %q", severity.text, diag.Error, diag.Warning)
	}
	if check, _ := table.field("check").text(); check.text != "" {
		r.Check = m.compile(check)
	}
	m.rules = append(m.rules, r)
}

// withLF makes a string of several lines the same however its file was saved.
func withLF(s string) string { return strings.ReplaceAll(s, "\r\n", "\n") }

func (m *manifest) checkName(name text, names map[string]int) {
	foreign := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
	}
	_, builtIn := explain.Lookup(diag.Code(name.text))
	switch first, taken := names[name.text]; {
	case name.text == "":
	case strings.ContainsFunc(name.text, foreign):
		m.errorAt(name.offset, diag.InvalidManifest, "a rule's name is the code of its diagnostics, and may have only letters, digits, '-', '_' and '.'")
	case builtIn:
		m.errorAt(name.offset, diag.InvalidManifest, "%s is one of Assay's own codes; give the rule another name", name.text)
	case taken:
		d := diag.Errorf(m.source.Pos(name.offset), diag.InvalidManifest, "two rules are named %s; rename one", name.text)
		m.mistakes = append(m.mistakes, d.Notef(m.source.Pos(first), "the first is here"))
	default:
		names[name.text] = name.offset
	}
}

func (m *manifest) compile(check text) *predicate.Predicate {
	compiled, err := predicate.Compile(check.text)
	if err == nil {
		return compiled
	}
	offset := check.offset
	if mistake, ok := errors.AsType[*predicate.Error](err); ok {
		offset = m.within(check, mistake.Offset)
	}
	m.errorAt(offset, diag.InvalidRule, "the check is wrong: %v", err)
	return nil
}

// within returns the offset of a string's byte, or of the string if it has escapes before that.
func (m *manifest) within(t text, index int) int {
	rest := m.source.Text[t.offset:]
	if strings.HasPrefix(rest, `'''`) || strings.HasPrefix(rest, `"""`) {
		rest = strings.TrimPrefix(strings.TrimPrefix(rest[3:], "\r"), "\n")
	} else {
		rest = rest[1:]
	}
	if index > len(t.text) || !strings.HasPrefix(rest, t.text[:index]) {
		return t.offset
	}
	return len(m.source.Text) - len(rest) + index
}
