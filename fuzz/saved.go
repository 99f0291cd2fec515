package fuzz

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/internal/outfile"
)

// A saved case is an MLIR file that starts with comments; docs/fuzzing.md has the format.
const (
	caseMark    = "// assay-fuzz case "
	caseVersion = "1"
	mistakeLine = "// mistake: %s %s %s %d"
)

var unfitForNames = regexp.MustCompile(`[^\w-]+`)

// save writes a finding to a file of its own in the campaign's folder.
func (c *Campaign) save(f *Finding, mistake *Mistake) error {
	class, _, _ := strings.Cut(string(f.Signature), ":")
	digest := sha256.Sum256([]byte(f.Text))
	path := filepath.Join(c.Folder, fmt.Sprintf("%s-%x.mlir", unfitForNames.ReplaceAllString(class, "-"), digest[:4]))
	var text strings.Builder
	field := func(name, value string) {
		for line := range strings.SplitSeq(value, "\n") {
			fmt.Fprintf(&text, "// %s: %s\n", name, diag.Printable(line))
		}
	}
	text.WriteString(caseMark + caseVersion + "\n")
	field("signature", string(f.Signature))
	field("detail", f.Detail)
	field("seed", fmt.Sprint(f.Seed))
	if mistake != nil {
		fmt.Fprintf(&text, mistakeLine+"\n", mistake.Name, mistake.Phase, mistake.Code, mistake.Line)
	}
	if c.Replay != nil {
		field("replay", c.Replay(path))
	}
	if err := os.MkdirAll(c.Folder, 0o777); err != nil {
		return fmt.Errorf("cannot save a finding: %w", err)
	}
	if err := outfile.WriteText(path, text.String()+"\n"+f.Text); err != nil {
		return err
	}
	f.Path = path
	return nil
}

// savedCases lists the cases in a folder, which need not exist.
func savedCases(folder string) (paths []string, err error) {
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if !entry.IsDir() && filepath.Ext(entry.Name()) == ".mlir" {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths, err
}

// readCase reads a saved case, or any other program.
func readCase(path string) (*trial, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	t := &trial{text: strings.ReplaceAll(text, "\r\n", "\n"), path: path}
	rest, ours := strings.CutPrefix(t.text, caseMark)
	if !ours {
		return t, nil
	}
	line, rest, _ := strings.Cut(rest, "\n")
	if version := strings.TrimSpace(line); version != caseVersion {
		return nil, fmt.Errorf("%s is a case of version %q, but this release reads version %s; upgrade it, or move the file", path, version, caseVersion)
	}
	for strings.HasPrefix(rest, "//") {
		if line, rest, _ = strings.Cut(rest, "\n"); strings.HasPrefix(line, "// mistake:") {
			t.mistake = new(Mistake)
			if _, err := fmt.Sscanf(line, mistakeLine, &t.mistake.Name, &t.mistake.Phase, &t.mistake.Code, &t.mistake.Line); err != nil {
				return nil, fmt.Errorf("%s: the mistake needs a name, a phase, a code and a line: %w", path, err)
			}
		}
	}
	if t.mistake != nil { // whose line is counted without the comments
		t.text = strings.TrimPrefix(rest, "\n")
		t.mistake.Text = t.text
	}
	return t, nil
}
