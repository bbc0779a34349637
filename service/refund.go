package service

import (
	"context"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// Refund starts the refund of a paid order.
func (s *Service) Refund(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsIssuer(ctx, by, id, (*model.Ledger).Refund)
}

// CompleteRefund records that a refunding order's money went back.
func (s *Service) CompleteRefund(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsIssuer(ctx, by, id, (*model.Ledger).CompleteRefund)
}

// Refunds lists the money that is owed, or that was paid back.
func (s *Service) Refunds(ctx context.Context, by model.Key, shopID int64, settled bool, paging model.Paging) (model.Page[model.Refund], error) {
	shopID, err := by.Scope(shopID)
	if err != nil {
		return model.Page[model.Refund]{}, err
	}
	return s.db.Refunds(ctx, shopID, settled, paging)
}

// SettleRefund records that a refund was paid out. A repeat changes nothing.
func (s *Service) SettleRefund(ctx context.Context, by model.Key, id int64) error {
	refund, err := s.db.Refund(ctx, id)
	switch {
	case err != nil:
		return err
	case !by.WorksIn(refund.ShopID):
		return model.ErrRefundNotFound
	case refund.Reason == model.ReasonOrderRefund:
		_, err := s.CompleteRefund(ctx, by, refund.OrderID)
		return err
	}
	return s.transact(ctx, func(tx *repository.Tx) error {
		event := model.Event{
			Action: model.ActionSettleRefund, Actor: by.Actor(), Detail: string(refund.Reason),
			ShopID: refund.ShopID, VoucherID: refund.VoucherID, OrderID: refund.OrderID, CreateTime: now(),
		}
		if wasDue, err := tx.SettleRefund(id, event.CreateTime); err != nil || !wasDue {
			return err
		}
		if err := tx.Announce(refund.Settlement(event.CreateTime)); err != nil {
			return err
		}
		return tx.Record(event)
	})
}
