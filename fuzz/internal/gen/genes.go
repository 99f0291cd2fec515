package gen

import (
	"math/bits"
	"slices"

	"pgregory.net/rapid"
)

// A gene seeds every choice of one statement. No statement draws from rapid
// itself, so deleting a gene leaves the meaning of the others' bits alone, and
// deleting that of a loop or a call moves its body outwards.
type gene uint64

// endsRegion reports whether the gene's statement is the last of its region.
func (g gene) endsRegion() bool { return g%2 == 0 }

// A genome is all that is drawn for a program.
type genome struct {
	genes []gene
	// temper seeds the habits of the whole program.
	temper dice
}

// genomes generates more genes than a program of that size needs. Rapid keeps its
// slices short and its numbers small, so there are many slices, and each
// number is scrambled with its slice's place and with a salt.
func genomes(ops int) *rapid.Generator[genome] {
	count := 5 + ops/24
	runs := rapid.SliceOfN(rapid.SliceOf(rapid.Uint64()), count, count)
	salts := rapid.SliceOfN(rapid.Uint64(), 3, 3)
	return rapid.Custom(func(t *rapid.T) genome {
		drawn, salt := runs.Draw(t, "runs"), uint64(0)
		for _, part := range salts.Draw(t, "salt") {
			salt = scramble(salt + part)
		}
		g := genome{temper: dice(salt)}
		for _, run := range drawn {
			salt = scramble(salt)
			for _, n := range run {
				g.genes = append(g.genes, gene(scramble(salt+n)))
			}
		}
		return g
	})
}

// scramble is a step of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// dice are the choices that follow from a gene.
type dice uint64

func (d *dice) roll() uint64 {
	*d = dice(scramble(uint64(*d)))
	return uint64(*d)
}

// below returns one of 0 to n-1.
func (d *dice) below(n int) int {
	high, _ := bits.Mul64(d.roll(), uint64(n))
	return int(high)
}

// between returns one of least to most, both included.
func (d *dice) between(least, most int64) int64 { return least + int64(d.below(int(most-least+1))) }

func (d *dice) oneIn(n int) bool { return d.below(n) == 0 }

func oneOf[T any](p *program, choices ...T) T { return choices[p.below(len(choices))] }

// maybe returns text one time in n, and otherwise "".
func (d *dice) maybe(n int, text string) string {
	if d.oneIn(n) {
		return text
	}
	return ""
}

// A lottery draws entries in proportion to their weights.
type lottery[T any] struct {
	entries []T
	ends    []int
}

func (l *lottery[T]) add(entry T, weight int) {
	if len(l.ends) > 0 {
		weight += l.ends[len(l.ends)-1]
	}
	l.entries, l.ends = append(l.entries, entry), append(l.ends, weight)
}

func (l *lottery[T]) draw(d *dice) T {
	i, _ := slices.BinarySearch(l.ends, 1+d.below(l.ends[len(l.ends)-1]))
	return l.entries[i]
}

// sample draws n entries, or none if there are none.
func (l *lottery[T]) sample(d *dice, n int) []T {
	return mapped(l.entries[:min(n, len(l.entries))], func(T) T { return l.draw(d) })
}

// drawOr gives one of the favourites half the time.
func (l *lottery[T]) drawOr(d *dice, favourites []T) T {
	if len(favourites) > 0 && d.oneIn(2) {
		return favourites[d.below(len(favourites))]
	}
	return l.draw(d)
}

// A contest picks the candidate whose tag scores best. Unlike picking by
// position, it gives the same winner when shrinking takes losers away.
type contest[T any] struct {
	key, best uint64
	winner    T
}

func (c *contest[T]) enter(candidate T, tag uint64) {
	if score := scramble(c.key ^ tag); score >= c.best {
		c.best, c.winner = score, candidate
	}
}
