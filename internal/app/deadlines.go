package app

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// deadlineSlack is how late a connection's deadline may strike. net/http moves deadlines several times in
// each request, and exact timers for that would cost a twentieth of a purchase.
const deadlineSlack = 500 * time.Millisecond

// SetWriteDeadline leaves the deadline to Write: net/http would clear it after every answer.
func (*connection) SetWriteDeadline(time.Time) error { return nil }

// readDeadline reaches the socket only once it has passed.
type readDeadline struct {
	mu     sync.Mutex
	at     time.Time
	passed bool
}

func (c *connection) SetReadDeadline(at time.Time) error {
	c.reads.mu.Lock()
	defer c.reads.mu.Unlock()
	c.reads.at = at
	return c.applyReadDeadline()
}

func (c *connection) applyReadDeadline() error {
	d := &c.reads
	passed := !d.at.IsZero() && time.Until(d.at) <= 0
	if passed == d.passed {
		return nil
	}
	if d.passed = passed; passed {
		return c.TCPConn.SetReadDeadline(d.at)
	}
	return c.TCPConn.SetReadDeadline(time.Time{})
}

// enforceDeadlines runs until ctx ends.
func (d *doorman) enforceDeadlines(ctx context.Context) {
	for ticks := time.Tick(deadlineSlack); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		d.mu.Lock()
		open := slices.Collect(maps.Keys(d.open))
		d.mu.Unlock()
		for _, c := range open {
			c.reads.mu.Lock()
			_ = c.applyReadDeadline() // fails only on a closed connection
			c.reads.mu.Unlock()
		}
	}
}
