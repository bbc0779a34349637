package service

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// orderChange is one caller's wish for one order. Like purchases, those for one voucher share a transaction.
type orderChange struct {
	orderID int64
	// Either a rule to apply, or a payment notice.
	rule   func(*model.Ledger, *model.Order) error
	notice *model.Notice
}

type changeResult struct {
	order   model.Order
	outcome model.PaymentOutcome
	refusal error
}

func (s *Service) submit(ctx context.Context, voucherID int64, change orderChange) (changeResult, error) {
	result, err := s.changes.Do(ctx, time.Now(), voucherID, change)
	switch {
	case err == nil:
		return result, result.refusal
	case ctx.Err() != nil:
		return result, model.ErrOutcomeUnknown.Because(err) // the batch may go on without us
	default:
		return result, err
	}
}

// change applies a rule to an order under its voucher's lock, and returns the order as it was left.
func (s *Service) change(ctx context.Context, order model.OrderDetail, rule func(*model.Ledger, *model.Order) error) (model.OrderDetail, error) {
	result, err := s.submit(ctx, order.VoucherID, orderChange{orderID: order.ID, rule: rule})
	order.Order = result.order
	return order, err
}

func (s *Service) changeOrders(ctx context.Context, voucherID int64, changes []orderChange) ([]changeResult, error) {
	var orderIDs []int64
	var transactionIDs []string
	for _, c := range changes {
		orderIDs = append(orderIDs, c.orderID)
		if c.notice != nil {
			transactionIDs = append(transactionIDs, c.notice.TransactionID)
		}
	}
	results := make([]changeResult, len(changes))
	err := s.withVoucher(ctx, voucherID, func(tx *repository.Tx, ledger *model.Ledger) error {
		orders, err := tx.Orders(orderIDs)
		if err != nil {
			return err
		}
		payments, err := tx.Payments(transactionIDs)
		if err != nil {
			return err
		}
		byID := make(map[int64]*model.Order, len(orders))
		for i := range orders {
			byID[orders[i].ID] = &orders[i]
		}
		for i, c := range changes {
			results[i] = c.apply(ledger, byID[c.orderID], payments)
		}
		return nil
	})
	return results, err
}

func (c orderChange) apply(ledger *model.Ledger, order *model.Order, payments map[string]model.Payment) (result changeResult) {
	switch {
	case c.notice != nil:
		result.outcome, result.refusal = ledger.Receive(*c.notice, order, payments)
	case order == nil:
		result.refusal = model.ErrOrderNotFound
	default:
		result.refusal = c.rule(ledger, order)
		result.order = *order
	}
	return result
}
