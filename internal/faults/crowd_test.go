//go:build linux

package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/stretchr/testify/assert"
)

const retryPause = 100 * time.Millisecond

// crowd is the shoppers and staff of a rig. It records every answer that a shopper gets.
type crowd struct {
	instances []*instance
	client    *http.Client
	shop      int64
	shelves   []*shelf
	numbers   atomic.Int64 // for wishes and shoppers
	sold      atomic.Int64

	people  sync.WaitGroup
	leaving atomic.Bool     // start nothing new
	ctx     context.Context // ends when even retries must stop
	abandon context.CancelFunc

	mu sync.Mutex
	history
	mishaps []string // of staff
}

func (r *rig) startCrowd() {
	c := &crowd{instances: r.instances, history: history{sales: map[int64]terms{}, drawings: map[int64][]drawing{}}}
	c.client = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * *crowdSize, DisableCompression: true}}
	c.ctx, c.abandon = context.WithTimeout(background, time.Hour)
	r.crowd = c
	r.t.Cleanup(func() {
		c.abandon()
		c.leave()
	})
	stuck := time.AfterFunc(patience, c.abandon)
	c.openShop()
	stuck.Stop()
	assert.Empty(r.t, c.mishaps)
	for n := range *crowdSize {
		// Half stay with their instance whatever it says, so that none is ever left without callers.
		p := &party{crowd: c, dice: rand.New(rand.NewPCG(*seed, uint64(n))), home: n % len(r.instances), roams: n/len(r.instances)%2 == 1}
		c.keepDoing(p.visit)
	}
	for _, i := range r.instances {
		c.keepDoing(func() { c.takeID(i.number) })
	}
}

func (c *crowd) keepDoing(work func()) {
	c.people.Go(func() {
		for !c.leaving.Load() {
			work()
		}
	})
}

// leave waits for everyone to learn what became of their last wish.
func (c *crowd) leave() {
	c.leaving.Store(true)
	defer time.AfterFunc(patience, c.abandon).Stop()
	c.people.Wait()
	c.client.CloseIdleConnections()
}

// rest reports false if the crowd was abandoned.
func (c *crowd) rest(d time.Duration) bool {
	time.Sleep(d)
	return c.ctx.Err() == nil
}

type answer struct {
	status  int // 0 if there was none
	Code    string
	Data    json.RawMessage
	OrderID int64 `json:"orderId,string"`
}

func (c *crowd) send(instance int, method, path string, header http.Header, body []byte) (a answer) {
	to := c.instances[instance]
	silence := func() answer {
		if to.draining.Load() {
			return answer{Code: notTaken}
		}
		return answer{Code: noAnswer}
	}
	request, err := http.NewRequestWithContext(c.ctx, method, to.url+path, bytes.NewReader(body))
	if err != nil {
		panic(err)
	}
	request.Header = header
	response, err := c.client.Do(request)
	if err != nil {
		return silence()
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	if err != nil {
		return silence()
	}
	a.status, a.Code = response.StatusCode, ok
	if json.Unmarshal(text, &a) != nil {
		a.Code = string(text)
	}
	return a
}

// idempotencyKey is not in canonical form, for which net/http would repeat a request unseen.
const idempotencyKey = "idempotency-key"

func (c *crowd) record(made *call) {
	c.mu.Lock()
	defer c.mu.Unlock()
	made.to = now()
	c.calls = append(c.calls, *made)
}

// recorded returns the calls so far, which never change.
func (c *crowd) recorded() []call {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.calls
}
