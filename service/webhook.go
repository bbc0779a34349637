package service

import (
	"context"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

var errNoWebhookURL = model.NotConfigured(model.KindRefused, "SECKILL_WEBHOOK_URL")

// FailedWebhooks lists the deliveries that the receiver did not take.
func (s *Service) FailedWebhooks(ctx context.Context, paging model.Paging) (model.Page[model.Delivery], error) {
	return s.db.FailedDeliveries(ctx, paging)
}

// ReplayWebhooks has a delivery sent now, rather than when its wait is over.
func (s *Service) ReplayWebhooks(ctx context.Context, id int64) error {
	if s.webhooks == nil {
		return errNoWebhookURL
	}
	moment, err := s.db.Now(ctx)
	if err != nil {
		return err
	}
	return s.transact(ctx, func(tx *repository.Tx) error { return tx.ReplayDelivery(id, moment) })
}
