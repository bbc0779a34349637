package faults

import (
	"database/sql"
	"errors"
	"time"
)

// The statuses that the crowd's orders can reach.
const (
	unpaid    = 1
	paid      = 2
	cancelled = 4
)

// books are what the database holds.
type books struct {
	stocks   map[int64]stockRow
	orders   map[int64]orderRow
	payments []paymentRow
	entries  map[holder]entryRow
}

type stockRow struct{ left, total int64 }

type orderRow struct {
	shopper, voucher int64
	status           int
	key              string
	created          time.Time
	cancelled        sql.NullTime
}

func (o orderRow) holder() holder { return holder{o.voucher, o.shopper} }

type entryRow struct {
	order int64 // 0 while it waits
}

type paymentRow struct {
	transaction string
	order       int64
	refunds     int
}

// readBooks needs a database that nobody is writing to.
func readBooks(db *sql.DB) (books, error) {
	b := books{stocks: map[int64]stockRow{}, orders: map[int64]orderRow{}, entries: map[holder]entryRow{}}
	var (
		id      int64
		stock   stockRow
		order   orderRow
		payment paymentRow
		who     holder
		entry   entryRow
	)
	err := errors.Join(
		eachRow(db, "SELECT voucher_id, stock, total_stock FROM tb_seckill_voucher",
			func() { b.stocks[id] = stock }, &id, &stock.left, &stock.total),
		eachRow(db, `SELECT o.id, u.external_id, o.voucher_id, o.status, o.idempotency_key, o.create_time, o.cancel_time
			FROM tb_voucher_order o LEFT JOIN tb_user u ON u.id = o.user_id`,
			func() { b.orders[id] = order }, &id, &order.shopper, &order.voucher, &order.status, &order.key, &order.created, &order.cancelled),
		eachRow(db, "SELECT transaction_id, order_id, (SELECT COUNT(*) FROM tb_refund r WHERE r.order_id = p.order_id) FROM tb_payment p",
			func() { b.payments = append(b.payments, payment) }, &payment.transaction, &payment.order, &payment.refunds),
		eachRow(db, "SELECT e.voucher_id, u.external_id, e.order_id FROM tb_entry e LEFT JOIN tb_user u ON u.id = e.user_id",
			func() { b.entries[who] = entry }, &who.voucher, &who.shopper, &entry.order),
	)
	return b, err
}

func eachRow(db *sql.DB, query string, keep func(), columns ...any) error {
	rows, err := db.Query(query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(columns...); err != nil {
			return err
		}
		keep()
	}
	return rows.Err()
}
