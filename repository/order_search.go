package repository

import (
	"cmp"
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

const fewVouchers = 200

// countColumns count a voucher's orders in each status, and at 0 in any.
var countColumns = [...]string{"order_count", "unpaid_count", "paid_count", "redeemed_count", "cancelled_count", "refunding_count", "refunded_count"}

// SearchOrders reads a page of the orders that match a filter.
func (d *Database) SearchOrders(ctx context.Context, f model.OrderFilter, paging model.Paging) (model.Page[model.OrderDetail], error) {
	return d.searchOrders(ctx, f, paging)
}

// searchOrders takes vouchers one by one where no index holds the orders by time: those of a shop,
// and those in a status that few vouchers have.
func (d *Database) searchOrders(ctx context.Context, f model.OrderFilter, paging model.Paging, more ...func(*gorm.DB) *gorm.DB) (model.Page[model.OrderDetail], error) {
	search := func(paging model.Paging) (model.Page[model.OrderDetail], error) {
		return pageByTime[model.OrderDetail](d.matchingOrders(ctx, f).Scopes(more...), "o", paging)
	}
	if f.ShopID == 0 && f.Status == 0 || f.VoucherID != 0 || namesShopper(f) {
		return search(paging)
	}
	var voucherIDs []int64
	holders := d.read(ctx).Table("tb_voucher").Where(countColumns[f.Status] + " > 0").Order("id DESC")
	if f.ShopID == 0 {
		holders = holders.Limit(fewVouchers + 1)
	}
	err := whereSet(holders, "shop_id", f.ShopID).Pluck("id", &voucherIDs).Error
	if f.ShopID == 0 && len(voucherIDs) > fewVouchers {
		return search(paging)
	}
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
