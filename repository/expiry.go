package repository

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
)

// DueExpiries are the oldest reminders whose time has come.
func (d *Database) DueExpiries(ctx context.Context, limit int) ([]model.Expiry, error) {
	now, err := d.Now(ctx)
	if err != nil {
		return nil, err
	}
	return all[model.Expiry](d.read(ctx).Table("tb_order_expiry").Where("due_time <= ?", now).Order("due_time").Limit(limit))
}

// ExpiryLag is how long the oldest reminder is overdue.
func (d *Database) ExpiryLag(ctx context.Context) (time.Duration, error) {
	return d.overdue(ctx, "tb_order_expiry", "due_time")
}

// TakeExpiries removes reminders of the locked voucher, and reads the unpaid orders that they point to.
func (tx *Tx) TakeExpiries(voucherID int64, expiries []model.Expiry, now time.Time) ([]model.Order, error) {
	ids, orderTimes := make([]int64, len(expiries)), make([]time.Time, len(expiries))
	for i, e := range expiries {
		ids[i], orderTimes[i] = e.ID, e.OrderTime
	}
	taken := tx.db.Exec("DELETE FROM tb_order_expiry WHERE id IN ? AND due_time <= ?", ids, now)
	if taken.Error != nil || taken.RowsAffected == 0 {
		return nil, taken.Error
	}
	// "+ 0" leaves the planner the index by time. With a young sale's statistics it would read all the voucher's orders.
	return all[model.Order](orders(tx.db).Where("o.voucher_id + 0 = ? AND o.create_time IN ? AND o.status = ?", voucherID, orderTimes, model.Unpaid))
}
