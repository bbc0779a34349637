package loadgen

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/seckill/seckill/model"
)

// Outcomes besides the service's own codes.
const (
	ordered       = "ORDERED"
	noAnswer      = "NO_ANSWER"
	foreignPrefix = "HTTP_" // then the status of an answer that is no envelope
)

// attempt is one shopper's purchase. Its times count from the start of the rush.
type attempt struct {
	arrived, answered time.Duration
	outcome           string
	orderID           string
}

// inDoubt reports whether an order may be stored although its shopper got no ID.
func (a attempt) inDoubt() bool {
	return a.outcome == noAnswer || a.outcome == model.ErrOutcomeUnknown.Code || strings.HasPrefix(a.outcome, foreignPrefix)
}

func (c *Client) rush(ctx context.Context, plan Plan, voucherID int64, tokens []string, advance func(int)) ([]attempt, error) {
	connections := make([]*http.Client, plan.Connections)
	for i := range connections {
		connections[i] = newConnection()
		defer connections[i].CloseIdleConnections()
	}
	if err := c.open(ctx, connections); err != nil {
		return nil, err
	}

	path, attempts := fmt.Sprint("/voucher-order/seckill/", voucherID), make([]attempt, len(tokens))
	var taken atomic.Int64
	var crowd sync.WaitGroup
	start := time.Now()
	for _, connection := range connections {
		crowd.Go(func() {
			for ctx.Err() == nil {
				shopper := int(taken.Add(1)) - 1
				if shopper >= len(tokens) {
					return
				}
				a := &attempts[shopper]
				a.arrived = plan.arrive(ctx, start, shopper)
				a.outcome, a.orderID = c.buy(ctx, connection, path, tokens[shopper])
				a.answered = time.Since(start)
				advance(1)
			}
		})
	}
	crowd.Wait()
	return attempts, context.Cause(ctx)
}

// open connects before the clock starts, a few at a time: some systems queue only 128 new connections.
func (c *Client) open(ctx context.Context, connections []*http.Client) error {
	opening, ctx := errgroup.WithContext(ctx)
	opening.SetLimit(64)
	for i, connection := range connections {
		opening.Go(func() error {
			if _, err := c.send(ctx, connection, http.MethodGet, "/healthz", "", nil); err != nil {
				return fmt.Errorf("open connection %d of %d: %w", i+1, len(connections), err)
			}
			return nil
		})
	}
	return opening.Wait()
}

// arrive waits for a shopper's moment and returns it. At a fixed rate that moment does not move when every
// connection is busy, so the wait for one counts as latency and a stall cannot hide (no coordinated omission).
func (p Plan) arrive(ctx context.Context, start time.Time, shopper int) time.Duration {
	if p.Rate == 0 {
		return time.Since(start)
	}
	due := p.due(shopper)
	select {
	case <-time.After(due - time.Since(start)):
	case <-ctx.Done():
	}
	return due
}

func (c *Client) buy(ctx context.Context, via *http.Client, path, token string) (outcome, orderID string) {
	a, err := c.send(ctx, via, http.MethodPost, path, token, nil)
	switch {
	case err != nil:
		return noAnswer, ""
	case !a.Success:
		return a.Code, ""
	}
	_ = json.Unmarshal(a.Data, &orderID) // an ID that cannot be read will not be found among the stored ones
	return ordered, orderID
}
