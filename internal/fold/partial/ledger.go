package partial

import (
	"math/bits"

	"github.com/assay/assay/internal/fold/remark"
	"github.com/assay/assay/ir"
)

// An attempt's fuel depends only on the module as it stands, never on the order of the work,
// so the result is the same for any number of threads, and the same when it is folded again.
const (
	// leastSteps is what every attempt has, besides stepsPerOp for each op that it copies.
	leastSteps = 1 << 14
	stepsPerOp = 16
	// poolSteps is shared among all the attempts of a module that need more.
	poolSteps = 1 << 24
	// mostPools ends the sharing, which is done anew while the shares grow.
	mostPools = 4

	mostMemory   = 64 << 20
	largestTable = 1 << 20
)

// Ledger is what one function remembers of its attempts. The zero value is ready.
type Ledger struct {
	// Tables are the globals that were made for the function, and are yet to be put beside it.
	Tables []*ir.Op

	failures map[uint64]*failure // by fingerprint
	// dry has the attempts of the latest round that more fuel might help.
	dry     []*failure
	reasons map[*ir.Op]remark.Reason // of the latest round, and only for remarks

	// An attempt may spend a share, for as long as the purse holds that much.
	share, purse uint64
	drawn        uint64
	tablesNamed  int
}

type failure struct {
	remark.Reason
	// tried is the fuel that ran out, or 0 if more would not help.
	tried uint64
}

// NewRound begins another look at all of the function.
func (l *Ledger) NewRound() { l.dry, l.reasons = l.dry[:0], nil }

// Forget drops the failures, because something that they ran has changed. It reports whether there were any.
func (l *Ledger) Forget() bool {
	had := len(l.failures) > 0
	l.failures = nil
	return had
}

// Pool is the fuel that a module's functions share. The zero value is full.
type Pool struct{ spent uint64 }

// Share divides the pool among the attempts that ran dry. It calls retry with
// the place of each ledger in which one now has more fuel than it has tried.
func (p *Pool) Share(ledgers []*Ledger, retry func(i int)) {
	var dry uint64
	for _, l := range ledgers {
		p.spent, dry = p.spent+l.drawn, dry+uint64(len(l.dry))
		l.share, l.purse, l.drawn = 0, 0, 0
	}
	if dry == 0 || p.spent >= mostPools*poolSteps {
		return
	}
	// Powers of two keep a share from growing by a little many times.
	share := uint64(poolSteps) >> bits.Len64(dry-1)
	for i, l := range ledgers {
		for _, f := range l.dry {
			if f.tried < share {
				l.share, l.purse = share, l.purse+share
			}
		}
		if l.purse > 0 {
			retry(i)
		}
	}
}
