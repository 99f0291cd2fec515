package assay_test

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/internal/irtest"
)

var (
	blockPattern     = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	fileNamePattern  = regexp.MustCompile(`^(?://|#) ([\w-]+\.(?:mlir|toml))\n`)
	promptPattern    = regexp.MustCompile(`(?m)^\$ `)
	needsClang       = regexp.MustCompile(`assay build|\bclang\b`)
	codePattern      = regexp.MustCompile("`[^`\n]*`")
	linkPattern      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	headingPattern   = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor      = regexp.MustCompile(`[^\w -]`)
	fromSourceToPath = strings.NewReplacer("go run ./cmd/assay", "assay")
)

// TestDocs runs each page's examples in order, in a folder that has a copy of examples/.
//
//   - An mlir block whose first line is "// NAME.mlir" is saved under that name, as is a toml block with "# NAME.toml".
//   - In a console block, "$ " starts a command, and the lines after it are all that
//     it prints. A line of "..." stands for any lines.
//   - In an sh block, each line that runs assay must succeed.
//   - A go block must be part of the example_test.go of the root, fuzz or bundle, which go test runs.
func TestDocs(t *testing.T) {
	for _, page := range append(manual(t), "README.md") {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			checkPage(t, page)
		})
	}
}

func TestLinksInDocsResolve(t *testing.T) {
	prose := func(page string) string { return blockPattern.ReplaceAllString(readFile(t, page), "") }
	for _, page := range append(manual(t), "README.md", "CHANGELOG.md") {
		for _, link := range linkPattern.FindAllStringSubmatch(codePattern.ReplaceAllString(prose(page), ""), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			isAnchor := func(heading []string) bool {
				return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s has a broken link: %v", page, err)
			} else if anchor != "" && !slices.ContainsFunc(headingPattern.FindAllStringSubmatch(prose(target), -1), isAnchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
		}
	}
}

func TestDocsListEveryPageAndStage(t *testing.T) {
	readme, emitting := readFile(t, "README.md"), readFile(t, "docs/emitting.md")
	for _, page := range manual(t) {
		if !strings.Contains(readme, "]("+filepath.ToSlash(page)+") |") {
			t.Errorf("the README's tables lack %s", page)
		}
	}
	for _, stage := range assay.Stages() {
		if !strings.Contains(emitting, "\n| `"+stage.Name+"` |") {
			t.Errorf("docs/emitting.md lacks the stage %s", stage.Name)
		}
	}
}

func manual(t *testing.T) []string {
	t.Helper()
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func checkPage(t *testing.T, page string) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS("examples")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	for _, block := range blockPattern.FindAllStringSubmatch(readFile(t, page), -1) {
		t.Run(block[1], func(t *testing.T) {
			switch text := fromSourceToPath.Replace(block[2]); block[1] {
			case "mlir", "toml":
				if name := fileNamePattern.FindStringSubmatch(text); name != nil {
					if err := os.WriteFile(filepath.Join(folder, name[1]), []byte(text), 0o666); err != nil {
						t.Fatal(err)
					}
				}
			case "console":
				for _, exchange := range promptPattern.Split(text, -1)[1:] {
					command, want, _ := strings.Cut(exchange, "\n")
					pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+want), "\n"+`\.\.\.`+"\n", `\n(.*\n)*`)
					if got, _ := shell(t, folder, command); !regexp.MustCompile("^" + pattern + "$").MatchString("\n" + got) {
						t.Errorf("$ %s\n%swant\n%s", command, got, want)
					}
				}
			case "sh":
				for command := range strings.Lines(text) {
					if !strings.HasPrefix(command, "assay ") {
						continue
					}
					if output, err := shell(t, folder, command); err != nil {
						t.Errorf("%s%v\n%s", command, err, output)
					}
				}
			case "go":
				words := func(code string) string { return strings.Join(strings.Fields(code), " ") }
				if !strings.Contains(words(readFile(t, "example_test.go")+readFile(t, "example_library_test.go")+readFile(t, "fuzz/example_test.go")+readFile(t, "bundle/example_test.go")), words(text)) {
					t.Errorf("no example_test.go has\n%s", text)
				}
			}
		})
	}
}

func shell(t *testing.T, folder, command string) (string, error) {
	t.Helper()
	if needsClang.MatchString(command) {
		irtest.Tool(t, "clang-22")
	}
	process := exec.CommandContext(t.Context(), "sh", "-c", command)
	process.Dir = folder
	process.Env = append(os.Environ(), "PATH="+filepath.Dir(binary)+string(filepath.ListSeparator)+os.Getenv("PATH"))
	output, err := process.CombinedOutput()
	return string(output), err
}
