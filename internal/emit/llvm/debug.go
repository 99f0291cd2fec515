package llvm

import "fmt"

// Node is the number of a metadata node.
type Node int32

// The nodes whose numbers are fixed.
const (
	// NoNode stands for none.
	NoNode Node = iota
	unitNode
	signatureNode
	firstFreeNode
)

// Lines builds the metadata of a module's line tables. Equal nodes are written once.
type Lines struct {
	text  []byte
	nodes map[string]Node
	next  Node
}

// NewLines starts the line tables of a module whose main source is file.
func NewLines(file string) *Lines {
	l := &Lines{nodes: map[string]Node{}, next: firstFreeNode}
	const dwarfVersion, metadataVersion = 5, 3
	dwarf := l.node(`!{i32 7, !"Dwarf Version", i32 %d}`, dwarfVersion)
	version := l.node(`!{i32 2, !"Debug Info Version", i32 %d}`, metadataVersion)
	// Given LineTablesOnly, LLVM leaves out the names of functions with nothing inlined, and a debugger shows their link names.
	unit := fmt.Sprintf(`distinct !DICompileUnit(language: DW_LANG_C11, file: !%d, producer: "assay", emissionKind: FullDebug)`, l.file(file))
	l.text = fmt.Appendf(l.text, "!%d = %s\n!%d = !DISubroutineType(types: !{})\n!llvm.dbg.cu = !{!%[1]d}\n!llvm.module.flags = !{!%[4]d, !%d}\n",
		unitNode, unit, signatureNode, dwarf, version)
	return l
}

// Text returns all the nodes.
func (l *Lines) Text() []byte { return l.text }

func (l *Lines) add(text string) Node {
	l.text = fmt.Appendf(l.text, "!%d = %s\n", l.next, text)
	l.next++
	return l.next - 1
}

func (l *Lines) node(format string, args ...any) Node {
	text := fmt.Sprintf(format, args...)
	if l.nodes[text] == NoNode {
		l.nodes[text] = l.add(text)
	}
	return l.nodes[text]
}

func (l *Lines) file(name string) Node {
	return l.node(`!DIFile(filename: %s, directory: ".")`, appendQuoted(nil, name))
}

// Function returns a new scope for a function that starts at a line.
func (l *Lines) Function(name, file string, line uint32) Node {
	return l.add(fmt.Sprintf("distinct !DISubprogram(name: %s, file: !%d, line: %d, scopeLine: %[3]d, type: !%d, spFlags: DISPFlagDefinition, unit: !%d)",
		appendQuoted(nil, name), l.file(file), line, signatureNode, unitNode))
}

// InFile returns the part of a function that another file holds.
func (l *Lines) InFile(function Node, file string) Node {
	return l.node("!DILexicalBlockFile(scope: !%d, file: !%d, discriminator: 0)", function, l.file(file))
}

// Place returns a position in a scope, whose code was inlined at call unless that is NoNode.
func (l *Lines) Place(scope Node, line, column uint32, call Node) Node {
	if column >= 1<<16 { // LLVM has no room for it
		column = 0
	}
	if call == NoNode {
		return l.node("!DILocation(line: %d, column: %d, scope: !%d)", line, column, scope)
	}
	return l.node("!DILocation(line: %d, column: %d, scope: !%d, inlinedAt: !%d)", line, column, scope, call)
}

// A mark gives a place to the instructions from one in a block on.
type mark struct {
	block *Block
	first int
	place Node
}

// Describe gives the function its scope.
func (b *Builder) Describe(function Node) { b.subprogram = function }

// Locate gives a place to the instructions that are built from now on.
func (b *Builder) Locate(place Node) {
	b.marks = append(b.marks, mark{b.block, len(b.block.Insts), place})
}

// A cursor goes through the marks along with the instructions.
type cursor struct {
	marks []mark
	place Node
}

func (c *cursor) at(block *Block, instruction int) Node {
	for len(c.marks) > 0 && c.marks[0].block == block && c.marks[0].first <= instruction {
		c.place, c.marks = c.marks[0].place, c.marks[1:]
	}
	return c.place
}
