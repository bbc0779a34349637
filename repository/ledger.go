package repository

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/seckill/seckill/model"
)

// WithVoucher locks a voucher, lets change work on its ledger, and commits what the ledger collected.
// Every change to a voucher or to its orders goes through here and touches that voucher alone.
func (d *Database) WithVoucher(ctx context.Context, id int64, change func(*Tx, *model.Ledger) error) error {
	return d.WithBuyers(ctx, id, nil, change)
}

// WithBuyers is WithVoucher with a ledger that knows what the buyers already have.
func (d *Database) WithBuyers(ctx context.Context, id int64, buyers []model.Buyer, change func(*Tx, *model.Ledger) error) error {
	return d.Transact(ctx, func(tx *Tx) error {
		ledger, err := readLedger(tx.db, tx.dialect, id, tx.dialect.forUpdate, buyers)
		if err != nil {
			return err
		}
		before := ledger.Voucher.Sale
		if err := change(tx, ledger); err != nil {
			return err
		}
		tx.wire.writeOnly = true
		if err := tx.SaveRecords(ledger); err != nil {
			return err
		}
		return tx.saveVoucher(ledger, before)
	})
}

// Peek reads a voucher's ledger without a lock. Nothing done to it is stored.
func (d *Database) Peek(ctx context.Context, id int64) (*model.Ledger, error) {
	return readLedger(d.read(ctx), &d.dialect, id, "", nil)
}

func readLedger(db *gorm.DB, dialect *dialect, id int64, locking string, buyers []model.Buyer) (*model.Ledger, error) {
	var row struct {
		model.Voucher
		NowMillis int64
	}
	ledger := &model.Ledger{}
	lookUps := []lookUp{{
		fmt.Sprintf("SELECT %s, %s AS now_millis FROM %s WHERE v.id = %d%s", voucherColumns, dialect.nowMillis, voucherTables, id, locking),
		func(rows *sql.Rows) error { return db.ScanRows(rows, &row) },
	}}
	if len(buyers) > 0 {
		lookUps = append(lookUps, holdings(dialect, ledger, id, buyers))
	}
	if err := dialect.lookUpAll(db, lookUps...); err != nil {
		return nil, err
	}
	if row.ID == 0 {
		return nil, model.ErrVoucherNotFound
	}
	ledger.Voucher, ledger.Now = row.Voucher, time.UnixMilli(row.NowMillis).UTC()
	return ledger, nil
}

// SaveRecords writes all that a ledger collected besides the voucher itself.
func (tx *Tx) SaveRecords(l *model.Ledger) error {
	for _, save := range []func() error{
		func() error { return tx.insertOrders(l.Created) },
		func() error { return tx.updateOrders(l.Changed) },
		func() error { return tx.insertCodes(l.Codes) },
		func() error { return insert(tx, "tb_order_expiry", l.Expiries) },
		func() error { return insert(tx, "tb_payment", l.Payments) },
		func() error { return insert(tx, "tb_refund", l.Refunds) },
		func() error { return tx.settleOrderRefunds(l.Settled, l.Now) },
		func() error { return tx.Record(l.Events...) },
		func() error { return tx.announceLedger(l) },
	} {
		if err := save(); err != nil {
			return err
		}
	}
	return nil
}

// saveVoucher writes the voucher's row even if nothing changed. Galera sees a conflict only between
// writes, and a COMMIT that wrote also flushes whatever the transaction read.
func (tx *Tx) saveVoucher(l *model.Ledger, before model.Sale) error {
	v, t := &l.Voucher, &l.Voucher.Tally
	err := tx.db.Exec(`UPDATE tb_voucher SET revision = revision + 1, order_count = ?, unpaid_count = ?, paid_count = ?,
		redeemed_count = ?, cancelled_count = ?, refunding_count = ?, refunded_count = ?, revenue = ? WHERE id = ?`,
		t.OrderCount, t.UnpaidCount, t.PaidCount, t.RedeemedCount, t.CancelledCount, t.RefundingCount, t.RefundedCount, t.Revenue, v.ID).Error
	if err == nil && v.Sale.Stock != before.Stock {
		// Relative, so that the table's check would catch an oversell even if the lock had failed.
		err = tx.db.Exec("UPDATE tb_seckill_voucher SET stock = stock + ? WHERE voucher_id = ?", v.Sale.Stock-before.Stock, v.ID).Error
	}
	if err == nil && l.Edited {
		err = tx.saveEdits(v)
	}
	return err
}

// orderLife lists the columns that change after a purchase.
var orderLife = []string{
	"status", "slot", "pay_type", "transaction_id", "paid_at_till", "redeem_code", "redeem_key", "redeem_shop_id",
	"pay_time", "use_time", "cancel_time", "refund_time", "update_time",
}

// updateOrders is an upsert only so that any number of orders take one statement.
func (tx *Tx) updateOrders(orders []*model.Order) error {
	if len(orders) == 0 {
		return nil
	}
	onID := clause.OnConflict{Columns: []clause.Column{{Name: "id"}}, DoUpdates: clause.AssignmentColumns(orderLife)}
	return tx.db.Table("tb_voucher_order").Clauses(onID).Create(&orders).Error
}
