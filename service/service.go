// Package service holds the use cases, with their retries, and the background loops.
package service

import (
	"context"
	"io"
	"log/slog"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// StaffTimeout is how long the work for a request of staff may take, at least.
const StaffTimeout = 10 * time.Second

// Options are what a Service is made of.
type Options struct {
	DB      *repository.Database
	Redis   *repository.Redis
	IDs     *idworker.Worker
	Log     *slog.Logger
	Metrics *metrics.Metrics // may be nil

	// Timeout runs from a purchase's arrival to its answer.
	Timeout time.Duration
	// AdminKey is an owner key that is not stored. It may be empty.
	AdminKey string

	// Login codes go to SMS or, if that is nil, to Console. With neither, phone login is off.
	SMS     *Receiver
	Console io.Writer
	// Webhooks is where events go. If it is nil, none is recorded.
	Webhooks *Receiver
}

// Service is every use case. Its methods are safe for concurrent use.
type Service struct {
	db      *repository.Database
	redis   *repository.Redis
	ids     *idworker.Worker
	log     *slog.Logger
	metrics *metrics.Metrics

	timeout      time.Duration
	adminKeyHash string
	sms          *Receiver
	console      io.Writer
	webhooks     *Receiver

	logins        *batch.Group[struct{}, string, int64]
	purchases     *purchases
	entries       entries
	orders        *batch.Group[struct{}, int64, model.OrderDetail]
	changes       *batch.Group[int64, orderChange, changeResult]
	keys          *batch.Group[struct{}, string, model.Key]
	knownVouchers *known
	knownSellers  *known
	pace          *pacer
	exports       *semaphore.Weighted
}

// New returns a Service. Run starts its background work.
func New(o Options) *Service {
	s := &Service{
		db: o.DB, redis: o.Redis, ids: o.IDs, log: o.Log, metrics: o.Metrics,
		timeout:      o.Timeout * 14 / 15, // the rest is for sending the answer
		adminKeyHash: hashAdminKey(o.AdminKey), sms: o.SMS, console: o.Console, pace: newPacer(),
		webhooks: o.Webhooks, exports: semaphore.NewWeighted(exportReads),
	}
	if s.webhooks != nil {
		s.db.RecordWebhooks()
		s.metrics.WatchLag("webhooks", s.db.WebhookLag)
	}
	s.logins = metrics.Batches(s.metrics, "logins", s.limits(1000, 2, 2, 8), s.lookUpLogins)
	s.keys = metrics.Batches(s.metrics, "keys", gateLimits(max(s.timeout, StaffTimeout)), s.lookUpKeys)
	s.knownVouchers, s.knownSellers = s.newKnown("vouchers", s.db.ExistingVouchers), s.newKnown("shops", s.db.ShopsWithVouchers)
	s.purchases = newPurchases(s)
	s.entries = newEntries(s)
	s.orders = metrics.Batches(s.metrics, "orders", s.limits(500, 2, 2, 2), s.lookUpOrders)
	s.changes = metrics.Batches(s.metrics, "changes", s.limits(250, 1, 2, 6), s.changeOrders)
	s.metrics.WatchLag("expiry", s.db.ExpiryLag)
	return s
}

// Timeout is how long the work for a shopper's request may take.
func (s *Service) Timeout() time.Duration { return s.timeout }

// ForCrowd marks work that anyone can ask for. Its reads share a few connections, and leave the rest to sales and staff.
func ForCrowd(ctx context.Context) context.Context { return repository.ForCrowd(ctx) }

func (s *Service) limits(size, perKey, brisk, running int) batch.Limits {
	return batch.Limits{Size: size, Queue: 8192, PerKey: perKey, Brisk: brisk, Running: running, Timeout: s.timeout}
}

// Run does the background work until ctx ends.
func (s *Service) Run(ctx context.Context) {
	var loops sync.WaitGroup
	loops.Go(func() { s.repeat(ctx, "expire orders", s.expireOrders) })
	loops.Go(func() { s.deliverWebhooks(ctx) })
	loops.Go(func() { s.repeat(ctx, "serve lines", s.serveLines) })
	loops.Go(func() { s.repeat(ctx, "make draws", s.makeDraws(ctx)) })
	loops.Wait()
}

// now stamps what no rule depends on. Rules use the database's clock.
func now() time.Time {
	return time.Now().UTC().Truncate(time.Millisecond)
}
