package batch

import (
	"math/rand/v2"
	"runtime"
	"runtime/metrics"
	"time"
)

const (
	// crowdedAbove is how many goroutines may wait for each processor. Each wakes a batch that much later.
	crowdedAbove = 250
	crowdedFor   = 10 * time.Second
)

// brake decides how soon a refusal is heard. Callers who retry at once turn quick refusals into so much work that
// batches wait for a processor after every round trip, and time out. While that is so, refusals wait instead.
type brake struct {
	refused   bool // since the last look
	sightings int  // of crowded processors, in a row
	until     time.Time
}

func (b *brake) on() bool { return time.Now().Before(b.until) }

// look is called at intervals. It takes two sightings to engage, since any batch's end wakes a crowd for a moment.
func (b *brake) look(crowded func() bool) {
	if b.refused && crowded() {
		b.sightings++
	} else {
		b.sightings = 0
	}
	if b.sightings > 1 || b.sightings > 0 && b.on() {
		b.until = time.Now().Add(crowdedFor)
	}
	b.refused = false
}

func processorsCrowded() bool {
	runnable := []metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
	metrics.Read(runnable)
	return runnable[0].Value.Uint64() > uint64(crowdedAbove*runtime.GOMAXPROCS(0))
}

// turnAway refuses a call for which there is no room. Held refusals end at random, so that retries do not come in waves.
func (g *Group[K, In, Out]) turnAway(c *call[In, Out]) {
	if g.brake.refused = true; !g.brake.on() {
		g.fail(c, ErrBusy)
		return
	}
	answerAfter := g.limits.Timeout/2 + rand.N(g.limits.Timeout*2/5)
	time.AfterFunc(answerAfter-time.Since(c.arrived), func() { g.fail(c, ErrBusy) })
}
