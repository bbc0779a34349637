package service

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// ordersAtOnce bounds bulk work, so that purchases get the voucher's lock in between.
const ordersAtOnce = 500

// control changes a voucher under the lock that purchases take, so it holds everywhere once it returns.
func (s *Service) control(ctx context.Context, by model.Key, id int64, change func(*repository.Tx, *model.Ledger) error) error {
	return s.withVoucher(ctx, id, func(tx *repository.Tx, ledger *model.Ledger) error {
		if !by.WorksIn(ledger.Voucher.ShopID) {
			return model.ErrForbidden
		}
		return change(tx, ledger)
	})
}

// EditVoucher applies edit to the voucher's terms as they are stored.
func (s *Service) EditVoucher(ctx context.Context, by model.Key, id int64, edit func(*model.Draft) error) error {
	return s.control(ctx, by, id, func(tx *repository.Tx, ledger *model.Ledger) error {
		draft := ledger.Voucher.Draft()
		if err := edit(&draft); err != nil {
			return err
		}
		if err := ledger.Edit(draft, by); err != nil {
			return err
		}
		return requireRedeemShops(tx, &ledger.Voucher)
	})
}

// Steer lists, delists, pauses, resumes or stops a voucher.
func (s *Service) Steer(ctx context.Context, by model.Key, id int64, action model.Action) error {
	return s.control(ctx, by, id, func(_ *repository.Tx, ledger *model.Ledger) error { return ledger.Steer(action, by) })
}

// Restock changes a sale's total stock.
func (s *Service) Restock(ctx context.Context, by model.Key, id, expectedTotal, total int64) error {
	return s.control(ctx, by, id, func(_ *repository.Tx, ledger *model.Ledger) error { return ledger.Restock(expectedTotal, total, by) })
}

// PreviewVoid says what Void would do now.
func (s *Service) PreviewVoid(ctx context.Context, by model.Key, id int64) (model.VoidReport, error) {
	v, _, err := s.Voucher(ctx, by, id)
	if err != nil {
		return model.VoidReport{}, err
	}
	return model.VoidReport{DryRun: true, Cancelled: v.Tally.UnpaidCount, Refunding: v.Tally.PaidCount, Redeemed: v.Tally.RedeemedCount}, nil
}

// Void stops a sale, cancels its unpaid orders and starts refunds of its paid ones.
// It outlasts a caller who hangs up. It commits in parts, so calling it again carries on after a crash.
func (s *Service) Void(ctx context.Context, by model.Key, id int64) (report model.VoidReport, err error) {
	ctx = context.WithoutCancel(ctx)
	paging := model.Paging{Limit: ordersAtOnce}
	for {
		var next model.Cursor
		var part model.VoidReport
		partCtx, cancel := context.WithTimeout(ctx, max(s.timeout, 10*time.Second))
		err = s.control(partCtx, by, id, func(tx *repository.Tx, ledger *model.Ledger) (err error) {
			part = report
			next, err = voidPart(tx, ledger, by, paging, &part)
			return err
		})
		cancel()
		if err != nil || next.ID == 0 {
			return part, err
		}
		report, paging.After = part, next
	}
}

func voidPart(tx *repository.Tx, ledger *model.Ledger, by model.Key, paging model.Paging, report *model.VoidReport) (next model.Cursor, err error) {
	if err := ledger.Steer(model.ActionVoid, by); err != nil {
		return next, err
	}
	tally := &ledger.Voucher.Tally
	if report.Redeemed = tally.RedeemedCount; tally.UnpaidCount+tally.PaidCount == 0 {
		return next, nil
	}
	orders, err := tx.OrdersAfter(ledger.Voucher.ID, paging)
	for i := 0; err == nil && i < len(orders.Rows); i++ {
		err = ledger.Void(&orders.Rows[i], by, report)
	}
	return orders.Next, err
}
