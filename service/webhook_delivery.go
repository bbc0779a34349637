package service

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

const (
	deliveriesAPass = 200
	webhooksAPass   = 1000
	webhooksAtOnce  = 16

	// A pass starts requests for sendingTime and waits answerTime for each, so it ends within its claim.
	sendingTime = 5 * time.Second
	answerTime  = 10 * time.Second
	claimTime   = 30 * time.Second

	firstRetry   = time.Second
	longestRetry = 15 * time.Minute
)

// courier takes webhooks to the receiver. Every instance runs one: a claim keeps the others off a
// delivery, and runs out if its instance dies. It holds no connection or lock while it sends.
type courier struct {
	*Service
	warnings rate.Sometimes
}

func (s *Service) deliverWebhooks(ctx context.Context) {
	if s.webhooks != nil {
		c := &courier{Service: s, warnings: rate.Sometimes{Interval: time.Minute}}
		s.repeat(ctx, "deliver webhooks", c.pass)
	}
}

func (c *courier) pass(ctx context.Context) (more bool, err error) {
	claim, began := rand.Text(), time.Now()
	deliveries, claimed, err := c.claim(ctx, claim)
	if err != nil || len(deliveries) == 0 {
		return false, err
	}
	trips := make([]trip, len(deliveries))
	err = c.send(ctx, deliveries, trips)

	var failure error
	var delivered, carried int
	for i := range trips {
		if trips[i].failure != nil {
			failure = trips[i].failure
		}
		delivered, carried = delivered+trips[i].delivered, carried+deliveries[i].Events
		trips[i].end(&deliveries[i], claimed.Add(time.Since(began)).Truncate(time.Millisecond))
	}
	// Even while shutting down: otherwise what was sent would be sent again, and the rest would wait out the claim.
	release, cancel := context.WithTimeout(context.WithoutCancel(ctx), sendingTime)
	defer cancel()
	err = errors.Join(err, c.transact(release, func(tx *repository.Tx) error { return tx.ReleaseDeliveries(deliveries, claim) }))

	if failure != nil {
		c.warnings.Do(func() { c.log.Warn("webhooks are failing: see GET /admin/webhooks", "error", failure) })
	}
	if failure != nil && delivered == 0 {
		pause(ctx, firstRetry) // however much is due, a dead receiver costs one pass a second
	}
	return len(deliveries) == deliveriesAPass || carried >= webhooksAPass, err
}

// claim also returns the database's time, by which deliveries fall due.
func (c *courier) claim(ctx context.Context, claim string) (deliveries []model.Delivery, moment time.Time, err error) {
	if moment, err = c.db.Now(ctx); err != nil {
		return nil, moment, err
	}
	due, err := c.db.DueDeliveries(ctx, moment, deliveriesAPass)
	if len(due) == 0 {
		return nil, moment, err
	}
	var ids []int64
	for i, webhooks := 0, 0; i < len(due) && webhooks < webhooksAPass; i++ {
		ids, webhooks = append(ids, due[i].ID), webhooks+due[i].Events
	}
	err = c.transact(ctx, func(tx *repository.Tx) (err error) {
		deliveries, err = tx.ClaimDeliveries(ids, claim, moment, moment.Add(claimTime))
		return err
	})
	return deliveries, moment, err
}

func (c *courier) send(ctx context.Context, deliveries []model.Delivery, trips []trip) error {
	parties, err := c.partiesOf(ctx, deliveries)
	var senders errgroup.Group
	senders.SetLimit(webhooksAtOnce)
	stop := time.Now().Add(sendingTime)
	for i, delivery := range deliveries {
		t := &trips[i]
		for _, w := range delivery.Webhooks {
			switch party := parties[w.OrderID()]; {
			case party.IsTest:
			case err != nil || ctx.Err() != nil || time.Now().After(stop) || t.hopeless():
				t.skip(w)
			default:
				senders.Go(func() error {
					if err := c.post(ctx, w, party); err != nil && ctx.Err() != nil {
						t.skip(w)
					} else {
						t.note(w, err)
					}
					return nil
				})
			}
		}
	}
	return errors.Join(err, senders.Wait())
}

func (c *courier) post(ctx context.Context, w model.Webhook, party repository.Party) error {
	ctx, cancel := context.WithTimeoutCause(ctx, answerTime, errNoAnswer)
	defer cancel()
	body, err := c.compose(ctx, w, party)
	if err != nil {
		return err
	}
	return c.webhooks.post(ctx, w.ID, body)
}

var errNoAnswer = fmt.Errorf("the receiver did not answer within %v", answerTime)

// trip is what became of one delivery's webhooks in one pass.
type trip struct {
	mu              sync.Mutex
	delivered       int
	skipped, failed []model.Webhook
	failure         error
}

func (t *trip) skip(w model.Webhook) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.skipped = append(t.skipped, w)
}

func (t *trip) note(w model.Webhook, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if err == nil {
		t.delivered++
	} else {
		t.failed, t.failure = append(t.failed, w), err
	}
}

// hopeless spares a receiver that is down the rest of a large delivery.
func (t *trip) hopeless() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.failed) >= t.delivered+webhooksAtOnce
}

// end leaves in the delivery what is still to send. Failed webhooks go last, so that one which the
// receiver never takes holds up no other.
func (t *trip) end(d *model.Delivery, moment time.Time) {
	d.Webhooks, d.DueTime = nil, moment
	if len(t.skipped)+len(t.failed) > 0 {
		d.Carry(append(t.skipped, t.failed...))
	}
	if t.delivered > 0 {
		d.Attempts = 0
	}
	if t.failure != nil {
		wait := min(firstRetry<<min(d.Attempts, 20), longestRetry)
		d.DueTime = moment.Add(wait - mathrand.N(wait/4)).Truncate(time.Millisecond)
		d.Attempts++
		d.LastError = fmt.Sprintf("%.255s", t.failure)
	}
}
