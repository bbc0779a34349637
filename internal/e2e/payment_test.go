package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

func TestANoticeThatIsForgedStaleOrMalformedChangesNothing(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	order := site.Unpaid(site.Sale(1, nil))
	body := fmt.Sprintf(`{"orderId":%q,"transactionId":"t1","amount":8000}`, order.ID)
	for _, headers := range [][]string{
		nil,
		site.Sign(body+" ", time.Now()),
		site.Sign(body, time.Now().Add(-10*time.Minute)),
		site.Sign(body, time.Now().Add(10*time.Minute)),
		append(site.Sign(body, time.Now()), "Webhook-Id", "another"),
		append(site.Sign(body, time.Now()), "Webhook-Signature", "v1,"),
	} {
		site.Post("/payments/notify", owner, body, headers...).Refused(http.StatusUnauthorized, "BAD_SIGNATURE")
	}
	for field, malformed := range map[string]string{
		"amount":        strings.Replace(body, "8000", "80.00", 1),
		"transactionId": strings.Replace(body, "t1", "", 1),
		"orderID":       strings.Replace(body, "orderId", "orderID", 1),
		"payType":       strings.Replace(body, "}", `,"payType":9}`, 1),
	} {
		answer := site.Post("/payments/notify", "", malformed, site.Sign(malformed, time.Now())...)
		assert.Equal(t, field, answer.Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	}
	assert.Equal(t, []string{"create"}, site.History(order.ID))
	assert.Equal(t, "paid", site.Post("/payments/notify", "", body, site.Sign(body, time.Now())...).Outcome())
}

func TestNoticesAreRefusedUntilThereIsASecret(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, func(c *config.Config) { c.PaymentSecret = "" })
	assert.Contains(t, site.Notify("1", "t1", 1).Refused(http.StatusForbidden, "NOT_CONFIGURED").ErrorMsg, "SECKILL_PAYMENT_SECRET")
}

func TestMoneyForAnUnknownOrderIsOwedBackOnce(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	answers := apptest.AtOnce(10, func(int) apptest.Answer { return site.Notify("12345", "stray", 700) })
	assert.Equal(t, map[string]int{"refund_due": 1, "duplicate": 9}, paymentOutcomes(answers))

	due := site.RefundsDue(owner)
	require.Len(t, due, 1)
	assert.Equal(t, apptest.Refund{ID: due[0].ID, Amount: 700, OrderID: "12345", TransactionID: "stray", Reason: "unknown_order"}, due[0])
	manager := site.Key("manager", site.Shop())
	assert.Empty(t, site.RefundsDue(manager))
	site.SettleRefund(due[0].ID, manager).Refused(http.StatusNotFound, "REFUND_NOT_FOUND")
	site.SettleRefund(due[0].ID, owner).OK()
	assert.Empty(t, site.RefundsDue(owner))
	assert.Equal(t, due, apptest.Data[[]apptest.Refund](site.Get("/admin/refunds?settled=true", owner)))
}

func TestOfManyPaymentsAtOnceOnePaysAndTheRestAreOwedBack(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	order := site.Unpaid(site.Sale(1, nil))
	// Transactions that differ only in case are different ones.
	transactions := []string{"ab", "aB", "Ab", "AB", "ab "}
	answers := apptest.AtOnce(10, func(i int) apptest.Answer { return site.Notify(order.ID, transactions[i%5], apptest.Price) })
	assert.Equal(t, map[string]int{"paid": 1, "refund_due": 4, "duplicate": 5}, paymentOutcomes(answers))
	assert.Len(t, site.RefundsDue(owner), 4)
}

func TestOneTransactionPaysOneOrderEvenAcrossVouchers(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	var orders []apptest.Ticket
	for range 6 {
		orders = append(orders, site.Unpaid(site.Sale(1, nil)))
	}
	answers := apptest.AtOnce(len(orders), func(i int) apptest.Answer { return site.Notify(orders[i].ID, "one", apptest.Price) })
	assert.Equal(t, map[string]int{"OK": 1, "TRANSACTION_CONFLICT": 5}, apptest.Outcomes(answers))
	assert.Contains(t, site.Console.String(), "transactionId=one", "the operator hears of money that was not stored")
}

func TestOfTwoTillsThatTakeMoneyAtOnceOnlyOneIsToldToKeepIt(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	order, tills := site.Unpaid(site.Sale(1, JSON{"shopId": shop})), []string{site.Key("cashier", shop), site.Key("cashier", shop)}
	pay := func(i int) apptest.Answer { return site.Act(order.ID, "pay", tills[i]) }
	first := apptest.AtOnce(2, pay)
	assert.Equal(t, map[string]int{"OK": 1, "WRONG_STATE": 1}, apptest.Outcomes(first))
	for i, retried := range apptest.AtOnce(2, pay) {
		assert.Equal(t, first[i].Code, retried.Code, "a retry is answered alike")
	}
	assert.Equal(t, []string{"create", "pay"}, site.History(order.ID))
}

func paymentOutcomes(answers []apptest.Answer) map[string]int {
	counts := map[string]int{}
	for _, answer := range answers {
		counts[answer.Outcome()]++
	}
	return counts
}
