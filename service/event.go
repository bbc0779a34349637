package service

import (
	"context"

	"github.com/seckill/seckill/model"
)

// OrderHistory is an order's life, oldest first. It starts from the order's own row, which spares a purchase a second one.
func (s *Service) OrderHistory(ctx context.Context, by model.Key, id int64) ([]model.Event, error) {
	order, err := s.Order(ctx, by, id)
	if err != nil {
		return nil, err
	}
	if !by.WorksIn(order.ShopID) {
		return nil, model.ErrForbidden
	}
	later, err := s.db.OrderEvents(ctx, id)
	created := model.Event{
		Action: model.ActionCreate, Actor: model.ByShopper,
		ShopID: order.ShopID, VoucherID: order.VoucherID, OrderID: id, CreateTime: order.CreateTime,
	}
	if len(later) > 0 && later[0].Action == model.ActionHandOut {
		created.Actor = later[0].Actor
	}
	return append([]model.Event{created}, later...), err
}

// Audit lists who on the staff did what. A zero ID means any.
func (s *Service) Audit(ctx context.Context, by model.Key, shopID, voucherID int64, paging model.Paging) (model.Page[model.Event], error) {
	shopID, err := by.Scope(shopID)
	if err != nil {
		return model.Page[model.Event]{}, err
	}
	return s.db.StaffEvents(ctx, shopID, voucherID, paging)
}
