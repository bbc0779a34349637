package service

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
)

// order shares its query with those who read other orders: after a rush, a crowd reads, pays and cancels.
func (s *Service) order(ctx context.Context, id int64) (model.OrderDetail, error) {
	order, err := s.orders.Do(ctx, time.Now(), struct{}{}, id)
	if err == nil && order.ID == 0 {
		err = model.ErrOrderNotFound
	}
	return order, err
}

func (s *Service) lookUpOrders(ctx context.Context, _ struct{}, ids []int64) ([]model.OrderDetail, error) {
	found, err := s.db.Orders(ctx, ids)
	byID := make(map[int64]model.OrderDetail, len(found))
	for _, order := range found {
		byID[order.ID] = order
	}
	orders := make([]model.OrderDetail, len(ids))
	for i, id := range ids {
		orders[i] = byID[id]
	}
	return orders, err
}

// OwnOrder reads a shopper's order. Another's looks like one that does not exist.
func (s *Service) OwnOrder(ctx context.Context, userID, id int64) (model.OrderDetail, error) {
	order, err := s.order(ctx, id)
	if err == nil && order.UserID != userID {
		return model.OrderDetail{}, model.ErrOrderNotFound
	}
	return order, err
}

// OwnOrders lists a shopper's orders, of one voucher or with voucherID 0 of all.
func (s *Service) OwnOrders(ctx context.Context, userID, voucherID int64, paging model.Paging) (model.Page[model.OrderDetail], error) {
	return s.db.SearchOrders(ctx, model.OrderFilter{UserID: userID, VoucherID: voucherID}, paging)
}

// CancelOwnOrder gives back the unit of a shopper's unpaid order.
func (s *Service) CancelOwnOrder(ctx context.Context, userID, id int64) (model.OrderDetail, error) {
	order, err := s.OwnOrder(ctx, userID, id)
	if err != nil {
		return order, err
	}
	return s.change(ctx, order, func(l *model.Ledger, o *model.Order) error { return l.Cancel(o, model.ByShopper) })
}

// Order reads an order that the key's shop sold or redeemed. Any other looks like one that does not exist.
func (s *Service) Order(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	order, err := s.order(ctx, id)
	if err == nil && !by.WorksIn(order.ShopID) && !by.WorksIn(order.RedeemShopID) {
		return model.OrderDetail{}, model.ErrOrderNotFound
	}
	return order.SeenBy(by), err
}

// SearchOrders lists the orders that match a filter, within the key's shop.
func (s *Service) SearchOrders(ctx context.Context, by model.Key, filter model.OrderFilter, paging model.Paging) (page model.Page[model.OrderDetail], err error) {
	if filter.ShopID, err = by.Scope(filter.ShopID); err != nil {
		return page, err
	}
	return s.db.SearchOrders(ctx, filter, paging)
}

// CancelOrder gives back the unit of an unpaid order, on staff's word.
func (s *Service) CancelOrder(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsIssuer(ctx, by, id, func(l *model.Ledger, o *model.Order, by model.Key) error { return l.Cancel(o, by.Actor()) })
}

type staffRule func(*model.Ledger, *model.Order, model.Key) error

// changeAsTill is for the shop that sold the order and the one that redeemed it.
func (s *Service) changeAsTill(ctx context.Context, by model.Key, id int64, rule staffRule) (model.OrderDetail, error) {
	order, err := s.Order(ctx, by, id)
	if err != nil {
		return order, err
	}
	order, err = s.change(ctx, order, func(l *model.Ledger, o *model.Order) error { return rule(l, o, by) })
	return order.SeenBy(by), err
}

// changeAsIssuer is for the shop that sold the order, whose money it is.
func (s *Service) changeAsIssuer(ctx context.Context, by model.Key, id int64, rule staffRule) (model.OrderDetail, error) {
	return s.changeAsTill(ctx, by, id, func(l *model.Ledger, o *model.Order, by model.Key) error {
		if !by.WorksIn(l.Voucher.ShopID) {
			return model.ErrForbidden
		}
		return rule(l, o, by)
	})
}
