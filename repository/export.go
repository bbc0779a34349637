package repository

import (
	"context"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// notTest holds unless a load test made the voucher v or the user u. Either may be missing.
const notTest = "COALESCE(v.is_test, 0) = 0 AND COALESCE(u.is_test, 0) = 0"

// RealOrders is SearchOrders without those of load tests.
func (d *Database) RealOrders(ctx context.Context, f model.OrderFilter, paging model.Paging) (model.Page[model.OrderDetail], error) {
	return d.searchOrders(ctx, f, paging, func(query *gorm.DB) *gorm.DB { return query.Where(notTest) })
}

// RealPayments reads a page of payments, without those of load tests.
func (d *Database) RealPayments(ctx context.Context, f model.MoneyFilter, paging model.Paging) (model.Page[model.Payment], error) {
	return pageByTime[model.Payment](realMoney(d.read(ctx).Table("tb_payment m"), f), "m", paging)
}

// RealRefunds reads a page of refunds, due or settled, without those of load tests.
func (d *Database) RealRefunds(ctx context.Context, f model.MoneyFilter, paging model.Paging) (model.Page[model.Refund], error) {
	return pageByTime[model.Refund](realMoney(d.read(ctx).Table("tb_refund m"), f), "m", paging)
}

func realMoney(query *gorm.DB, f model.MoneyFilter) *gorm.DB {
	query = query.Select(joinByKey + "m.*").Joins("LEFT JOIN tb_voucher v ON v.id = m.voucher_id").
		Joins("LEFT JOIN tb_voucher_order o ON o.id = m.order_id").Joins("LEFT JOIN tb_user u ON u.id = o.user_id").Where(notTest)
	return whereWithin(whereSet(whereSet(query, "m.shop_id", f.ShopID), "m.voucher_id", f.VoucherID), "m.create_time", f.Period)
}
