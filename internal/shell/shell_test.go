//go:build unix

package shell

import "testing"

func TestJoinGivesOneLineWithTheSameWords(t *testing.T) {
	words := []string{"plain", "", "a b", `it's "$HOME" \n`, "two\nlines, 100% \\ 'é'\r1"}
	line := Join(append([]string{"printf", "[%s]"}, words...)...)
	result, err := Run(t.Context(), "", "sh", "-c", "# "+line+"\n"+line) // a second line would escape the comment
	want := ""
	for _, word := range words {
		want += "[" + word + "]"
	}
	if err != nil || result.Stdout != want || result.Stderr != "" {
		t.Errorf("%s gives %+v, %v", line, result, err)
	}
}

func TestFilterNamesTheFile(t *testing.T) {
	for line, want := range map[string]string{"cat": "x", "cat {} {}": "xx", `cat "$1" '{}'`: "xx", "cat {}</dev/null": "x", "echo a{}": "a{}\n"} {
		if result, err := Filter(t.Context(), line, "x"); err != nil || result.Stdout != want {
			t.Errorf("%s gives %+v, %v", line, result, err)
		}
	}
}
