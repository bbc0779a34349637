package repository

import (
	"context"
	"maps"
	"slices"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// LoadEntrants tells a locked ledger what it needs to let shoppers enter.
func (tx *Tx) LoadEntrants(l *model.Ledger, userIDs []int64) error {
	if err := loadPlaces(tx.db, l, userIDs); err != nil {
		return err
	}
	return tx.loadHoldingsOf(l, userIDs)
}

// LoadLeavers tells a locked ledger what it needs to let shoppers leave.
func (tx *Tx) LoadLeavers(l *model.Ledger, userIDs []int64) error {
	return loadEntries(tx.db, l, userIDs, model.GapNodesOver)
}

// LoadPlaces tells a ledger from PeekLine where shoppers stand. It reads a few rows for each, however long the line.
func (d *Database) LoadPlaces(ctx context.Context, l *model.Ledger, userIDs []int64) error {
	return loadPlaces(d.read(ctx), l, userIDs)
}

func (tx *Tx) loadHoldingsOf(l *model.Ledger, userIDs []int64) error {
	buyers := make([]model.Buyer, len(userIDs))
	for i, userID := range userIDs {
		buyers[i].UserID = userID
	}
	return tx.LoadHoldings(l, buyers)
}

func loadPlaces(db *gorm.DB, l *model.Ledger, userIDs []int64) error {
	err := loadEntries(db, l, userIDs, model.GapNodesUpTo)
	l.Line.Place()
	return err
}

// loadEntries reads entries, and for each that is open its position and some of the counts of gaps.
func loadEntries(db *gorm.DB, l *model.Ledger, userIDs []int64, gapNodes func(position int64) []int64) error {
	if err := readEntries(db, l, userIDs); err != nil {
		return err
	}
	if err := findRanks(db, l); err != nil || l.Line.Gaps == 0 {
		return err
	}
	var nodes []int64
	for _, e := range l.Line.Entries {
		if e.Status == model.EntryOpen {
			nodes = append(nodes, gapNodes(e.Position)...)
		}
	}
	if len(nodes) == 0 {
		return nil
	}
	slices.Sort(nodes)
	rows, err := all[struct{ Node, Gaps int64 }](db.Table("tb_line_gap").Where("voucher_id = ? AND node IN "+inList(slices.Compact(nodes)), l.Voucher.ID))
	for _, row := range rows {
		l.Line.GapNodes[row.Node] = row.Gaps
	}
	return err
}

func readEntries(db *gorm.DB, l *model.Ledger, userIDs []int64) error {
	l.Line.Entries = make(map[int64]*model.Entry, len(userIDs))
	rows, err := db.Raw("SELECT user_id, status, position, order_id FROM tb_entry WHERE voucher_id = ? AND user_id IN "+inList(userIDs), l.Voucher.ID).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		e := new(model.Entry)
		if err := rows.Scan(&e.UserID, &e.Status, &e.Position, &e.OrderID); err != nil {
			return err
		}
		l.Line.Entries[e.UserID] = e
	}
	return rows.Err()
}

// findRanks looks up the open entries of a draw that is made, whose rows the draw did not touch.
func findRanks(db *gorm.DB, l *model.Ledger) error {
	if !l.Line.Draw.Made() {
		return nil
	}
	buckets := map[int64]bool{}
	for userID, e := range l.Line.Entries {
		if e.Status == model.EntryOpen {
			buckets[l.Line.Bucket(userID)] = true
		}
	}
	if len(buckets) == 0 {
		return nil
	}
	parts, err := all[model.LinePart](db.Table("tb_line_part").Where("voucher_id = ? AND bucket IN "+inList(slices.Collect(maps.Keys(buckets))), l.Voucher.ID))
	for _, part := range parts {
		for position, userID := range part.All() {
			if e := l.Line.Entries[userID]; e != nil {
				e.Position = position
			}
		}
	}
	return err
}
