package repository

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
)

// Refund reads one refund.
func (d *Database) Refund(ctx context.Context, id int64) (model.Refund, error) {
	return one[model.Refund](d.read(ctx).Table("tb_refund").Where("id = ?", id), model.ErrRefundNotFound)
}

// Refunds lists those that are due, or those that are settled, of a shop or with shopID 0 of all.
func (d *Database) Refunds(ctx context.Context, shopID int64, settled bool, paging model.Paging) (model.Page[model.Refund], error) {
	query := whereSet(d.read(ctx).Table("tb_refund r"), "r.shop_id", shopID)
	if settled {
		query = query.Where("r.settle_time IS NOT NULL")
	} else {
		query = query.Where("r.settle_time IS NULL")
	}
	return pageByTime[model.Refund](query, "r", paging)
}

// SettleRefund marks a refund as paid out, and reports whether it was still due.
func (tx *Tx) SettleRefund(id int64, now time.Time) (bool, error) {
	result := tx.db.Exec("UPDATE tb_refund SET settle_time = ? WHERE id = ? AND settle_time IS NULL", now, id)
	return result.RowsAffected > 0, result.Error
}

func (tx *Tx) settleOrderRefunds(orderIDs []int64, now time.Time) error {
	if len(orderIDs) == 0 {
		return nil
	}
	return tx.db.Exec("UPDATE tb_refund SET settle_time = ? WHERE order_id IN ? AND reason = ?", now, orderIDs, model.ReasonOrderRefund).Error
}
