package repository

import (
	"context"
	"errors"
	"slices"

	"github.com/seckill/seckill/model"
)

var lineChecks = []sqlCheck{
	{"the counts of each waiting list and draw match its entries", "voucher", `
		SELECT s.voucher_id FROM tb_seckill_voucher s
		LEFT JOIN (SELECT voucher_id AS id, COUNT(*) AS n FROM tb_entry WHERE status = 1 GROUP BY 1) e ON e.id = s.voucher_id
		LEFT JOIN tb_line l ON l.voucher_id = s.voucher_id LEFT JOIN tb_draw d ON d.voucher_id = s.voucher_id
		LEFT JOIN tb_line_gap g ON g.voucher_id = s.voucher_id AND g.node = 4294967296
		WHERE s.waiting <> COALESCE(e.n, 0) OR COALESCE(l.gaps, 0) <> COALESCE(g.gaps, 0) OR (s.mode = 'draw') <> (d.voucher_id IS NOT NULL)
			OR (s.mode <> 'draw' OR d.draw_time IS NOT NULL) AND s.waiting <> COALESCE(l.length - l.served - l.gaps, 0)`},
	{"entries are served in their turn, each with an order of its own", "voucher", `
		SELECT DISTINCT e.voucher_id FROM tb_entry e LEFT JOIN tb_line l ON l.voucher_id = e.voucher_id
		WHERE e.status = 1 AND e.position BETWEEN 1 AND l.head OR e.status = 2 AND (e.position NOT BETWEEN 1 AND COALESCE(l.head, 0) OR NOT EXISTS (
			SELECT 1 FROM tb_voucher_order o WHERE o.id = e.order_id AND o.user_id = e.user_id AND o.voucher_id = e.voucher_id))`},
	{"a draw has no orders but those of its entries", "voucher", `
		SELECT v.id FROM tb_draw d JOIN tb_voucher v ON v.id = d.voucher_id
		WHERE v.order_count <> (SELECT COUNT(*) FROM tb_entry e WHERE e.voucher_id = v.id AND e.status = 2)`},
}

// verifyDraws recomputes each draw from what is public, as an outsider would, and then holds that against the entries.
func (d *Database) verifyDraws(ctx context.Context) (model.Check, error) {
	check := model.Check{Promise: "every draw follows from its seed and all its tickets, and is served in that order", Subject: "voucher"}
	var voucherIDs []int64
	err := d.patient.WithContext(ctx).Table("tb_draw").Where("draw_time IS NOT NULL").Pluck("voucher_id", &voucherIDs).Error
	for i := 0; err == nil && i < len(voucherIDs); i++ {
		var sound bool
		if sound, err = d.drawIsSound(ctx, voucherIDs[i]); !sound {
			check.Breaches = append(check.Breaches, voucherIDs[i])
		}
	}
	return check, err
}

func (d *Database) drawIsSound(ctx context.Context, voucherID int64) (bool, error) {
	l, err := d.PeekLine(ctx, voucherID)
	if err != nil {
		return false, err
	}
	l.Voucher.Status = model.Listed // a hidden draw is checked too
	result, err := l.DrawResult()
	db := d.patient.WithContext(ctx)
	line, lineErr := shoppersInLine(db, voucherID, 0, l.Line.Length)
	entrants, entrantsErr := d.Entrants(ctx, voucherID)
	passed, passedErr := all[model.Entry](db.Table("tb_entry").Where("voucher_id = ? AND status <> ? AND position BETWEEN 1 AND ?", voucherID, model.EntryOpen, l.Line.Head))
	if err := errors.Join(err, lineErr, entrantsErr, passedErr); err != nil {
		return false, err
	}
	misplaced := func(e model.Entry) bool { return e.Position > int64(len(line)) || line[e.Position-1] != e.UserID }
	return model.CheckDraw(result, l.Line.Tickets(line)) == nil && slices.Equal(slices.Sorted(slices.Values(line)), entrants) &&
		int64(len(passed)) == l.Line.Head && !slices.ContainsFunc(passed, misplaced), nil
}
