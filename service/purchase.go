package service

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// OrderPrefix names the series that order IDs come from.
const OrderPrefix = "order"

// Buy returns the ID of an order that is committed, or a refusal.
// Everyone who waits for one voucher shares one transaction.
func (s *Service) Buy(ctx context.Context, visit Visit, kind model.VoucherType, key string) (int64, error) {
	if err := model.CheckReference("Idempotency-Key", key); err != nil {
		return 0, err
	}
	outcome, err := queueUp(ctx, s, visit, s.purchases.batches, func(userID int64) model.Buyer {
		return model.Buyer{UserID: userID, Type: kind, Key: key}
	})
	if err != nil {
		return 0, err
	}
	return outcome.orderID, outcome.refusal
}

type outcome struct {
	orderID int64
	refusal error
}

type purchases struct {
	*Service
	batches *batch.Group[int64, model.Buyer, outcome]

	// selling holds, at their IDs modulo its size, vouchers whose last batch had a winner. It only
	// saves them the look without a lock: every answer comes from the database, so none is stale.
	selling [remembered]atomic.Int64
	// sightings holds, in the same way, what the last commit saw.
	sightings [remembered]atomic.Pointer[sighting]
}

const remembered = 4096

func newPurchases(s *Service) *purchases {
	p := &purchases{Service: s}
	p.batches = metrics.Batches(s.metrics, "purchases", s.limits(500, 2, 4, 12), p.serve)
	return p
}

func (p *purchases) serve(ctx context.Context, voucherID int64, buyers []model.Buyer) ([]outcome, error) {
	selling := &p.selling[voucherID%remembered]
	if selling.Load() != voucherID {
		if refusals, err := p.refuseAll(ctx, voucherID, buyers); refusals != nil || err != nil {
			return refusals, err
		}
	}
	outcomes, err := p.sell(ctx, voucherID, buyers)
	if slices.ContainsFunc(outcomes, func(o outcome) bool { return o.refusal == nil }) {
		selling.Store(voucherID)
	} else {
		selling.CompareAndSwap(voucherID, 0)
	}
	return outcomes, err
}

// sell commits the batch. After a COMMIT that went unanswered it runs again with the same IDs:
// the lock waits for that transaction to end, and Ledger.Buy then knows an order that it stored.
func (p *purchases) sell(ctx context.Context, voucherID int64, buyers []model.Buyer) ([]outcome, error) {
	outcomes := make([]outcome, len(buyers))
	attempt := func() error { return p.commit(ctx, voucherID, buyers, outcomes) }
	err := retry(ctx, attempt)
	if errors.Is(err, model.ErrOutcomeUnknown) {
		for tries := 1; retry(ctx, attempt) != nil; tries++ {
			if !backOff(ctx, tries) {
				return nil, err
			}
		}
		err = nil
	}
	if err != nil {
		return nil, err
	}
	return outcomes, nil
}

func (p *purchases) commit(ctx context.Context, voucherID int64, buyers []model.Buyer, outcomes []outcome) error {
	if err := p.assignIDs(ctx, buyers); err != nil {
		return err
	}
	var sold []*model.Buyer
	var seen sighting
	err := p.db.WithBuyers(ctx, voucherID, buyers, func(_ *repository.Tx, ledger *model.Ledger) error {
		ledger.Created = make([]model.Order, 0, len(buyers))
		for i, buyer := range buyers {
			outcomes[i].orderID, outcomes[i].refusal = ledger.Buy(buyer)
			if len(ledger.Created) > len(sold) {
				sold = append(sold, &buyers[i])
			}
		}
		seen = sighting{voucherID, ledger.Voucher.Tally.OrderCount, ledger.Now}
		return nil
	})
	if err == nil {
		p.sightings[voucherID%remembered].Store(&seen)
	} else if errors.Is(err, repository.ErrDuplicate) {
		for _, buyer := range sold {
			buyer.OrderID = 0 // one of these IDs may be taken
		}
	}
	return err
}

// assignIDs gives an ID to each buyer who has none, in one call and before any lock is held.
func (s *Service) assignIDs(ctx context.Context, buyers []model.Buyer) error {
	lacking := 0
	for _, buyer := range buyers {
		if buyer.OrderID == 0 {
			lacking++
		}
	}
	if lacking == 0 {
		return nil
	}
	ids, err := s.ids.NextN(ctx, OrderPrefix, lacking)
	if err != nil {
		return err
	}
	for i := range buyers {
		if buyers[i].OrderID == 0 {
			buyers[i].OrderID, ids = ids[0], ids[1:]
		}
	}
	return nil
}
