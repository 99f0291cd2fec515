package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"unicode"
)

// WriteDepfile writes a rule, for Make and Ninja, that target depends on some files and folders.
// Each of those also gets an empty rule, so that Make goes on when it has been deleted.
func WriteDepfile(w io.Writer, target string, dependencies []string) error {
	var rule, empty strings.Builder
	escaped, err := escapePath(target)
	rule.WriteString(escaped + ":")
	for _, name := range dependencies {
		if err != nil {
			break
		}
		escaped, err = escapePath(name)
		// Make takes a(b) for a member of an archive, and a target with % for a pattern.
		if strings.HasSuffix(escaped, ")") {
			escaped += "/"
		}
		if rule.WriteString(" \\\n  " + escaped); !strings.Contains(escaped, "%") {
			empty.WriteString(escaped + ":\n")
		}
	}
	if err == nil {
		_, err = io.WriteString(w, rule.String()+"\n\n"+empty.String())
	}
	return err
}

var pathEscapes = strings.NewReplacer(" ", `\ `, "#", `\#`, ":", `\:`, "$", "$$")

func escapePath(name string) (string, error) {
	name = filepath.ToSlash(name)
	unspellable := func(r rune) bool { return unicode.IsControl(r) || strings.ContainsRune(`\;=|*?`, r) }
	if i := strings.IndexFunc(name, unspellable); i >= 0 {
		return "", fmt.Errorf("a depfile cannot name %q, since Make and Ninja share no way to write %q; rename it", name, name[i])
	}
	return pathEscapes.Replace(name), nil
}
