package service

import (
	"context"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// entries batches what shoppers ask of a voucher's line. Like purchases, those who wait for one voucher
// share a transaction.
type entries struct {
	entering, leaving, looking *entryBatches
}

type entryBatches = batch.Group[int64, int64, entryOutcome]

type entryOutcome struct {
	standing model.Standing
	refusal  error
}

func newEntries(s *Service) entries {
	return entries{
		entering: metrics.Batches(s.metrics, "entries", s.limits(500, 2, 4, 6), s.enterAll),
		leaving:  metrics.Batches(s.metrics, "withdrawals", s.limits(250, 1, 1, 2), s.leaveAll),
		looking:  metrics.Batches(s.metrics, "places", s.limits(500, 1, 2, 4), s.lookAll),
	}
}

// Enter returns a shopper's committed entry in a draw or a waiting list, or a refusal.
func (s *Service) Enter(ctx context.Context, visit Visit) (model.Standing, error) {
	return s.askLine(ctx, visit, s.entries.entering)
}

// Leave withdraws a shopper's entry.
func (s *Service) Leave(ctx context.Context, visit Visit) error {
	_, err := s.askLine(ctx, visit, s.entries.leaving)
	return err
}

// Standing reads a shopper's entry. It takes no lock.
func (s *Service) Standing(ctx context.Context, visit Visit) (model.Standing, error) {
	return s.askLine(ctx, visit, s.entries.looking)
}

func (s *Service) askLine(ctx context.Context, visit Visit, queue *entryBatches) (model.Standing, error) {
	o, err := queueUp(ctx, s, visit, queue, func(userID int64) int64 { return userID })
	if err != nil {
		return model.Standing{}, err
	}
	return o.standing, o.refusal
}

func (s *Service) enterAll(ctx context.Context, voucherID int64, userIDs []int64) (outcomes []entryOutcome, err error) {
	err = s.withLine(ctx, voucherID, func(tx *repository.Tx, ledger *model.Ledger) error {
		if err := tx.LoadEntrants(ledger, userIDs); err != nil {
			return err
		}
		outcomes = decideEach(userIDs, ledger.Enter)
		return nil
	})
	return outcomes, err
}

func (s *Service) leaveAll(ctx context.Context, voucherID int64, userIDs []int64) (outcomes []entryOutcome, err error) {
	err = s.withLine(ctx, voucherID, func(tx *repository.Tx, ledger *model.Ledger) error {
		if err := tx.LoadLeavers(ledger, userIDs); err != nil {
			return err
		}
		outcomes = decideEach(userIDs, func(userID int64) (model.Standing, error) { return model.Standing{}, ledger.Leave(userID) })
		return nil
	})
	return outcomes, err
}

func (s *Service) lookAll(ctx context.Context, voucherID int64, userIDs []int64) ([]entryOutcome, error) {
	ledger, err := s.db.PeekLine(ctx, voucherID)
	if err != nil {
		return nil, err
	}
	if err := s.db.LoadPlaces(ctx, ledger, userIDs); err != nil {
		return nil, err
	}
	return decideEach(userIDs, ledger.Standing), nil
}

func decideEach(userIDs []int64, rule func(userID int64) (model.Standing, error)) []entryOutcome {
	outcomes := make([]entryOutcome, len(userIDs))
	for i, userID := range userIDs {
		outcomes[i].standing, outcomes[i].refusal = rule(userID)
	}
	return outcomes
}

func (s *Service) withLine(ctx context.Context, id int64, change func(*repository.Tx, *model.Ledger) error) error {
	return retry(ctx, func() error { return s.db.WithLine(ctx, id, change) })
}
