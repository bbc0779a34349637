package repository

import (
	"context"
	"fmt"
	"slices"

	"github.com/seckill/seckill/model"
)

// countOrders works out each voucher's tally from its orders.
const countOrders = `SELECT voucher_id + 0 AS id, COUNT(*) AS n, SUM(status = 1) AS n1, SUM(status = 2) AS n2, SUM(status = 3) AS n3, SUM(status = 4) AS n4,
		SUM(status = 5) AS n5, SUM(status = 6) AS n6, SUM(CASE WHEN status IN (2, 3) THEN amount ELSE 0 END) AS revenue
	FROM tb_voucher_order GROUP BY 1`

type sqlCheck struct{ promise, subject, query string }

// checks each find the IDs that break a promise. Each is one statement, which sees one moment even
// while sales go on.
var checks = []sqlCheck{
	{"stock is never negative, and with the live orders adds up to the total", "voucher", `
		SELECT v.id FROM ` + voucherTables + `
		LEFT JOIN (SELECT voucher_id + 0 AS id, COUNT(*) AS live FROM tb_voucher_order WHERE status IN (1, 2, 3, 5) GROUP BY 1) o ON o.id = v.id
		WHERE v.type = 1 AND (s.voucher_id IS NULL OR s.stock < 0 OR s.total_stock <> s.stock + COALESCE(o.live, 0))`},
	{"no shopper holds more than the limit", "voucher", `
		SELECT DISTINCT v.id FROM tb_voucher v
		JOIN (SELECT voucher_id, COUNT(*) AS held FROM tb_voucher_order WHERE slot > 0 GROUP BY user_id, voucher_id HAVING COUNT(*) > 1) o
		ON o.voucher_id = v.id WHERE o.held > v.per_user_limit`},
	{"every order has a voucher and a status, and a slot just while it holds a unit", "order", `
		SELECT o.id FROM tb_voucher_order o LEFT JOIN tb_voucher v ON v.id = o.voucher_id
		WHERE v.id IS NULL OR o.status NOT BETWEEN 1 AND 6 OR (o.status IN (4, 6)) <> (o.slot IS NULL)`},
	{"the counts and revenue match the orders", "voucher", `
		SELECT v.id FROM tb_voucher v LEFT JOIN (` + countOrders + `) o ON o.id = v.id
		WHERE (v.order_count, v.unpaid_count, v.paid_count, v.redeemed_count, v.cancelled_count, v.refunding_count, v.refunded_count, v.revenue) <>
			(COALESCE(n, 0), COALESCE(n1, 0), COALESCE(n2, 0), COALESCE(n3, 0), COALESCE(n4, 0), COALESCE(n5, 0), COALESCE(n6, 0), COALESCE(o.revenue, 0))`},
	{"every paid order has a redeem code that leads to it", "order", `
		SELECT o.id FROM tb_voucher_order o
		WHERE o.status = 2 AND NOT EXISTS (SELECT 1 FROM tb_redeem_code c WHERE c.code = o.redeem_code AND c.order_id = o.id)`},
	{"every unpaid order with a time to pay will expire", "order", `
		SELECT o.id FROM tb_voucher_order o
		LEFT JOIN (SELECT DISTINCT voucher_id, order_time FROM tb_order_expiry) e ON e.voucher_id = o.voucher_id AND e.order_time = o.create_time
		WHERE o.status = 1 AND o.pay_deadline IS NOT NULL AND e.voucher_id IS NULL`},
	{"every payment notice paid its order in full or is owed back", "payment", `
		SELECT p.id FROM tb_payment p WHERE p.transaction_id IS NOT NULL AND CASE p.outcome
			WHEN 'paid' THEN NOT EXISTS (SELECT 1 FROM tb_voucher_order o
				WHERE o.id = p.order_id AND o.transaction_id = p.transaction_id AND o.amount = p.amount AND o.status IN (2, 3, 5, 6))
			ELSE NOT EXISTS (SELECT 1 FROM tb_refund r WHERE r.order_id = p.order_id AND r.transaction_id = p.transaction_id AND r.amount = p.amount) END`},
	{"every refunding order has its money listed as due", "order", `
		SELECT o.id FROM tb_voucher_order o WHERE o.status = 5 AND o.amount > 0 AND NOT EXISTS (
			SELECT 1 FROM tb_refund r WHERE r.order_id = o.id AND r.reason = 'order_refund' AND r.amount = o.amount AND r.settle_time IS NULL)`},
	{"the money on an order is the money that was received for it", "order", `
		SELECT o.id FROM tb_voucher_order o
		LEFT JOIN (SELECT order_id, SUM(amount) AS received FROM tb_payment WHERE outcome <> 'refund_due' GROUP BY order_id) p ON p.order_id = o.id
		WHERE CASE WHEN o.paid_at_till OR o.transaction_id <> '' THEN o.status IN (1, 4) OR COALESCE(p.received, 0) <> o.amount
			ELSE COALESCE(p.received, 0) <> 0 END`},
	{"every refund returns money that was received, once", "refund", `
		SELECT r.id FROM tb_refund r WHERE CASE r.reason
			WHEN 'order_refund' THEN NOT EXISTS (SELECT 1 FROM tb_voucher_order o
				WHERE o.id = r.order_id AND o.amount = r.amount AND o.status = CASE WHEN r.settle_time IS NULL THEN 5 ELSE 6 END)
			ELSE NOT EXISTS (SELECT 1 FROM tb_payment p WHERE p.transaction_id = r.transaction_id AND p.amount = r.amount AND p.outcome = 'refund_due') END
		OR EXISTS (SELECT 1 FROM tb_refund twin WHERE twin.order_id = r.order_id AND twin.transaction_id = r.transaction_id AND twin.id <> r.id)`},
	{"every refunded order has its money listed as paid back", "order", `
		SELECT o.id FROM tb_voucher_order o WHERE o.status = 6 AND (o.paid_at_till OR o.transaction_id <> '') AND NOT EXISTS (
			SELECT 1 FROM tb_refund r WHERE r.order_id = o.id AND r.reason = 'order_refund' AND r.settle_time IS NOT NULL)`},
	{"a code that was used says when, and one that was not names no shop", "order", `
		SELECT o.id FROM tb_voucher_order o
		WHERE CASE o.status WHEN 3 THEN o.redeem_code <> '' AND o.use_time IS NULL ELSE o.redeem_shop_id <> 0 END`},
}

// Verify checks the promises against the stored rows. It takes no lock.
func (d *Database) Verify(ctx context.Context) (verdict model.Verdict, err error) {
	db := d.patient.WithContext(ctx)
	for _, c := range slices.Concat(checks, lineChecks) {
		check := model.Check{Promise: c.promise, Subject: c.subject}
		if err := db.Raw(c.query + " LIMIT 10").Scan(&check.Breaches).Error; err != nil {
			return verdict, fmt.Errorf("check that %s: %w", c.promise, err)
		}
		verdict.Checks = append(verdict.Checks, check)
	}
	draws, err := d.verifyDraws(ctx)
	if err != nil {
		return verdict, fmt.Errorf("check that %s: %w", draws.Promise, err)
	}
	verdict.Checks = append(verdict.Checks, draws)
	err = db.Raw("SELECT (SELECT COUNT(*) FROM tb_voucher), (SELECT COUNT(*) FROM tb_voucher_order)").Row().Scan(&verdict.Vouchers, &verdict.Orders)
	return verdict, err
}
