package repository

import (
	"context"

	"github.com/seckill/seckill/model"
)

// Record adds to the history.
func (tx *Tx) Record(events ...model.Event) error {
	return insert(tx, "tb_event", events)
}

// OrderEvents is what happened to an order after its purchase, oldest first.
func (d *Database) OrderEvents(ctx context.Context, orderID int64) ([]model.Event, error) {
	return all[model.Event](d.read(ctx).Table("tb_event").Where("order_id = ?", orderID).Order("create_time, id"))
}

// StaffEvents lists what was done to a shop's affairs or by its keys. A zero ID means any.
func (d *Database) StaffEvents(ctx context.Context, shopID, voucherID int64, paging model.Paging) (model.Page[model.Event], error) {
	query := d.read(ctx).Table("tb_event e").Where("e.by_staff = 1")
	if shopID != 0 {
		query = query.Where("(e.shop_id = ? OR e.key_id IN (SELECT id FROM tb_staff_key WHERE shop_id = ?))", shopID, shopID)
	}
	return pageByTime[model.Event](whereSet(query, "e.voucher_id", voucherID), "e", paging)
}
