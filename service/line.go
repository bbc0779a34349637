package service

import (
	"context"
	"errors"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// serveLines hands free units to those who wait. Every instance runs it: the line's head commits with
// the orders, so each entry is served once. A pass gives each voucher one part, so none waits for another.
func (s *Service) serveLines(ctx context.Context) (more bool, err error) {
	backlogs, err := s.db.Backlogs(ctx)
	if err != nil {
		return false, err
	}
	var vouchers errgroup.Group
	var busy atomic.Bool
	vouchers.SetLimit(2)
	for _, backlog := range backlogs {
		vouchers.Go(func() error {
			moved, err := s.handOut(ctx, backlog)
			if errors.Is(err, repository.ErrContended) {
				moved, err = true, nil // worth another pass at once
			}
			busy.CompareAndSwap(false, moved)
			return err
		})
	}
	err = vouchers.Wait()
	return busy.Load(), err
}

// handOut reports whether the line moved. It does not retry: the next pass does, with fresh IDs.
func (s *Service) handOut(ctx context.Context, b model.Backlog) (moved bool, err error) {
	units := min(b.Stock, b.Waiting, ordersAtOnce)
	orderIDs, err := s.ids.NextN(ctx, OrderPrefix, int(units))
	if err != nil {
		return false, err
	}
	err = s.db.WithLine(ctx, b.VoucherID, func(tx *repository.Tx, ledger *model.Ledger) error {
		head := ledger.Line.Head
		next, err := tx.Front(ledger, units+min(ledger.Line.Gaps, ordersAtOnce))
		if err == nil {
			err = ledger.HandOut(next, orderIDs)
		}
		moved = ledger.Line.Head > head
		return err
	})
	return moved, err
}
