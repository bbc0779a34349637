package repository

import (
	"context"

	"github.com/seckill/seckill/model"
)

const entrantsARead = 50_000

// InsertDraw stores the secrets of a draw that is being published.
func (tx *Tx) InsertDraw(voucherID int64, d model.Draw) error {
	return tx.db.Exec("INSERT INTO tb_draw (voucher_id, seed, ticket_secret, announced_end_time) VALUES (?, ?, ?, ?)",
		voucherID, d.Seed, d.TicketSecret, d.AnnouncedEndTime).Error
}

// announceEnd keeps the latest end that a draw ever had, so that closing it early shows.
func (tx *Tx) announceEnd(v *model.Voucher) error {
	return tx.db.Exec("UPDATE tb_draw SET announced_end_time = ? WHERE voucher_id = ? AND announced_end_time < ?", v.Sale.EndTime, v.ID, v.Sale.EndTime).Error
}

// DueDraws are the vouchers whose draw is due and that no instance is at work on.
func (d *Database) DueDraws(ctx context.Context) (voucherIDs []int64, err error) {
	now, err := d.Now(ctx)
	if err != nil {
		return nil, err
	}
	err = d.read(ctx).Raw(`SELECT d.voucher_id FROM tb_draw d JOIN tb_seckill_voucher s ON s.voucher_id = d.voucher_id
		WHERE d.claim_end_time IS NULL AND d.draw_time IS NULL AND COALESCE(d.lease_end_time, s.end_time) <= ? ORDER BY s.waiting`, now).Scan(&voucherIDs).Error
	return voucherIDs, err
}

// Entrants reads the shoppers who have a ticket in a sealed draw, in the order of their IDs and without a lock.
// Those who left after the draw have a position, and still count.
func (d *Database) Entrants(ctx context.Context, voucherID int64) (userIDs []int64, err error) {
	for after := int64(-1); ; after = userIDs[len(userIDs)-1] {
		var part []int64
		err := d.read(ctx).Table("tb_entry").Where("voucher_id = ? AND user_id > ? AND (status <> ? OR position > 0)", voucherID, after, model.EntryLeft).
			Order("user_id").Limit(entrantsARead).Pluck("user_id", &part).Error
		if userIDs = append(userIDs, part...); err != nil || len(part) < entrantsARead {
			return userIDs, err
		}
	}
}
