package service

import (
	"context"
	"encoding/json"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// message is the body of a webhook, in the shape that Standard Webhooks recommends.
type message[Data any] struct {
	Type      model.Topic `json:"type"`
	Timestamp time.Time   `json:"timestamp"`
	Data      Data        `json:"data"`
}

type orderData struct {
	*model.Order
	ShopID     int64  `json:"shopId,omitzero"`
	Title      string `json:"title"`
	ExternalID string `json:"externalId,omitzero"`
	Expired    bool   `json:"expired,omitzero"`
	Phone      string `json:"phone,omitzero"`
}

type refundData struct {
	model.Refund
	UserID     int64  `json:"userId,omitzero"`
	ExternalID string `json:"externalId,omitzero"`
}

// partiesOf reads what a message says beyond its webhook, which thus costs nothing under a voucher's lock.
func (s *Service) partiesOf(ctx context.Context, deliveries []model.Delivery) (map[int64]repository.Party, error) {
	var orderIDs []int64
	for _, d := range deliveries {
		for _, w := range d.Webhooks {
			orderIDs = append(orderIDs, w.OrderID())
		}
	}
	return s.db.Parties(ctx, orderIDs)
}

func (s *Service) compose(ctx context.Context, w model.Webhook, party repository.Party) (body []byte, err error) {
	if w.Order == nil {
		data := refundData{Refund: *w.Refund, UserID: party.UserID, ExternalID: party.ExternalID}
		if data.ID, err = s.db.RefundID(ctx, w.Refund); err != nil {
			return nil, err
		}
		return json.Marshal(message[refundData]{w.Topic, w.Time, data})
	}
	data := orderData{Order: w.Order, ShopID: party.ShopID, Title: party.Title, ExternalID: party.ExternalID, Expired: w.Expired}
	if w.Topic == model.TopicHandedOut {
		data.Phone = party.Phone // the only way to reach a shopper who has no account on the site
	}
	return json.Marshal(message[orderData]{w.Topic, w.Time, data})
}
