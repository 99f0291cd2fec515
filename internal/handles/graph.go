package handles

// An arc leads from one vertex of a graph to another.
type arc struct{ from, to int32 }

// A graph lists the neighbours of each vertex.
type graph struct{ starts, neighbours []int32 }

// fill makes the graph of n vertices that has count arcs.
func (g *graph) fill(n, count int, arcAt func(i int32) arc) {
	g.starts, g.neighbours = filled(g.starts, n+2, 0), filled(g.neighbours, count, 0)
	for i := range int32(count) {
		g.starts[arcAt(i).from+2]++
	}
	for v := range n {
		g.starts[v+2] += g.starts[v+1]
	}
	for i := range int32(count) {
		a := arcAt(i)
		g.neighbours[g.starts[a.from+1]] = a.to
		g.starts[a.from+1]++
	}
}

func (g *graph) size() int32        { return int32(len(g.starts) - 2) }
func (g *graph) at(v int32) []int32 { return g.neighbours[g.starts[v]:g.starts[v+1]] }

// postorder numbers the vertices as a depth-first search leaves them.
func (g *graph) postorder(storage []int32) []int32 {
	type visit struct{ vertex, next int32 }
	const entered = -2
	numbers, count := filled(storage, int(g.size()), none), int32(0)
	var stack []visit
	enter := func(v int32) {
		if numbers[v] == none {
			numbers[v], stack = entered, append(stack, visit{v, g.starts[v]})
		}
	}
	for root := range g.size() {
		for enter(root); len(stack) > 0; {
			if top := &stack[len(stack)-1]; top.next < g.starts[top.vertex+1] {
				top.next++
				enter(g.neighbours[top.next-1])
			} else {
				numbers[top.vertex], stack = count, stack[:len(stack)-1]
				count++
			}
		}
	}
	return numbers
}

// solve finds the least sets such that each vertex's input holds the output of every
// vertex that leads to it. The last call of transfer for a vertex has its final input.
// It sweeps the vertices in order, so most arcs should lead to higher ones.
func (k *checker) solve(g *graph, transfer func(vertex int32, input set) set) {
	k.inputs, k.stale = filled(k.inputs, int(g.size()), empty), filled(k.stale, int(g.size()), true)
	for sweep := (span{0, g.size()}); sweep.start < sweep.end && k.ctx.Err() == nil; {
		next := span{g.size(), 0}
		for v := sweep.start; v < sweep.end; v++ {
			if !k.stale[v] {
				continue
			}
			k.stale[v] = false
			output := transfer(v, k.inputs[v])
			for _, to := range g.at(v) {
				input := k.sets.union(k.inputs[to], output)
				if input == k.inputs[to] {
					continue
				}
				if k.inputs[to], k.stale[to] = input, true; to > v {
					sweep.end = max(sweep.end, to+1)
				} else {
					next = span{min(next.start, to), max(next.end, to+1)}
				}
			}
		}
		sweep = next
	}
}
