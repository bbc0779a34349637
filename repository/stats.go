package repository

import (
	"context"
	"strings"
	"time"

	"github.com/seckill/seckill/model"
)

// OrderSpan is when a voucher that has orders got its first and its last.
func (d *Database) OrderSpan(ctx context.Context, voucherID int64) (first, last time.Time, err error) {
	edge := func(direction string) (time.Time, error) {
		query := orders(d.read(ctx)).Select("o.create_time").Where("o.voucher_id = ?", voucherID).Order("o.create_time " + direction)
		order, err := one[model.Order](query, model.ErrOrderNotFound)
		return order.CreateTime, err
	}
	if first, err = edge("ASC"); err == nil {
		last, err = edge("DESC")
	}
	return first, last, err
}

// OrdersBefore counts the orders that a voucher had before each moment, with one index seek for each.
func (d *Database) OrdersBefore(ctx context.Context, voucherID int64, moments []time.Time) (counts []int64, err error) {
	// Batches of one millisecond may commit out of ID order, hence MAX.
	const seek = `SELECT ? AS position, COALESCE(MAX(ordinal), 0) AS orders FROM tb_voucher_order WHERE voucher_id = ? AND create_time = (
		SELECT create_time FROM tb_voucher_order WHERE voucher_id = ? AND create_time < ? ORDER BY create_time DESC LIMIT 1)`
	var seeks []string
	var args []any
	for i, moment := range moments {
		seeks, args = append(seeks, seek), append(args, i, voucherID, voucherID, moment)
	}
	err = d.read(ctx).Raw("SELECT orders FROM ("+strings.Join(seeks, " UNION ALL ")+") AS seeks ORDER BY position", args...).Scan(&counts).Error
	return counts, err
}
