package repository

import (
	"context"
	"fmt"
	"strings"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// WithLine is WithVoucher for a change that needs a seckill voucher's line. Purchases never read or write it.
func (d *Database) WithLine(ctx context.Context, id int64, change func(*Tx, *model.Ledger) error) error {
	return d.WithVoucher(ctx, id, func(tx *Tx, l *model.Ledger) error {
		if err := loadLine(tx.db, l); err != nil {
			return err
		}
		before, waiting := *l.Line, l.Voucher.Sale.Waiting
		if err := change(tx, l); err != nil {
			return err
		}
		tx.wire.writeOnly = true
		return tx.saveLine(l, &before, waiting)
	})
}

// PeekLine is Peek with the line.
func (d *Database) PeekLine(ctx context.Context, id int64) (*model.Ledger, error) {
	l, err := d.Peek(ctx, id)
	if err != nil {
		return nil, err
	}
	return l, loadLine(d.read(ctx), l)
}

func loadLine(db *gorm.DB, l *model.Ledger) error {
	if l.Voucher.Type != model.Seckill {
		return model.ErrVoucherNotFound
	}
	var row struct {
		model.LineCounts
		model.Draw
	}
	err := db.Raw(`SELECT l.length, l.head, l.served, l.gaps, d.* FROM tb_seckill_voucher s LEFT JOIN tb_line l ON l.voucher_id = s.voucher_id
		LEFT JOIN tb_draw d ON d.voucher_id = s.voucher_id WHERE s.voucher_id = ?`, l.Voucher.ID).Scan(&row).Error
	l.Line = &model.Line{LineCounts: row.LineCounts, Draw: row.Draw, GapNodes: map[int64]int64{}}
	return err
}

func (tx *Tx) saveLine(l *model.Ledger, before *model.Line, waitingBefore int64) (err error) {
	id, line := l.Voucher.ID, l.Line
	exec := func(needed bool, query string, args ...any) {
		if needed && err == nil {
			err = tx.db.Exec(query, args...).Error
		}
	}
	exec(l.Voucher.Sale.Waiting != waitingBefore, "UPDATE tb_seckill_voucher SET waiting = ? WHERE voucher_id = ?", l.Voucher.Sale.Waiting, id)
	exec(line.LineCounts != before.LineCounts, "REPLACE INTO tb_line (voucher_id, length, head, served, gaps) VALUES (?, ?, ?, ?, ?)",
		id, line.Length, line.Head, line.Served, line.Gaps)
	d := &line.Draw
	exec(*d != before.Draw, "UPDATE tb_draw SET tickets = ?, winners = ?, lease_end_time = ?, sort_key = ?, draw_time = ?, claim_end_time = ? WHERE voucher_id = ?",
		d.Tickets, d.Winners, d.LeaseEndTime, d.SortKey, d.DrawTime, d.ClaimEndTime, id)

	var entries, gaps values
	for _, e := range line.Changed {
		entries.row(id, e.UserID, int64(e.Status), e.Position, e.OrderID)
	}
	exec(len(line.Changed) > 0, "REPLACE INTO tb_entry (voucher_id, user_id, status, position, order_id) VALUES "+entries.String())
	for node, count := range line.GapNodes {
		gaps.row(id, node, count)
	}
	exec(line.Gaps != before.Gaps, "REPLACE INTO tb_line_gap (voucher_id, node, gaps) VALUES "+gaps.String())
	if err != nil {
		return err
	}
	return insert(tx, "tb_line_part", line.Appended)
}

// Front reads the shoppers at up to n positions after the line's head, with their entries and holdings.
func (tx *Tx) Front(l *model.Ledger, n int64) ([]int64, error) {
	userIDs, err := shoppersInLine(tx.db, l.Voucher.ID, l.Line.Head, n)
	if err != nil || len(userIDs) == 0 {
		return nil, err
	}
	if err := readEntries(tx.db, l, userIDs); err != nil {
		return nil, err
	}
	return userIDs, tx.loadHoldingsOf(l, userIDs)
}

// ShoppersInLine reads who is at up to n positions after the given one.
func (d *Database) ShoppersInLine(ctx context.Context, voucherID, after, n int64) ([]int64, error) {
	return shoppersInLine(d.read(ctx), voucherID, after, n)
}

func shoppersInLine(db *gorm.DB, voucherID, after, n int64) (userIDs []int64, err error) {
	parts, err := all[model.LinePart](db.Table("tb_line_part").Order("last_position").
		Where("voucher_id = ? AND last_position > ? AND last_position < ?", voucherID, after, after+n+model.MaxPartSize))
	for _, part := range parts {
		for position, userID := range part.All() {
			if position > after && position <= after+n {
				userIDs = append(userIDs, userID)
			}
		}
	}
	return userIDs, err
}

// Backlogs are the running sales whose lines have units to hand out. Sales that are over cost nothing.
func (d *Database) Backlogs(ctx context.Context) (backlogs []model.Backlog, err error) {
	now, err := d.Now(ctx)
	if err != nil {
		return nil, err
	}
	const query = `SELECT s.voucher_id, s.stock, s.waiting FROM %s JOIN tb_voucher v ON v.id = s.voucher_id
		WHERE s.waiting > 0 AND s.stock > 0 AND v.status = @listed AND v.control = @running AND (v.use_end_time IS NULL OR v.use_end_time > @now) AND %s`
	const draws = "tb_draw d JOIN tb_seckill_voucher s ON s.voucher_id = d.voucher_id"
	err = d.read(ctx).Raw(strings.Join([]string{
		fmt.Sprintf(query, "tb_seckill_voucher s", "s.end_time > @now AND s.begin_time <= @now AND s.mode = @rush"),
		fmt.Sprintf(query, draws, "d.claim_end_time IS NULL AND d.draw_time IS NOT NULL"),
		fmt.Sprintf(query, draws, "d.claim_end_time > @now"),
	}, " UNION ALL "), map[string]any{"now": now, "listed": model.Listed, "running": model.Running, "rush": model.ModeRush}).Scan(&backlogs).Error
	return backlogs, err
}
