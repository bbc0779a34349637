package repository

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// SearchOrders reads a page of the orders that match a filter.
func (d *Database) SearchOrders(ctx context.Context, f model.OrderFilter, paging model.Paging) (model.Page[model.OrderDetail], error) {
	return d.searchOrders(ctx, f, paging)
}

// searchOrders takes a shop's vouchers one by one. No index holds a shop's orders by time, so one
// query would sort them all for every page.
func (d *Database) searchOrders(ctx context.Context, f model.OrderFilter, paging model.Paging, more ...func(*gorm.DB) *gorm.DB) (model.Page[model.OrderDetail], error) {
	search := func(paging model.Paging) (model.Page[model.OrderDetail], error) {
		return pageByTime[model.OrderDetail](d.matchingOrders(ctx, f).Scopes(more...), "o", paging)
	}
	if f.ShopID == 0 || f.VoucherID != 0 || namesShopper(f) {
		return search(paging)
	}
	var voucherIDs []int64
	err := d.read(ctx).Table("tb_voucher").Where("shop_id = ? AND order_count > 0", f.ShopID).Order("id DESC").Pluck("id", &voucherIDs).Error
	var rows []model.OrderDetail
	for i := 0; err == nil && i < len(voucherIDs); i++ {
		var found model.Page[model.OrderDetail]
		f.ShopID, f.VoucherID = 0, voucherIDs[i]
		found, err = search(model.Paging{After: paging.After, Limit: paging.Limit + 1})
		rows = append(rows, found.Rows...)
		slices.SortFunc(rows, func(a, b model.OrderDetail) int {
			return cmp.Or(b.CreateTime.Compare(a.CreateTime), cmp.Compare(b.ID, a.ID))
		})
		if len(rows) > paging.Limit {
			rows, f.From = rows[:paging.Limit+1], rows[paging.Limit].CreateTime // nothing older can be on the page
		}
	}
	return cutPage(rows, paging.Limit), err
}

func namesShopper(f model.OrderFilter) bool {
	return f.UserID != 0 || f.Phone != "" || f.ExternalID != ""
}

func (d *Database) matchingOrders(ctx context.Context, f model.OrderFilter) *gorm.DB {
	voucherID := "o.voucher_id"
	if namesShopper(f) {
		voucherID += " + 0" // keeps the planner off the index by voucher, which would save it a sort of a few rows
	}
	query := orderDetails(d.read(ctx))
	if f.VoucherID != 0 && !namesShopper(f) {
		query = ofVoucher(query, &d.dialect, f.VoucherID)
	} else {
		query = whereSet(query, voucherID, f.VoucherID)
	}
	query = whereSet(query, "o.user_id", f.UserID)
	query = whereSet(query, "o.status", f.Status)
	query = whereWithin(query, "o.create_time", f.Period)
	if f.ShopID != 0 {
		query = query.Where(voucherID+" IN (SELECT id FROM tb_voucher WHERE shop_id = ?)", f.ShopID)
	}
	if f.Phone != "" {
		query = query.Where("o.user_id = (SELECT id FROM tb_user WHERE phone = ?)", f.Phone)
	}
	if f.ExternalID != "" {
		query = query.Where("o.user_id = (SELECT id FROM tb_user WHERE external_id = ? AND is_test = 0)", f.ExternalID)
	}
	return query
}
