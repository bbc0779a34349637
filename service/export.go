package service

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
)

const (
	// exportReads leaves the other connections to sales, however many exports run.
	exportReads    = 2
	exportReadTime = 30 * time.Second
)

// ExportOrders hands each page of the matching orders to take, newest first, within the key's shop.
// One shop's come voucher by voucher.
func (s *Service) ExportOrders(ctx context.Context, by model.Key, f model.OrderFilter, take func([]model.OrderDetail) error) (err error) {
	if f.ShopID, err = by.Scope(f.ShopID); err != nil {
		return err
	}
	if f.ShopID == 0 || f.VoucherID != 0 {
		return eachPage(ctx, s, s.db.RealOrders, f, take)
	}
	// No index has a shop's orders by time, so keeping them in that order would cost every page a query for each voucher.
	return eachPage(ctx, s, s.db.Vouchers, f.ShopID, func(vouchers []model.Voucher) error {
		err := take(nil)
		for i := 0; err == nil && i < len(vouchers); i++ {
			f.ShopID, f.VoucherID = 0, vouchers[i].ID
			err = eachPage(ctx, s, s.db.RealOrders, f, take)
		}
		return err
	})
}

// ExportPayments is ExportOrders for money received.
func (s *Service) ExportPayments(ctx context.Context, by model.Key, f model.MoneyFilter, take func([]model.Payment) error) (err error) {
	if f.ShopID, err = by.Scope(f.ShopID); err != nil {
		return err
	}
	return eachPage(ctx, s, s.db.RealPayments, f, take)
}

// ExportRefunds is ExportOrders for money owed.
func (s *Service) ExportRefunds(ctx context.Context, by model.Key, f model.MoneyFilter, take func([]model.Refund) error) (err error) {
	if f.ShopID, err = by.Scope(f.ShopID); err != nil {
		return err
	}
	return eachPage(ctx, s, s.db.RealRefunds, f, take)
}

// eachPage calls take at least once. Each page is a query of its own, so take may be slow: it holds no connection.
func eachPage[Filter, Row any](
	ctx context.Context, s *Service, read func(context.Context, Filter, model.Paging) (model.Page[Row], error), filter Filter, take func([]Row) error,
) error {
	readAfter := func(cursor model.Cursor) (page model.Page[Row], err error) {
		ctx, cancel := context.WithTimeout(ctx, exportReadTime)
		defer cancel()
		if err := s.exports.Acquire(ctx, 1); err != nil {
			return page, err
		}
		defer s.exports.Release(1)
		return read(ctx, filter, model.Paging{After: cursor, Limit: model.MaxPageSize})
	}
	for cursor := (model.Cursor{}); ; {
		page, err := readAfter(cursor)
		if err != nil {
			return err
		}
		if err := take(page.Rows); err != nil || page.Next.ID == 0 {
			return err
		}
		cursor = page.Next
	}
}
