// Package batch gathers concurrent callers, does one call for all of them and
// hands each its own result. A batch is whoever arrived while the previous one
// ran, so a lone caller waits for nobody and an idle key costs nothing.
package batch

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

// ErrBusy means that a call was refused before it began.
var ErrBusy = errors.New("too many calls are waiting")

// patience is how long a batch may run before it stops counting as brisk.
const patience = 100 * time.Millisecond

// Limits bound a Group. All must be positive.
type Limits struct {
	Size    int // calls in one batch
	Queue   int // calls waiting for one key; twice as many may wait over all keys
	PerKey  int // batches in flight for one key
	Brisk   int // batches in flight while they end quickly; fewer make larger batches
	Running int // batches in flight, counting those that are stuck

	// Timeout runs from a call's arrival to its answer. A call that waits out
	// half of it is refused, so that every batch has time to finish.
	Timeout time.Duration
}

// Func serves one batch and returns a result for each input, in order.
// It must return once ctx is done.
type Func[K comparable, In, Out any] func(ctx context.Context, key K, in []In) ([]Out, error)

// Group batches calls by key. Keys take turns, so a hot one starves no other.
type Group[K comparable, In, Out any] struct {
	limits         Limits
	serve          Func[K, In, Out]
	crowded        func() bool
	calls, waiters sync.Pool

	mu       sync.Mutex
	lanes    map[K]*lane[K, In, Out]
	turns    []*lane[K, In, Out]
	waiting  int
	brisk    int
	running  int
	sweeping bool
	brake    brake
}

type lane[K comparable, In, Out any] struct {
	key     K
	queue   []*call[In, Out]
	running int
	inLine  bool

	ended time.Time        // of the latest batch
	took  [2]time.Duration // by that batch and the one before, not counting time beside an earlier one
}

type call[In, Out any] struct {
	ctx     context.Context
	arrived time.Time
	in      In
	then    func(Out, error)
}

// waiter is where a caller of Do gets its result.
type waiter[Out any] struct {
	result chan result[Out]
	then   func(Out, error)
}

type result[Out any] struct {
	out Out
	err error
}

// New returns a Group that hands its batches to serve.
func New[K comparable, In, Out any](limits Limits, serve Func[K, In, Out]) *Group[K, In, Out] {
	g := &Group[K, In, Out]{limits: limits, serve: serve, crowded: processorsCrowded, lanes: map[K]*lane[K, In, Out]{}}
	g.calls.New = func() any { return new(call[In, Out]) }
	g.waiters.New = func() any {
		w := &waiter[Out]{result: make(chan result[Out], 1)}
		w.then = func(out Out, err error) { w.result <- result[Out]{out, err} }
		return w
	}
	return g
}

// Go joins the next batch for key and returns at once. then is called once, until Timeout after
// arrived at most; it must neither block nor call this Group. A call whose ctx has ended is dropped
// from a batch that has not begun.
func (g *Group[K, In, Out]) Go(ctx context.Context, arrived time.Time, key K, in In, then func(Out, error)) {
	c, _ := g.calls.Get().(*call[In, Out])
	*c = call[In, Out]{ctx, arrived, in, then}
	g.join(key, c)
}

// Do is Go with a wait for the result. Ending ctx releases this caller alone:
// a batch that has begun serves it unseen.
func (g *Group[K, In, Out]) Do(ctx context.Context, arrived time.Time, key K, in In) (out Out, err error) {
	w, _ := g.waiters.Get().(*waiter[Out])
	g.Go(ctx, arrived, key, in, w.then)
	select {
	case r := <-w.result:
		g.waiters.Put(w)
		return r.out, r.err
	case <-ctx.Done():
		return out, ctx.Err()
	}
}

func (g *Group[K, In, Out]) finish(c *call[In, Out], out Out, err error) {
	c.then(out, err)
	*c = call[In, Out]{}
	g.calls.Put(c)
}

func (g *Group[K, In, Out]) fail(c *call[In, Out], err error) {
	var none Out
	g.finish(c, none, err)
}

// Waiting is the number of calls that no batch has taken yet.
func (g *Group[K, In, Out]) Waiting() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.waiting
}

func (g *Group[K, In, Out]) join(key K, c *call[In, Out]) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l := g.lanes[key]
	if g.waiting >= 2*g.limits.Queue || l != nil && len(l.queue) >= g.limits.Queue {
		g.turnAway(c)
		return
	}
	if l == nil {
		l = &lane[K, In, Out]{key: key}
		g.lanes[key] = l
	}
	for len(l.queue) >= g.limits.Size && len(l.queue) >= g.servable(l) {
		g.turnAway(g.take(l, 1)[0])
	}
	l.queue = append(l.queue, c)
	g.waiting++
	g.place(l)
	g.dispatch()
	g.armSweep()
}

// servable is how many calls a lane can begin before they are stale, at its recent speed. Past that its oldest
// call is refused, so that callers hear at once and batches stay full of calls with time to finish.
// One slow batch alone refuses nobody.
func (g *Group[K, In, Out]) servable(l *lane[K, In, Out]) int {
	took := max(min(l.took[0], l.took[1]), time.Millisecond)
	return int(time.Duration(g.limits.Size) * (g.limits.Timeout / 2) / took)
}

// inFlight is how many batches a lane may run. When they are slow, a second would spend its time behind
// the first; when few calls wait, it would cost more than it saves them.
func (g *Group[K, In, Out]) inFlight(l *lane[K, In, Out]) int {
	if l.took[0] > g.limits.Timeout/4 || len(l.queue) < g.limits.Size/4 {
		return 1
	}
	return g.limits.PerKey
}

// place puts a lane in line if it can use a turn, and forgets it if it is idle.
func (g *Group[K, In, Out]) place(l *lane[K, In, Out]) {
	switch {
	case l.inLine:
	case len(l.queue) > 0 && l.running < g.inFlight(l):
		l.inLine = true
		g.turns = append(g.turns, l)
	case len(l.queue) == 0 && l.running == 0:
		delete(g.lanes, l.key)
	}
}

// dispatch starts a batch for each lane in line while there is room.
func (g *Group[K, In, Out]) dispatch() {
	for len(g.turns) > 0 && g.brisk < g.limits.Brisk && g.running < g.limits.Running {
		l := g.turns[0]
		g.turns, l.inLine = g.turns[1:], false
		if calls := g.shed(g.take(l, min(len(l.queue), g.limits.Size))); len(calls) > 0 {
			l.running++
			g.brisk++
			g.running++
			go g.run(l, calls)
		}
		g.place(l)
	}
}

func (g *Group[K, In, Out]) take(l *lane[K, In, Out], n int) []*call[In, Out] {
	calls := l.queue[:n:n]
	l.queue = l.queue[n:]
	g.waiting -= n
	return calls
}

// shed refuses the calls that have waited too long to be served in time, and
// returns the rest. They can be anywhere: calls do not join in order of arrival.
func (g *Group[K, In, Out]) shed(calls []*call[In, Out]) []*call[In, Out] {
	oldest := time.Now().Add(-g.limits.Timeout / 2)
	return slices.DeleteFunc(calls, func(c *call[In, Out]) bool {
		stale := c.arrived.Before(oldest)
		if stale {
			g.fail(c, ErrBusy)
		}
		return stale
	})
}

// armSweep keeps one timer going while calls wait, which spares each call its own.
func (g *Group[K, In, Out]) armSweep() {
	if g.sweeping || g.waiting == 0 {
		return
	}
	g.sweeping = true
	time.AfterFunc(g.limits.Timeout/10, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		for _, l := range g.lanes {
			kept := g.shed(l.queue)
			g.waiting -= len(l.queue) - len(kept)
			l.queue = kept
		}
		g.brake.look(g.crowded)
		g.sweeping = false
		g.armSweep()
	})
}

func (g *Group[K, In, Out]) run(l *lane[K, In, Out], calls []*call[In, Out]) {
	stuck := time.AfterFunc(patience, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		g.brisk--
		g.dispatch()
	})
	began := time.Now()
	calls = g.dropAbandoned(calls)
	out, err := g.serveCalls(l.key, calls)

	// The next batch starts before this one's callers wake and crowd it off the processors.
	g.mu.Lock()
	if stuck.Stop() {
		g.brisk--
	}
	g.running--
	l.running--
	now := time.Now()
	l.ended, l.took = now, [2]time.Duration{min(now.Sub(began), now.Sub(l.ended)), l.took[0]}
	g.place(l)
	g.dispatch()
	g.mu.Unlock()

	for i, c := range calls {
		if err == nil {
			g.finish(c, out[i], nil)
		} else {
			g.fail(c, err)
		}
	}
}

func (g *Group[K, In, Out]) dropAbandoned(calls []*call[In, Out]) []*call[In, Out] {
	return slices.DeleteFunc(calls, func(c *call[In, Out]) bool {
		err := c.ctx.Err()
		if err != nil {
			g.fail(c, err)
		}
		return err != nil
	})
}

func (g *Group[K, In, Out]) serveCalls(key K, calls []*call[In, Out]) (out []Out, err error) {
	if len(calls) == 0 {
		return nil, nil
	}
	// No caller's recovery covers this goroutine.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("batch panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	in := make([]In, len(calls))
	first := calls[0].arrived
	for i, c := range calls {
		in[i] = c.in
		if c.arrived.Before(first) {
			first = c.arrived
		}
	}
	ctx, cancel := context.WithDeadline(context.Background(), first.Add(g.limits.Timeout))
	defer cancel()
	out, err = g.serve(ctx, key, in)
	if err == nil && len(out) != len(in) {
		return nil, fmt.Errorf("batch gave %d results for %d calls", len(out), len(in))
	}
	return out, err
}
