package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

// damages are statements on a sale with an order in each status, by a part of the promise that each breaks.
var damages = map[string][]string{
	"adds up to the total": {
		"UPDATE tb_seckill_voucher SET stock = stock + 1",
		"UPDATE tb_seckill_voucher SET total_stock = total_stock + 1",
		"DELETE FROM tb_seckill_voucher",
		"DELETE FROM tb_voucher_order WHERE status = 3",
		"DELETE FROM tb_voucher_order WHERE status = 5",
	},
	"more than the limit": {"UPDATE tb_voucher_order SET user_id = 7, slot = ordinal WHERE status IN (1, 3)"},
	"a slot just while": {
		"UPDATE tb_voucher_order SET slot = NULL WHERE status = 5",
		"UPDATE tb_voucher_order SET slot = 1 WHERE status = 6",
		"UPDATE tb_voucher_order SET status = 9 WHERE status = 1",
		"UPDATE tb_voucher_order SET voucher_id = 999 WHERE status = 4",
	},
	"counts and revenue": {
		"UPDATE tb_voucher SET revenue = revenue - 1",
		"UPDATE tb_voucher SET refunded_count = 0",
		"DELETE FROM tb_voucher_order WHERE status = 4",
	},
	"has a redeem code": {"DELETE FROM tb_redeem_code", "UPDATE tb_voucher_order SET redeem_code = '' WHERE status = 2"},
	"will expire":       {"DELETE FROM tb_order_expiry"},
	"in full or is owed back": {
		"DELETE FROM tb_refund WHERE reason = 'late'",
		"UPDATE tb_payment SET amount = 1 WHERE outcome = 'paid'",
	},
	"listed as due": {"DELETE FROM tb_refund WHERE reason = 'order_refund' AND settle_time IS NULL"},
	"was received for it": {
		"DELETE FROM tb_payment WHERE outcome = 'undone'",
		"DELETE FROM tb_payment WHERE transaction_id IS NULL",
		"DELETE FROM tb_payment WHERE transaction_id IS NOT NULL AND outcome = 'paid'",
		"UPDATE tb_voucher_order SET status = 4 WHERE status = 6",
	},
	"received, once": {
		"UPDATE tb_refund SET amount = amount + 1 WHERE settle_time IS NOT NULL",
		"UPDATE tb_refund SET settle_time = NULL",
		"DELETE FROM tb_payment WHERE outcome = 'refund_due'",
		`INSERT INTO tb_refund (transaction_id, order_id, voucher_id, shop_id, amount, pay_type, reason, create_time)
			SELECT transaction_id, order_id, voucher_id, shop_id, amount, pay_type, reason, create_time FROM tb_refund WHERE reason = 'late'`,
	},
	"listed as paid back": {"DELETE FROM tb_refund WHERE settle_time IS NOT NULL"},
	"says when": {
		"UPDATE tb_voucher_order SET use_time = NULL",
		"UPDATE tb_voucher_order SET status = 2 WHERE status = 3",
	},
}

func TestVerifyFindsEachKindOfDamage(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	sellOneInEachStatus(site)
	site.AssertBalanced()
	var restore []string
	for _, table := range strings.Fields("tb_voucher tb_seckill_voucher tb_voucher_order tb_redeem_code tb_order_expiry tb_payment tb_refund") {
		site.Tamper(fmt.Sprintf("CREATE TABLE %s_copy AS SELECT * FROM %[1]s", table))
		restore = append(restore, "DELETE FROM "+table, fmt.Sprintf("INSERT INTO %s SELECT * FROM %[1]s_copy", table))
	}
	for promise, statements := range damages {
		for _, damage := range statements {
			site.Tamper(damage)
			verdict, err := site.Servers[0].DB.Verify(t.Context())
			require.NoError(t, err)
			broken := ""
			for _, check := range verdict.Checks {
				if len(check.Breaches) > 0 {
					broken += check.Promise + "; "
				}
			}
			assert.Contains(t, broken, promise, damage)
			site.Tamper(restore...)
		}
	}
}

func sellOneInEachStatus(site *apptest.Site) {
	voucher := site.Sale(10, JSON{"payWithinSeconds": 3600})
	for _, actions := range [][]string{{"pay", "undo-payment"}, {"pay"}, {"pay", "refund", "complete-refund"}} {
		order := site.Unpaid(voucher)
		for _, action := range actions {
			site.Act(order.ID, action, owner).OK()
		}
	}
	site.Redeem(site.Paid(voucher).RedeemCode, owner).OK()
	site.Act(site.Paid(voucher).ID, "refund", owner).OK()
	cancelled := site.Unpaid(voucher)
	site.Act(cancelled.ID, "cancel", owner).OK()
	site.Notify(cancelled.ID, "late", apptest.Price).OK()
}
