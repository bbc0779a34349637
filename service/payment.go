package service

import (
	"context"
	"errors"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// ReceivePayment records the money of a notice whose signature was checked. None is ever dropped.
func (s *Service) ReceivePayment(ctx context.Context, notice model.Notice) (model.PaymentOutcome, error) {
	if err := notice.Validate(); err != nil {
		return "", err
	}
	outcome, err := s.receivePayment(ctx, notice)
	if errors.Is(err, model.ErrTransactionConflict) {
		// Only a person can tell a sender's mistake from new money.
		s.log.Error("a payment notice contradicts an earlier one", "transactionId", notice.TransactionID, "orderId", notice.OrderID, "amount", notice.Amount)
	}
	return outcome, err
}

func (s *Service) receivePayment(ctx context.Context, notice model.Notice) (model.PaymentOutcome, error) {
	order, err := s.order(ctx, notice.OrderID)
	if errors.Is(err, model.ErrOrderNotFound) {
		return s.receiveStrayPayment(ctx, notice)
	} else if err != nil {
		return "", err
	}
	result, err := s.submit(ctx, order.VoucherID, orderChange{orderID: order.ID, notice: &notice})
	return result.outcome, err
}

// receiveStrayPayment has no voucher to lock. The unique key on transactions settles a race.
func (s *Service) receiveStrayPayment(ctx context.Context, notice model.Notice) (outcome model.PaymentOutcome, err error) {
	err = s.transact(ctx, func(tx *repository.Tx) error {
		payments, err := tx.Payments([]string{notice.TransactionID})
		if err != nil {
			return err
		}
		ledger := &model.Ledger{Now: now()}
		if outcome, err = ledger.Receive(notice, nil, payments); err != nil {
			return err
		}
		return tx.SaveRecords(ledger)
	})
	return outcome, err
}

// MarkPaid records money taken at a till. The same till may repeat it; another is refused.
func (s *Service) MarkPaid(ctx context.Context, by model.Key, id int64, payType model.PayType) (model.OrderDetail, error) {
	if err := payType.Validate(); err != nil {
		return model.OrderDetail{}, err
	}
	order, refusal := s.changeAsIssuer(ctx, by, id, func(l *model.Ledger, o *model.Order, by model.Key) error { return l.MarkPaid(o, payType, by) })
	if !errors.Is(refusal, model.ErrWrongState) {
		return order, refusal
	}
	history, err := s.db.OrderEvents(ctx, id)
	if err != nil || order.PaidAtTillOf(by, payType, history) {
		return order, err
	}
	return order, refusal
}

// UndoPayment takes back MarkPaid.
func (s *Service) UndoPayment(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsIssuer(ctx, by, id, (*model.Ledger).UndoPayment)
}
