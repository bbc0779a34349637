package app

import (
	"bytes"
	"errors"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// writeTimeout bounds one write and not a whole answer, so an export may run for as long as it is read.
	writeTimeout = 30 * time.Second
	// maxHeaderLines complements the limit in bytes: once parsed, a short line takes ten times its size.
	maxHeaderLines = 128
	// evictionSample is how many connections are compared to find one to close.
	evictionSample = 64
)

var errTooManyHeaders = errors.New("too many header lines")

// doorman keeps at most so many connections. When they are all taken it closes one that is idle or
// stalled, so that a crowd which only holds connections cannot lock out shoppers and staff.
type doorman struct {
	*net.TCPListener
	most  int
	grace time.Duration // how long a request is left alone

	mu   sync.Mutex
	open map[*connection]struct{}
}

type connection struct {
	*net.TCPConn
	doorman     *doorman
	headerLines int // of the request that is arriving

	// Both are written by the connection's goroutine and read by the doorman's.
	state atomic.Int32 // an http.ConnState
	since atomic.Int64 // its uptime at the last change of state or write

	rearmAt time.Duration // the uptime from which a write moves the write deadline
	reads   readDeadline
}

var processStart = time.Now()

func uptime() time.Duration { return time.Since(processStart) }

func newDoorman(listener *net.TCPListener, most int, grace time.Duration) *doorman {
	return &doorman{TCPListener: listener, most: most, grace: grace, open: map[*connection]struct{}{}}
}

// Accept waits for room for the grace at most: by then every request is either answered or stalled.
func (d *doorman) Accept() (net.Conn, error) {
	accepted, err := d.AcceptTCP()
	if err != nil {
		return nil, err
	}
	for d.count() >= d.most {
		if spare := d.leastNeeded(); spare != nil {
			_ = spare.Close()
		} else {
			time.Sleep(time.Millisecond)
		}
	}
	c := &connection{TCPConn: accepted, doorman: d}
	c.since.Store(int64(uptime()))
	d.mu.Lock()
	defer d.mu.Unlock()
	d.open[c] = struct{}{}
	return c, nil
}

func (d *doorman) count() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return len(d.open)
}

// leastNeeded prefers a connection with no request in progress, and then the one that has been quiet longest.
func (d *doorman) leastNeeded() (spare *connection) {
	d.mu.Lock()
	defer d.mu.Unlock()
	const idleFirst = 24 * time.Hour
	now, worst, seen := uptime(), time.Duration(-1), 0
	for c := range d.open { // from a random place
		state, quiet := http.ConnState(c.state.Load()), now-time.Duration(c.since.Load())
		if state == http.StateIdle || quiet > d.grace {
			if state != http.StateActive {
				quiet += idleFirst
			}
			if quiet > worst {
				spare, worst = c, quiet
			}
		}
		if seen++; seen == evictionSample {
			break
		}
	}
	return spare
}

// trackState is the server's ConnState.
func trackState(conn net.Conn, state http.ConnState) {
	c, _ := conn.(*connection)
	c.state.Store(int32(state))
	if state == http.StateActive { // a connection falls idle right after a write
		c.headerLines = 0
		c.since.Store(int64(uptime()))
	}
}

func (c *connection) Read(p []byte) (int, error) {
	n, err := c.TCPConn.Read(p)
	if http.ConnState(c.state.Load()) != http.StateActive {
		headers, _, _ := bytes.Cut(p[:n], []byte("\n\r\n"))
		if c.headerLines += bytes.Count(headers, []byte("\n")); c.headerLines > maxHeaderLines {
			return 0, errTooManyHeaders
		}
	}
	return n, err
}

func (c *connection) Write(p []byte) (int, error) {
	now := uptime()
	c.since.Store(int64(now))
	if now >= c.rearmAt {
		c.rearmAt = now + deadlineSlack
		if err := c.TCPConn.SetWriteDeadline(processStart.Add(c.rearmAt + writeTimeout)); err != nil {
			return 0, err
		}
	}
	return c.TCPConn.Write(p)
}

func (c *connection) Close() error {
	c.doorman.mu.Lock()
	delete(c.doorman.open, c)
	c.doorman.mu.Unlock()
	return c.TCPConn.Close()
}
