package repository

import (
	"context"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

func orders(db *gorm.DB) *gorm.DB {
	return db.Table("tb_voucher_order o")
}

// ofVoucher narrows a query on orders to one voucher's. Unless told the index, MariaDB reads from the
// voucher's newest order down to the cursor for every page.
func ofVoucher(query *gorm.DB, dialect *dialect, voucherID int64) *gorm.DB {
	return query.Table("tb_voucher_order o "+dialect.useIndex("order_by_voucher")).Where("o.voucher_id = ?", voucherID)
}

// joinByKey stops MySQL from hashing a small table into a join, after which it must sort every row to find a page.
const joinByKey = "/*+ NO_BNL() */ "

// orderDetails uses LEFT JOINs, which also make every planner start from the orders.
func orderDetails(db *gorm.DB) *gorm.DB {
	return orders(db).Select(joinByKey + "o.*, v.shop_id, v.title, v.actual_value, v.use_begin_time, v.use_end_time, u.external_id").
		Joins("LEFT JOIN tb_voucher v ON v.id = o.voucher_id").Joins("LEFT JOIN tb_user u ON u.id = o.user_id")
}

// Orders reads those of the orders that exist, in any order.
func (d *Database) Orders(ctx context.Context, ids []int64) ([]model.OrderDetail, error) {
	return all[model.OrderDetail](orderDetails(d.read(ctx)).Where("o.id IN " + inList(ids)))
}

// OrderWithCode reads the order that has a redeem code.
func (d *Database) OrderWithCode(ctx context.Context, code string) (model.OrderDetail, error) {
	query := orderDetails(d.read(ctx)).Where("o.id = (SELECT order_id FROM tb_redeem_code WHERE code = ?) AND o.redeem_code = ?", code, code)
	return one[model.OrderDetail](query, model.ErrCodeNotFound)
}

// Orders reads orders of the locked voucher by ID.
func (tx *Tx) Orders(ids []int64) ([]model.Order, error) {
	return all[model.Order](orders(tx.db).Where("o.id IN " + inList(ids)))
}

// OrdersAfter reads a page of all the locked voucher's orders.
func (tx *Tx) OrdersAfter(voucherID int64, paging model.Paging) (model.Page[model.Order], error) {
	return pageByTime[model.Order](ofVoucher(orders(tx.db), tx.dialect, voucherID), "o", paging)
}
