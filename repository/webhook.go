package repository

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/seckill/seckill/model"
)

const webhooksADelivery = 500

// RecordWebhooks makes every change commit its webhooks with it. Call it before the first transaction.
func (d *Database) RecordWebhooks() { d.webhooks = true }

func (tx *Tx) announceLedger(l *model.Ledger) error {
	if !tx.webhooks {
		return nil
	}
	return tx.Announce(l.Webhooks()...)
}

// Announce stores webhooks for delivery, if they are on.
func (tx *Tx) Announce(webhooks ...model.Webhook) error {
	if !tx.webhooks {
		return nil
	}
	var deliveries []model.Delivery
	for part := range slices.Chunk(webhooks, webhooksADelivery) {
		delivery := model.Delivery{CreateTime: part[0].Time, DueTime: part[0].Time}
		delivery.Carry(part)
		deliveries = append(deliveries, delivery)
	}
	return insert(tx, "tb_webhook", deliveries)
}

// DueDeliveries are those that have waited longest, without their webhooks.
func (d *Database) DueDeliveries(ctx context.Context, now time.Time, limit int) ([]model.Delivery, error) {
	return all[model.Delivery](d.read(ctx).Table("tb_webhook").Select("id, events").Where("due_time <= ?", now).Order("due_time").Limit(limit))
}

// ClaimDeliveries returns those that are still due, and hides them from other instances for a while.
func (tx *Tx) ClaimDeliveries(ids []int64, claim string, now, until time.Time) ([]model.Delivery, error) {
	err := tx.db.Exec("UPDATE tb_webhook SET claim = ?, due_time = ? WHERE id IN ? AND due_time <= ?", claim, until, ids, now).Error
	if err != nil {
		return nil, err
	}
	return all[model.Delivery](tx.db.Table("tb_webhook").Where("id IN ? AND claim = ?", ids, claim).Order("id"))
}

// ReleaseDeliveries removes those with no webhook left, and stores the others unless their claim was lost.
func (tx *Tx) ReleaseDeliveries(deliveries []model.Delivery, claim string) error {
	tx.wire.writeOnly = true
	var done []int64
	for _, d := range deliveries {
		if len(d.Webhooks) == 0 {
			done = append(done, d.ID)
			continue
		}
		webhooks, err := json.Marshal(d.Webhooks)
		if err != nil {
			return err
		}
		err = tx.db.Exec(`UPDATE tb_webhook SET events = ?, topic = ?, order_id = ?, attempts = ?, last_error = ?, due_time = ?, webhooks = ?
			WHERE id = ? AND claim = ?`, d.Events, d.Topic, d.OrderID, d.Attempts, d.LastError, d.DueTime, string(webhooks), d.ID, claim).Error
		if err != nil {
			return err
		}
	}
	if len(done) == 0 {
		return nil
	}
	return tx.db.Exec("DELETE FROM tb_webhook WHERE id IN ?", done).Error
}

// ReplayDelivery makes a delivery due, and voids any claim that would put it off again.
func (tx *Tx) ReplayDelivery(id int64, now time.Time) error {
	if err := tx.db.Exec("UPDATE tb_webhook SET claim = '', due_time = ? WHERE id = ?", now, id).Error; err != nil {
		return err
	}
	_, err := one[model.Delivery](tx.db.Table("tb_webhook").Select("id").Where("id = ?", id), model.ErrWebhookNotFound)
	return err
}

// FailedDeliveries lists those that wait for another try, without their webhooks.
func (d *Database) FailedDeliveries(ctx context.Context, paging model.Paging) (model.Page[model.Delivery], error) {
	query := d.read(ctx).Table("tb_webhook w").Select("id, events, topic, order_id, attempts, last_error, create_time, due_time")
	return pageByID[model.Delivery](query.Where("attempts > 0"), "w", paging)
}

// WebhookLag is the age of the oldest webhook that the receiver has not taken, or 0 if there is none.
func (d *Database) WebhookLag(ctx context.Context) (time.Duration, error) {
	oldest, err := all[model.Delivery](d.read(ctx).Table("tb_webhook").Select("create_time").Order("id").Limit(1))
	if len(oldest) == 0 {
		return 0, err
	}
	now, err := d.Now(ctx)
	return max(time.Millisecond, now.Sub(oldest[0].CreateTime)), err
}

// Party is who and what an order belongs to.
type Party struct {
	OrderID    int64
	UserID     int64
	ShopID     int64
	Title      string
	ExternalID string
	Phone      string
	IsTest     bool // the voucher or the shopper
}

// Parties reads those of some orders, by order ID.
func (d *Database) Parties(ctx context.Context, orderIDs []int64) (map[int64]Party, error) {
	const columns = "o.id AS order_id, o.user_id, v.shop_id, v.title, u.external_id, u.phone, NOT (" + notTest + ") AS is_test"
	rows, err := all[Party](orderDetails(d.read(ctx)).Select(columns).Where("o.id IN ?", orderIDs))
	parties := make(map[int64]Party, len(rows))
	for _, party := range rows {
		parties[party.OrderID] = party
	}
	return parties, err
}

// RefundID finds the ID that a refund was stored under.
func (d *Database) RefundID(ctx context.Context, r *model.Refund) (int64, error) {
	query := d.read(ctx).Table("tb_refund").Where("order_id = ? AND transaction_id = ? AND reason = ?", r.OrderID, r.TransactionID, r.Reason)
	stored, err := all[model.Refund](query.Limit(1))
	if len(stored) == 0 {
		return 0, err
	}
	return stored[0].ID, err
}
