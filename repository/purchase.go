package repository

import (
	"context"
	"database/sql"
	"fmt"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

// LoadHoldings tells a locked ledger what the buyers already have.
func (tx *Tx) LoadHoldings(l *model.Ledger, buyers []model.Buyer) error {
	return loadHoldings(tx.db, tx.dialect, l, buyers)
}

// LoadHoldings tells a ledger from Peek what the buyers already have.
func (d *Database) LoadHoldings(ctx context.Context, l *model.Ledger, buyers []model.Buyer) error {
	return loadHoldings(d.read(ctx), &d.dialect, l, buyers)
}

func loadHoldings(db *gorm.DB, dialect *dialect, l *model.Ledger, buyers []model.Buyer) error {
	if l.Voucher.Tally.OrderCount == 0 || len(buyers) == 0 {
		return nil
	}
	return dialect.lookUpAll(db, holdings(dialect, l, l.Voucher.ID, buyers))
}

func holdings(dialect *dialect, l *model.Ledger, voucherID int64, buyers []model.Buyer) lookUp {
	userIDs := make([]int64, len(buyers))
	key := "''" // without it the index alone answers
	for i, b := range buyers {
		userIDs[i] = b.UserID
		if b.Key != "" {
			key = "idempotency_key"
		}
	}
	// In a sale's first seconds the index by voucher looks cheaper to the planner.
	const query = "SELECT id, user_id, COALESCE(slot, 0), %s FROM tb_voucher_order %s WHERE voucher_id = %d AND user_id IN %s"
	var h model.Holding
	return lookUp{fmt.Sprintf(query, key, dialect.useIndex("order_by_shopper"), voucherID, inList(userIDs)), func(rows *sql.Rows) error {
		err := rows.Scan(&h.OrderID, &h.UserID, &h.Slot, &h.Key)
		l.Hold(h)
		return err
	}}
}

// insertOrders sends only the columns that some order needs: parsing values is much of an INSERT's cost.
func (tx *Tx) insertOrders(orders []model.Order) error {
	if len(orders) == 0 {
		return nil
	}
	var keyed, timed, paid bool
	for i := range orders {
		o := &orders[i]
		keyed, timed, paid = keyed || o.IdempotencyKey != "", timed || o.PayDeadline != nil, paid || o.Status == model.Paid
	}
	columns := "id, user_id, voucher_id, amount, slot, ordinal, status, create_time, update_time"
	if keyed {
		columns += ", idempotency_key"
	}
	if timed {
		columns += ", pay_deadline"
	}
	if paid {
		columns += ", pay_time, redeem_code"
	}
	rows := values{sql: make([]byte, 0, 128*len(orders))}
	for i := range orders {
		o := &orders[i]
		rows.row(o.ID, o.UserID, o.VoucherID, o.Amount, *o.Slot, o.Ordinal, int64(o.Status))
		rows.time(tx.dialect, &o.CreateTime)
		rows.time(tx.dialect, &o.UpdateTime)
		if keyed {
			rows.text(o.IdempotencyKey)
		}
		if timed {
			rows.time(tx.dialect, o.PayDeadline)
		}
		if paid {
			rows.time(tx.dialect, o.PayTime)
			rows.text(o.RedeemCode)
		}
	}
	return tx.db.Exec("INSERT INTO tb_voucher_order ("+columns+") VALUES "+rows.String(), rows.args...).Error
}

func (tx *Tx) insertCodes(codes []model.IssuedCode) error {
	if len(codes) == 0 {
		return nil
	}
	var rows values
	for _, c := range codes {
		rows.row(c.OrderID)
		rows.text(c.Code)
	}
	return tx.db.Exec("INSERT INTO tb_redeem_code (order_id, code) VALUES "+rows.String(), rows.args...).Error
}
