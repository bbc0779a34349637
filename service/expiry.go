package service

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

const expiriesAPass = 2000

// expireOrders cancels unpaid orders whose time is up. Every instance runs it: the voucher's lock and
// the order's status make each expire once. A pass gives each voucher one part, so none waits for another.
func (s *Service) expireOrders(ctx context.Context) (more bool, err error) {
	due, err := s.db.DueExpiries(ctx, expiriesAPass)
	if err != nil {
		return false, err
	}
	parts, orders := map[int64][]model.Expiry{}, map[int64]int{}
	for _, e := range due {
		if orders[e.VoucherID] < ordersAtOnce {
			parts[e.VoucherID] = append(parts[e.VoucherID], e)
			orders[e.VoucherID] += e.Orders
		}
	}
	var vouchers errgroup.Group
	vouchers.SetLimit(2)
	for voucherID, part := range parts {
		vouchers.Go(func() error { return s.expire(ctx, voucherID, part) })
	}
	return len(due) > 0, vouchers.Wait()
}

// expire does not retry: the next pass does, after the other vouchers had their turn.
func (s *Service) expire(ctx context.Context, voucherID int64, expiries []model.Expiry) error {
	err := s.db.WithVoucher(ctx, voucherID, func(tx *repository.Tx, ledger *model.Ledger) error {
		orders, err := tx.TakeExpiries(voucherID, expiries, ledger.Now)
		for i := 0; err == nil && i < len(orders); i++ {
			err = ledger.Expire(&orders[i])
		}
		return err
	})
	if errors.Is(err, repository.ErrContended) {
		return nil
	}
	return err
}
