package repository

import (
	"context"
	"slices"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// LoadHoldings tells a locked ledger what the buyers already have.
func (tx *Tx) LoadHoldings(l *model.Ledger, buyers []model.Buyer) error {
	return loadHoldings(tx.db, l, buyers)
}

// LoadHoldings tells a ledger from Peek what the buyers already have.
func (d *Database) LoadHoldings(ctx context.Context, l *model.Ledger, buyers []model.Buyer) error {
	return loadHoldings(d.read(ctx), l, buyers)
}

func loadHoldings(db *gorm.DB, l *model.Ledger, buyers []model.Buyer) error {
	if l.Voucher.Tally.OrderCount == 0 {
		l.Hold(nil)
		return nil
	}
	userIDs := make([]int64, len(buyers))
	key := "''" // without it the index alone answers
	for i, b := range buyers {
		userIDs[i] = b.UserID
		if b.Key != "" {
			key = "idempotency_key"
		}
	}
	// "+ 0" keeps the planner off the index by voucher, which looks cheap in a sale's first seconds.
	rows, err := db.Raw("SELECT id, user_id, COALESCE(slot, 0), "+key+" FROM tb_voucher_order WHERE user_id IN ? AND voucher_id + 0 = ?",
		userIDs, l.Voucher.ID).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	var holdings []model.Holding
	var h model.Holding
	for rows.Next() {
		if err := rows.Scan(&h.OrderID, &h.UserID, &h.Slot, &h.Key); err != nil {
			return err
		}
		holdings = append(holdings, h)
	}
	l.Hold(holdings)
	return rows.Err()
}

// insertOrders sends only the columns that some order needs: parsing values is much of an INSERT's cost.
func (tx *Tx) insertOrders(orders []model.Order) error {
	if len(orders) == 0 {
		return nil
	}
	columns := []string{"id", "user_id", "voucher_id", "amount", "slot", "ordinal", "create_time", "update_time"}
	if slices.ContainsFunc(orders, func(o model.Order) bool { return o.IdempotencyKey != "" }) {
		columns = append(columns, "idempotency_key")
	}
	if orders[0].PayDeadline != nil {
		columns = append(columns, "pay_deadline")
	}
	if orders[0].Status == model.Paid {
		columns = append(columns, "status", "pay_time", "redeem_code")
	}
	return tx.db.Table("tb_voucher_order").Select(columns).Create(&orders).Error
}
