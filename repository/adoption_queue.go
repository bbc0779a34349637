package repository

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/seckill/seckill/model"
)

// ReadHmdpQueue hands over the Java service's queue in parts. The queue keeps the orders that were stored, too.
func (r *Redis) ReadHmdpQueue(ctx context.Context, visit func([]model.QueuedOrder) error) error {
	// Each part begins with the last entry of the one before: Redis before 6.2 has no open ranges.
	for from := "-"; ; {
		entries, err := r.client.XRangeN(ctx, HmdpQueue, from, "+", rowsPerCommit).Result()
		if err != nil {
			return fmt.Errorf("read %s in Redis: %w", HmdpQueue, err)
		}
		var orders []model.QueuedOrder
		for _, entry := range entries {
			field := func(name string) string {
				text, _ := entry.Values[name].(string)
				return text
			}
			if entry.ID != from && field("voucherId") != "" {
				id, _ := strconv.ParseInt(cmp.Or(field("id"), field("orderId")), 10, 64)
				orders = append(orders, model.QueuedOrder{ID: id, UserID: field("userId"), VoucherID: field("voucherId")})
			}
		}
		if err := visit(orders); err != nil || len(entries) < rowsPerCommit {
			return err
		}
		from = entries[len(entries)-1].ID
	}
}

// Unstored picks the orders that hmdp's table lacks.
func (a *Adoption) Unstored(orders []model.QueuedOrder) ([]model.QueuedOrder, error) {
	var ids, stored []int64
	for _, order := range orders {
		ids = append(ids, order.ID)
	}
	err := a.db.Table(a.old(aside+hmdpOrders.name)).Where("id IN ?", ids).Order("id").Pluck("id", &stored).Error
	return slices.DeleteFunc(orders, func(order model.QueuedOrder) bool {
		_, found := slices.BinarySearch(stored, order.ID)
		return found
	}), err
}
