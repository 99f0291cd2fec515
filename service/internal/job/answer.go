package job

import (
	"net/http"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay"
	"github.com/assay/assay/diag"
	"github.com/assay/assay/report"
)

// An Answer is the JSON body of a 200: the report of --report json, and what the operation gave.
type Answer struct {
	report.Report
	// Output is the IR or, for eval, what the program printed, as is ErrorOutput.
	Output      string `json:"output"`
	ErrorOutput string `json:"error_output,omitempty"`
	// Header is the C header, if emit was asked for one.
	Header string `json:"header,omitempty"`
	// Results are MLIR attributes, so that no JSON reader rounds them.
	Results []string `json:"results"`
	Fuel    Fuel     `json:"fuel"`
	Profile []Stack  `json:"profile,omitempty"`
}

// Fuel is the sum over all evaluations of steps, branches and iterations, and the most depth and memory of any.
type Fuel struct {
	Steps      uint64 `json:"steps"`
	Branches   uint64 `json:"branches"`
	Iterations uint64 `json:"iterations"`
	Depth      uint64 `json:"depth"`
	Memory     uint64 `json:"memory"`
}

func (f *Fuel) add(spent assay.Fuel) {
	*f = Fuel{f.Steps + spent.Steps, f.Branches + spent.Branches, f.Iterations + spent.Iterations, max(f.Depth, spent.Depth), max(f.Memory, spent.Memory)}
}

// A Stack is the steps that one line took, under one chain of calls. The innermost frame is first.
type Stack struct {
	Frames []Frame `json:"frames"`
	Steps  uint64  `json:"steps"`
}

// A Frame is a line of a function.
type Frame struct {
	Function string `json:"function"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}

// stacksOf cuts the cycles out of each chain of calls, or a short recursive program would have megabytes of them.
func stacksOf(profile *assay.Profile) (stacks []Stack) {
	type link struct {
		caller int
		Frame
	}
	chains, places := map[link]int{}, map[int]int{} // each chain has a number from 1, and some a place in stacks
	for _, stack := range profile.Stacks() {
		var frames []Frame
		for _, frame := range slices.Backward(stack.Frames) {
			if again := slices.IndexFunc(frames, func(outer Frame) bool { return outer.Function == frame.Function && outer.File == frame.File }); again >= 0 {
				frames = frames[:again]
			}
			frames = append(frames, Frame{frame.Function, frame.File, frame.Line})
		}
		chain := 0
		for _, frame := range frames {
			next := link{chain, frame}
			if chains[next] == 0 {
				chains[next] = len(chains) + 1
			}
			chain = chains[next]
		}
		if _, seen := places[chain]; !seen {
			slices.Reverse(frames)
			places[chain], stacks = len(stacks), append(stacks, Stack{Frames: frames})
		}
		stacks[places[chain]].Steps += stack.Spent.Steps
	}
	return stacks
}

// A Refusal is the JSON body of any other status.
type Refusal struct {
	OK    bool   `json:"ok"`
	Error string `json:"error"`
}

// A Reply is an encoded body, with what the server logs and counts of it.
type Reply struct {
	Summary
	Body []byte
}

// A Summary says how a request went, without any of its text.
type Summary struct {
	Status uint16
	OK     bool
	Steps  uint64
}

func (a *Answer) reply() Reply { return Reply{Summary{http.StatusOK, a.OK, a.Fuel.Steps}, encode(a)} }

// Refuse returns the reply to a request that was not carried out.
func Refuse(status uint16, cause string) Reply {
	return Reply{Summary{Status: status}, encode(&Refusal{Error: diag.Shorten(cause)})}
}

// A Limit is one of the service's own, as the format of its message.
type Limit string

// The limits that no quota counts.
const (
	TooMuchTime   Limit = "the request took longer than its limit of %d ms"
	TooMuchMemory Limit = "the request needs more memory than the service's limit of %d bytes"
	tooMuchOutput Limit = "the output is larger than the service's limit of %d bytes"
)

// Overrun returns the reply to a request whose worker was ended at a limit, so that nothing else is known of it.
func Overrun(limit Limit, amount uint64) Reply {
	a := Answer{Report: *report.New()}
	a.overrun(limit, amount)
	return a.reply()
}

func (a *Answer) overrun(limit Limit, amount uint64) {
	a.Results = nil
	a.Add(new(diag.Sources), diag.List{diag.Errorf(diag.NoPos, diag.InputLimit, string(limit), amount)})
}

func encode[Body Answer | Refusal](body *Body) []byte {
	// A program may print any bytes. With those allowed, nothing in these types can fail.
	text, _ := json.Marshal(body, jsontext.AllowInvalidUTF8(true))
	return append(text, '\n')
}
