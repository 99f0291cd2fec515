//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// A shape is the size of a generated module.
type shape struct {
	name           string
	title          string
	ops            int
	opsPerFunction int
}

// Every function takes the same arguments, so that any can call any other.
const (
	bufferType = "memref<64xi32>"
	signature  = "(i32, i64, f64, " + bufferType + ") -> i64"
	maxNesting = 3
)

// A scalarType indexes a scope's values.
type scalarType int

const (
	i32 scalarType = iota
	i64
	f64
)

func (t scalarType) String() string { return [...]string{"i32", "i64", "f64"}[t] }

// A scope is what an op may use. Every value is used in the end, so that little
// of a module is dead code.
type scope struct {
	visible [3][]string
	unused  [3][]string
	buffers []string
}

// A generator writes a program that looks like a front end's output: it has some
// repetition and constant arithmetic to fold, but mostly depends on its arguments.
// The program has no undefined behaviour, and @checksum runs a sample of it.
type generator struct {
	out    *bufio.Writer
	random *rand.Rand
	ops    int
	names  int
	depth  int
	leaves []string // functions that call nothing, which bounds the time to run
	isLeaf bool
	scope
}

func generate(w io.Writer, s shape, seed uint64) error {
	g := &generator{out: bufio.NewWriter(w), random: rand.New(rand.NewPCG(seed, uint64(s.ops)))}
	var public []string
	for i := 0; g.ops < s.ops; i++ {
		name, size := fmt.Sprint("@f", i), s.opsPerFunction
		if size < s.ops {
			size = size/4 + g.random.IntN(size*3/2)
		}
		g.isLeaf = i%5 == 0
		if g.isLeaf {
			g.function("private "+name, min(size, 60))
			g.leaves = append(g.leaves, name)
		} else {
			g.function(name, min(size, s.ops-g.ops))
			public = append(public, name)
		}
	}
	g.checksum(public)
	return g.out.Flush()
}

func (g *generator) line(format string, args ...any) {
	fmt.Fprintf(g.out, strings.Repeat("  ", g.depth)+format+"\n", args...)
}

func (g *generator) op(format string, args ...any) {
	g.ops++
	g.line(format, args...)
}

func (g *generator) name(prefix string) string {
	g.names++
	return fmt.Sprint(prefix, g.names)
}

// value writes an op with one result, and returns the result.
func (g *generator) value(format string, args ...any) string {
	name := g.name("%v")
	g.op("%s = %s", name, fmt.Sprintf(format, args...))
	return name
}

func (g *generator) define(t scalarType, name string) {
	g.visible[t] = append(g.visible[t], name)
	g.unused[t] = append(g.unused[t], name)
}

// use picks a value that nothing has used yet, or else a recent one.
func (g *generator) use(t scalarType) string {
	if n := len(g.unused[t]); n > 0 {
		name := g.unused[t][n-1]
		g.unused[t] = g.unused[t][:n-1]
		return name
	}
	return pick(g, g.visible[t][max(0, len(g.visible[t])-12):]...)
}

func pick[T any](g *generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

// pair picks two different values, since an op on the same value twice often folds.
func (g *generator) pair(t scalarType) (string, string) {
	a, b := g.use(t), g.use(t)
	if a == b {
		b = g.constant(t)
	}
	return a, b
}

func (g *generator) constant(t scalarType) string {
	if t == f64 {
		return g.value("arith.constant %.3f : f64", 0.25+g.random.Float64()*2)
	}
	return g.value("arith.constant %d : %v", 3+2*g.random.IntN(pick(g, 8, 128, 1<<20)), t)
}

func (g *generator) function(header string, size int) {
	g.names = 0
	g.scope = scope{buffers: []string{"%buffer"}}
	g.op("func.func %s(%%a: i32, %%b: i64, %%x: f64, %%buffer: %s) -> i64 {", header, bufferType)
	g.depth++
	g.define(i32, "%a")
	g.define(i64, "%b")
	g.define(f64, "%x")
	for _, n := range []int{0, 1, 63, 64} {
		g.op("%%c%d = arith.constant %[1]d : index", n)
	}
	if g.random.IntN(3) == 0 {
		scratch := g.value("memref.alloca() : %s", bufferType)
		g.fill(scratch, "%a")
		g.buffers = append(g.buffers, scratch)
	}
	g.op("return %s : i64", g.body(size-8, i64))
	g.depth--
	g.line("}\n")
}

func (g *generator) fill(buffer, value string) {
	g.op("scf.for %%i = %%c0 to %%c64 step %%c1 {")
	g.op("  memref.store %s, %s[%%i] : %s", value, buffer, bufferType)
	g.ops++ // the yield that the custom form leaves out
	g.line("}")
}

func (g *generator) checksum(public []string) {
	const calls = 32
	g.op("func.func @checksum() -> i64 {")
	g.depth++
	for _, n := range []int{0, 1, 64} {
		g.op("%%c%d = arith.constant %[1]d : index", n)
	}
	a, sum, x := g.constant(i32), g.constant(i64), g.constant(f64)
	buffer := g.value("memref.alloc() : %s", bufferType)
	g.fill(buffer, a)
	for i := 0; i < len(public); i += len(public)/calls + 1 {
		result := g.value("func.call %s(%s, %s, %s, %s) : %s", public[i], a, sum, x, buffer, signature)
		sum = g.value("arith.addi %s, %s : i64", sum, result)
	}
	g.op("memref.dealloc %s : %s", buffer, bufferType)
	g.op("return %s : i64", sum)
	g.depth--
	g.line("}")
}

// body writes about size ops, and returns an integer that depends on them all.
func (g *generator) body(size int, result scalarType) string {
	for end := g.ops + size; g.ops < end; {
		g.statement()
	}
	for len(g.unused[f64]) > 0 {
		g.choose(f64, result)
	}
	other := i32 + i64 - result
	for len(g.unused[other]) > 0 {
		g.resize(other)
	}
	for len(g.unused[result]) > 1 {
		g.binary(result, "addi", "xori")
	}
	return g.use(result)
}

// nested runs write in a scope of its own.
func (g *generator) nested(write func()) {
	outer := g.scope
	g.unused = [3][]string{}
	g.depth++
	write()
	g.depth--
	g.scope = outer
}
