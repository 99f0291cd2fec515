// Package handletest generates programs that move and borrow handles, some rightly
// and some wrongly, as MLIR and as Rust.
package handletest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Options say what a program may have.
type Options struct {
	// Graphs makes its function a graph of blocks, which may be irreducible. Rust has no such thing.
	Graphs bool
}

// A Program is one generated function, @subject. Its two texts correspond line by line.
type Program struct {
	mlir, rust     []string
	returnsABorrow bool
}

// Generate returns the program that a seed stands for.
func Generate(seed uint64, options Options) *Program {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	g.function(options)
	return &g.Program
}

// Rust returns the function in Rust, under a name of the caller's choice. It needs RustPrelude.
func (p *Program) Rust(name string) string {
	return strings.Replace(strings.Join(p.rust, "\n"), "subject", name, 1) + "\n"
}

// MLIR returns a module that starts with the function. Its @main ends, indexes
// within bounds, and returns checksums of all that was loaded.
func (p *Program) MLIR() string {
	var text strings.Builder
	text.WriteString(strings.Join(p.mlir, "\n") + "\n" + support)
	for _, f := range callees {
		f.writeMLIR(&text)
	}
	call := "func.call @subject(%log, %p, %q, %given, %m, %r) : (LOG, i1, i1, OWNER, MUT, REF) -> "
	if p.returnsABorrow {
		call = "%back = " + call + "REF\n  func.call @peek(%log, %back) : (LOG, REF) -> "
	}
	text.WriteString(strings.Replace(driver, "CALL", call+"()", 1))
	return typeNames.Replace(text.String())
}

var typeNames = strings.NewReplacer(
	"OWNER", "!own.array<i32>", "REF", "!own.ref<!own.array<i32>>", "MUT", "!own.mut<!own.array<i32>>", "LOG", "memref<2xi32>")

// The log holds the checksum, and how many times loops have been allowed to go on.
const support = `func.func private @note(%log: LOG, %v: i32) {
  %c0 = arith.constant 0 : index
  %prime = arith.constant 31 : i32
  %old = memref.load %log[%c0] : LOG
  %scaled = arith.muli %old, %prime : i32
  %new = arith.addi %scaled, %v : i32
  memref.store %new, %log[%c0] : LOG
  return
}
func.func private @again(%log: LOG) -> i1 {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %most = arith.constant 12 : i32
  %old = memref.load %log[%c1] : LOG
  %new = arith.addi %old, %one : i32
  memref.store %new, %log[%c1] : LOG
  %phase = arith.remui %new, %three : i32
  %turn = arith.cmpi uge, %phase, %one : i32
  %early = arith.cmpi ult, %new, %most : i32
  %again = arith.andi %turn, %early : i1
  return %again : i1
}
`

const driver = `func.func private @run(%p: i1, %q: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %log = memref.alloca() : LOG
  memref.store %one, %log[%c0] : LOG
  memref.store %zero, %log[%c1] : LOG
  %given = own.alloc %c1 : OWNER
  %a = own.alloc %c1 : OWNER
  %b = own.alloc %c1 : OWNER
  %m = own.borrow_mut %a : OWNER
  %r = own.borrow %b : OWNER
  CALL
  func.call @poke(%log, %m) : (LOG, MUT) -> ()
  %sum = memref.load %log[%c0] : LOG
  return %sum : i32
}
func.func @main() -> (i32, i32, i32, i32) {
  %t = arith.constant true
  %f = arith.constant false
  %0 = func.call @run(%f, %f) : (i1, i1) -> i32
  %1 = func.call @run(%f, %t) : (i1, i1) -> i32
  %2 = func.call @run(%t, %f) : (i1, i1) -> i32
  %3 = func.call @run(%t, %t) : (i1, i1) -> i32
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
`

// RustPrelude returns the declarations that start a crate of generated functions.
func RustPrelude() string {
	var text strings.Builder
	text.WriteString(`#![allow(warnings)]
pub struct B { x: i32 }
impl Drop for B { fn drop(&mut self) {} }
fn new() -> B { B { x: 0 } }
fn again() -> bool { loop {} }
`)
	inRust := func(k kind) string { return map[kind]string{owner: "B", ref: "&'a B", mut: "&'a mut B"}[k] }
	for _, f := range callees {
		fmt.Fprintf(&text, "fn %s<'a>(%s) -> %s { loop {} }\n",
			f.name, list(f.params, func(k kind) string { return "_: " + inRust(k) }), tuple(f.results, inRust))
	}
	return text.String()
}

// kind is a type of handle, under the name that typeNames replaces.
type kind string

const (
	owner kind = "OWNER"
	ref   kind = "REF"
	mut   kind = "MUT"
)

func (k kind) String() string { return string(k) }

type callee struct {
	name            string
	params, results []kind
}

var callees = []callee{
	{"peek", []kind{ref}, nil},
	{"poke", []kind{mut}, nil},
	{"consume", []kind{owner}, nil},
	{"assign", []kind{mut, ref}, nil},
	{"swap", []kind{mut, mut}, nil},
	{"append", []kind{ref, owner}, []kind{owner}},
	{"absorb", []kind{owner, mut}, nil},
	{"longer", []kind{ref, ref}, []kind{ref}},
	{"through", []kind{mut}, []kind{mut}},
	{"view", []kind{mut}, []kind{ref}},
	{"entry", []kind{ref, mut}, []kind{mut}},
	{"split", []kind{mut, ref}, []kind{mut, ref}},
}

// writeMLIR writes a body that loads through each argument, and returns the first that suits each result.
func (f callee) writeMLIR(text *strings.Builder) {
	var params, body, results []string
	for i, k := range f.params {
		params = append(params, fmt.Sprintf("%%x%d: %s", i, k))
		source := fmt.Sprintf("%%x%d", i)
		if k != ref {
			body, source = append(body, fmt.Sprintf("%%r%d = own.borrow %s : %s", i, source, k)), fmt.Sprintf("%%r%d", i)
		}
		body = append(body, fmt.Sprintf("%%v%d = own.load %s[%%c0] : REF\n  func.call @note(%%log, %%v%[1]d) : (LOG, i32) -> ()", i, source))
	}
	for _, k := range f.results {
		if i := slices.Index(f.params, k); i >= 0 {
			results = append(results, fmt.Sprintf("%%x%d", i))
		} else {
			results = append(results, "%r0")
		}
	}
	fmt.Fprintf(text, "func.func private @%s(%%log: LOG, %s) -> (%s) {\n  %%c0 = arith.constant 0 : index\n  %s\n  return %s\n}\n",
		f.name, strings.Join(params, ", "), list(f.results, kind.String), strings.Join(body, "\n  "),
		unlessEmpty(f.results, strings.Join(results, ", ")+" : "+list(f.results, kind.String)))
}

func (f callee) signature() string {
	return fmt.Sprintf("(LOG, %s) -> (%s)", list(f.params, kind.String), list(f.results, kind.String))
}

func list[T any](items []T, text func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = text(item)
	}
	return strings.Join(texts, ", ")
}

func tuple[T any](items []T, text func(T) string) string {
	return "(" + list(items, text) + unlessEmpty(items, ",") + ")"
}

func unlessEmpty[T any](items []T, text string) string {
	if len(items) == 0 {
		return ""
	}
	return text
}
