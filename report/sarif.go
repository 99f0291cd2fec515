package report

import (
	"io"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/diag"
	"github.com/assay/assay/diag/explain"
)

// The part of SARIF 2.1.0 that a report needs.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules,omitempty"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		ColumnKind  string            `json:"columnKind"`
		Results     []sarifResult     `json:"results"`
	}
	sarifRule struct {
		ID    diag.Code `json:"id"`
		Short sarifText `json:"shortDescription,omitzero"`
		Full  sarifText `json:"fullDescription,omitzero"`
	}
	sarifInvocation struct {
		Successful    bool                `json:"executionSuccessful"`
		Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
	}
	sarifNotification struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    diag.Code       `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int           `json:"id,omitempty"`
		Physical sarifPhysical `json:"physicalLocation,omitzero"`
		Message  sarifText     `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact struct {
			URI string `json:"uri"`
		} `json:"artifactLocation"`
		Region struct {
			Line   int `json:"startLine"`
			Column int `json:"startColumn"`
		} `json:"region"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
)

// WriteSARIF writes the report as a SARIF 2.1.0 log of one run.
func (r *Report) WriteSARIF(w io.Writer) error {
	run := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}
	driver := &run.Tool.Driver
	driver.Name = "Assay"
	for _, d := range r.Diagnostics {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == d.Code })
		if index < 0 {
			e, _ := explain.Lookup(d.Code)
			index, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRule{d.Code, plain(e.Summary), plain(e.Detail)})
		}
		result := sarifResult{RuleID: d.Code, RuleIndex: index, Level: d.Severity, Message: plain(d.Message)}
		if d.Line != 0 {
			result.Locations = []sarifLocation{{Physical: physical(d.Place)}}
		}
		for i, note := range d.Notes {
			result.Related = append(result.Related, sarifLocation{i + 1, physical(note.Place), plain(note.Message)})
		}
		run.Results = append(run.Results, result)
	}
	invocation := sarifInvocation{Successful: len(r.Failures) == 0}
	for _, failure := range r.Failures {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{diag.Error.String(), plain(failure)})
	}
	run.Invocations = []sarifInvocation{invocation}
	const schema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
	return writeJSON(w, sarifLog{schema, "2.1.0", []sarifRun{run}})
}

// SARIF reads {0} as a placeholder, and [text](target) as a link.
var (
	braces   = strings.NewReplacer("{", "{{", "}", "}}")
	brackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

func plain(text string) sarifText {
	if strings.Contains(text, "](") {
		text = brackets.Replace(text)
	}
	return sarifText{braces.Replace(text)}
}

func physical(p Place) (location sarifPhysical) {
	if p.Line == 0 {
		return location
	}
	uri := url.URL{Path: p.File}
	if path.IsAbs(p.File) || filepath.IsAbs(p.File) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(p.File, "/")}
	}
	location.Artifact.URI, location.Region.Line, location.Region.Column = uri.String(), p.Line, p.Character
	return location
}
