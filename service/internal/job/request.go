// Package job turns the body of one request into the body of its answer. It knows nothing of HTTP but its statuses.
package job

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
)

// A Request is the JSON body that every operation takes. Each ignores the options of the others.
type Request struct {
	Files     map[string]*string `json:"files"`
	Entry     string             `json:"entry"`
	Arguments []Literal          `json:"arguments"`
	Target    string             `json:"target"`
	Limits    Limits             `json:"limits"`

	AllowUnregistered bool        `json:"allow_unregistered_dialect"`
	Strict            bool        `json:"strict"`
	Allow             []diag.Code `json:"allow"`
	Profile           bool        `json:"profile"`

	Generic    bool   `json:"generic"`
	Stage      string `json:"stage"`
	NoFold     bool   `json:"no_fold"`
	LineTables bool   `json:"line_tables"`
	Header     bool   `json:"header"`
	Gas        *Quota `json:"gas"`
	GasHandler string `json:"gas_handler"`
}

func (r *Request) gas() *assay.Gas {
	if r.Gas == nil && r.GasHandler == "" {
		return nil
	}
	return &assay.Gas{Initial: uint64(*cmp.Or(r.Gas, new(Quota))), Handler: r.GasHandler}
}

// Limits are those that a request sets for itself.
type Limits struct {
	Steps        *Quota `json:"steps"`
	Branches     *Quota `json:"branches"`
	Iterations   *Quota `json:"iterations"`
	Depth        *Quota `json:"depth"`
	Memory       *Quota `json:"memory"`
	Milliseconds *Quota `json:"milliseconds"`
}

func (l Limits) quotas() assay.Limits {
	return assay.Limits{
		Steps: (*uint64)(l.Steps), Branches: (*uint64)(l.Branches), Iterations: (*uint64)(l.Iterations),
		Depth: (*uint64)(l.Depth), Memory: (*uint64)(l.Memory),
	}
}

// A Literal is the text of a string, a number or a boolean. A number keeps every digit that it was sent with.
type Literal string

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (l *Literal) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	if !strings.ContainsRune(`"0tf`, rune(token.Kind())) {
		return errors.New("give a string, a number or a boolean")
	}
	*l = Literal(token.String())
	return nil
}

// A Quota may be sent as a string, since many languages round a large JSON number.
type Quota uint64

// UnmarshalJSONFrom implements [json.UnmarshalerFrom].
func (q *Quota) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	token, err := decoder.ReadToken()
	if err != nil {
		return err
	}
	n, err := strconv.ParseUint(token.String(), 10, 64)
	if err != nil {
		return errors.New("give a whole number from 0 to 2^64 - 1")
	}
	*q = Quota(n)
	return nil
}

// decode reads a body, which like any file may start with a byte-order mark.
func (r *Runner) decode(body []byte) (*Request, error) {
	in, err := r.reader.Read("the body", bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return nil, err
	}
	var request Request
	if err := json.Unmarshal([]byte(in.Text), &request, json.RejectUnknownMembers(true)); err != nil {
		return nil, reword(err)
	}
	if len(request.Files) == 0 {
		return nil, errors.New(`the request has no files; send {"files": {"NAME": "TEXT"}}`)
	}
	for _, name := range slices.Sorted(maps.Keys(request.Files)) {
		if name == "" {
			return nil, errors.New("a file has an empty name, which its diagnostics could not give")
		}
		if request.Files[name] == nil {
			return nil, fmt.Errorf("the file %q is null, but must be a string", name)
		}
	}
	return &request, nil
}

// reword gives a fault of the JSON without the names of Go's types.
func reword(err error) error {
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		place := cmp.Or(string(wrong.JSONPointer), "the body")
		switch {
		case errors.Is(wrong.Err, json.ErrUnknownName):
			return fmt.Errorf("%s is an unknown field; /openapi.json lists those that there are", place)
		case wrong.Err != nil:
			return fmt.Errorf("%s is wrong: %w", place, wrong.Err)
		}
		kinds := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "an array", reflect.Map: "an object", reflect.Struct: "an object"}
		return fmt.Errorf("%s must be %s", place, kinds[wrong.GoType.Kind()])
	}
	return fmt.Errorf("the body is not valid JSON: %s", strings.TrimPrefix(err.Error(), "jsontext: "))
}
