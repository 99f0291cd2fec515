package bundle

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/assay/assay/diag"
)

const (
	maxSize = 1 << 20
	maxKeys = 10_000 // the decoder takes time in the square of their number
)

// A document is TOML that knows where each of its parts was written.
type document struct {
	source   *diag.Source
	mistakes diag.List
	// keys and values have the offset of each path, such as "/rule/0/name".
	keys, values map[string]int
	numKeys      int
}

// A value is one part of a document. Its data is nil if it is absent.
type value struct {
	*document
	path string
	name string // for messages
	data any
}

// parseDocument returns the root table, which is absent if the text is not TOML.
func parseDocument(source *diag.Source) value {
	d := &document{source: source, keys: map[string]int{}, values: map[string]int{}}
	if len(source.Text) <= maxSize {
		d.index()
	}
	if len(source.Text) > maxSize || d.numKeys > maxKeys {
		d.errorAt(0, diag.InputLimit, "a manifest may have at most %d bytes and %d keys", maxSize, maxKeys)
		return value{document: d}
	}
	var root map[string]any
	if err := toml.Unmarshal([]byte(source.Text), &root); err != nil {
		offset := 0
		if located, ok := errors.AsType[*toml.DecodeError](err); ok {
			offset = d.offsetOf(located.Position())
		}
		d.errorAt(offset, diag.InvalidManifest, "this is not valid TOML: %s", strings.TrimPrefix(err.Error(), "toml: "))
		return value{document: d}
	}
	return value{d, "", "the manifest", root}
}

func (d *document) offsetOf(line, column int) (offset int) {
	for text := range strings.Lines(d.source.Text) {
		if line--; line == 0 {
			break
		}
		offset += len(text)
	}
	return min(offset+column-1, len(d.source.Text))
}

func (d *document) errorAt(offset int, code diag.Code, format string, args ...any) {
	d.mistakes = append(d.mistakes, diag.Errorf(d.source.Pos(offset), code, format, args...))
}

// index finds the places of keys and values, which the decoder does not keep.
func (d *document) index() {
	var (
		parser unstable.Parser
		table  string
		counts = map[string]int{} // of the tables so far in each array of them
	)
	for parser.Reset([]byte(d.source.Text)); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			d.indexEntry(table, node)
			continue
		}
		table = ""
		for key := node.Key(); key.Next(); {
			table = d.indexKey(table, key.Node())
			if node.Kind == unstable.ArrayTable && key.IsLast() {
				counts[table]++
			}
			if n := counts[table]; n > 0 {
				table = below(table, strconv.Itoa(n-1))
				mark(d.values, table, key.Node())
			}
		}
	}
}

func below(path, key string) string { return path + "/" + strconv.Quote(key) }

func mark(offsets map[string]int, path string, node *unstable.Node) {
	if _, met := offsets[path]; !met && node.Raw.Length > 0 {
		offsets[path] = int(node.Raw.Offset)
	}
}

// longestPath is more than that of any part of a valid manifest. Going on below it would take quadratic time.
const longestPath = 64

func (d *document) indexKey(table string, key *unstable.Node) string {
	if d.numKeys++; len(table) > longestPath {
		return table[:longestPath+1]
	}
	path := below(table, string(key.Data))
	mark(d.keys, path, key)
	return path
}

func (d *document) indexEntry(path string, entry *unstable.Node) {
	for key := entry.Key(); key.Next(); {
		path = d.indexKey(path, key.Node())
	}
	d.indexValue(path, entry.Value())
}

func (d *document) indexValue(path string, node *unstable.Node) {
	if len(path) > longestPath {
		return
	}
	mark(d.values, path, node)
	for i, child := 0, node.Children(); child.Next(); i++ {
		if node.Kind == unstable.Array {
			d.indexValue(below(path, strconv.Itoa(i)), child.Node())
		} else if child.Node().Kind == unstable.KeyValue {
			d.indexEntry(path, child.Node())
		}
	}
}

// offset is that of the value, or else of the nearest thing that holds it.
func (v value) offset() int {
	for path := v.path; path != ""; path = path[:strings.LastIndexByte(path, '/')] {
		if offset, ok := v.values[path]; ok {
			return offset
		}
		if offset, ok := v.keys[path]; ok {
			return offset
		}
	}
	return 0
}

func (v value) errorf(format string, args ...any) {
	v.errorAt(v.offset(), diag.InvalidManifest, format, args...)
}

// as returns the data if it is a T. Any other that is present is a mistake.
func as[T any](v value, want string) (T, bool) {
	data, ok := v.data.(T)
	if !ok && v.data != nil {
		v.errorf("%s is %s, but must be %s", v.name, describe(v.data), want)
	}
	return data, ok
}

func describe(data any) string {
	switch data := data.(type) {
	case string:
		return fmt.Sprintf("the string %q", data)
	case []any:
		return "an array"
	case map[string]any:
		return "a table"
	case float64:
		return fmt.Sprintf("the float %v", data)
	}
	return fmt.Sprint(data)
}

// A text is a string of the manifest, with its place.
type text struct {
	text   string
	offset int
}

func (v value) text() (text, bool) {
	s, ok := as[string](v, "a string")
	return text{s, v.offset()}, ok
}

func (v value) elements(want string) []value {
	list, _ := as[[]any](v, want)
	elements := make([]value, len(list))
	for i, data := range list {
		elements[i] = value{v.document, below(v.path, strconv.Itoa(i)), "this entry of " + v.name, data}
	}
	return elements
}

func (v value) texts(example string) (texts []text) {
	for _, element := range v.elements(fmt.Sprintf("an array of strings, such as [%q]", example)) {
		if t, ok := element.text(); ok {
			texts = append(texts, t)
		}
	}
	return texts
}

// field returns the entry of a table.
func (v value) field(key string) value {
	table, _ := v.data.(map[string]any)
	return value{v.document, below(v.path, key), key, table[key]}
}

// isTable reports whether v is present, is a table and has only the given keys.
func (v value) isTable(keys ...string) bool {
	table, ok := as[map[string]any](v, "a table")
	for key := range table {
		if !slices.Contains(keys, key) {
			ok = false
			v.errorAt(v.keys[below(v.path, key)], diag.InvalidManifest, "%s has no key %q; its keys are %s", v.name, key, strings.Join(keys, ", "))
		}
	}
	return ok
}
