package apptest

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/stretchr/testify/require"
)

// Ticket is an order with the token of its shopper.
type Ticket struct {
	Order
	Token string
}

// Unpaid has a new shopper buy a seckill voucher.
func (s *Site) Unpaid(voucherID int64) Ticket {
	s.t.Helper()
	token := s.Shopper()
	return Ticket{s.Order(Data[string](s.Buy(voucherID, token)), token), token}
}

// Paid has a new shopper buy a seckill voucher, and pays by a notice whose transaction is "for-" and the order's ID.
func (s *Site) Paid(voucherID int64) Ticket {
	s.t.Helper()
	ticket := s.Unpaid(voucherID)
	s.Notify(ticket.ID, "for-"+ticket.ID, ticket.Amount).OK()
	return Ticket{s.Order(ticket.ID, ticket.Token), ticket.Token}
}

// Act calls a staff route on an order, such as "pay" or "refund".
func (s *Site) Act(orderID, action, key string) Answer {
	s.t.Helper()
	return s.Post(fmt.Sprintf("/admin/orders/%s/%s", orderID, action), key, nil)
}

// Redeem uses a code at the till that has the key.
func (s *Site) Redeem(code, key string, headers ...string) Answer {
	s.t.Helper()
	return s.Post("/admin/redemptions", key, JSON{"code": code}, headers...)
}

// Refund is money that is owed, or was paid back.
type Refund struct {
	ID, Amount                     int64
	OrderID, TransactionID, Reason string
}

// RefundsDue lists what a key sees as owed, newest first.
func (s *Site) RefundsDue(key string) []Refund {
	s.t.Helper()
	return Data[[]Refund](s.Get("/admin/refunds?limit=1000", key))
}

// SettleRefund marks a refund as paid out.
func (s *Site) SettleRefund(id int64, key string) Answer {
	s.t.Helper()
	return s.Post("/admin/refunds/"+strconv.FormatInt(id, 10)+"/settle", key, nil)
}

// Fill has n new shoppers buy a seckill voucher, a hundred at once.
func (s *Site) Fill(voucherID int64, n int) {
	s.t.Helper()
	for shoppers := range slices.Chunk(s.Shoppers(n), 100) {
		answers := AtOnce(len(shoppers), func(i int) Answer { return s.Buy(voucherID, shoppers[i]) })
		require.Equal(s.t, map[string]int{"OK": len(shoppers)}, Outcomes(answers))
	}
}

// Outcome is what the answer to a payment notice says became of the money.
func (a Answer) Outcome() string {
	a.t.Helper()
	return Data[struct{ Outcome string }](a).Outcome
}

// History is the actions in an order's life, oldest first.
func (s *Site) History(orderID string) (actions []string) {
	s.t.Helper()
	for _, event := range Data[[]struct{ Action string }](s.Get("/admin/orders/"+orderID+"/history", OwnerKey)) {
		actions = append(actions, event.Action)
	}
	return actions
}

// Stats counts a voucher's orders.
type Stats struct{ Orders, Unpaid, Paid, Redeemed, Cancelled, Refunding, Refunded, Revenue int64 }

// Stats reads a voucher's counts as the owner.
func (s *Site) Stats(voucherID int64) Stats {
	s.t.Helper()
	return Data[Stats](s.Get(fmt.Sprintf("/admin/vouchers/%d/stats", voucherID), OwnerKey))
}

// AwaitNoneUnpaid waits for a voucher's unpaid orders to expire.
func (s *Site) AwaitNoneUnpaid(voucherID int64) {
	s.t.Helper()
	require.Eventually(s.t, func() bool { return s.Stats(voucherID).Unpaid == 0 }, time.Minute, 20*time.Millisecond)
}

// OrderIDs are those of a voucher's stored orders, up to 1,000 of them.
func (s *Site) OrderIDs(voucherID int64) (ids []string) {
	s.t.Helper()
	for _, order := range Data[[]Order](s.Get(fmt.Sprint("/admin/orders?limit=1000&voucherId=", voucherID), OwnerKey)) {
		ids = append(ids, order.ID)
	}
	return ids
}

// Acknowledged are the order IDs that purchases were answered with.
func Acknowledged(answers []Answer) (ids []string) {
	for _, a := range answers {
		if a.Success {
			ids = append(ids, Data[string](a))
		}
	}
	return ids
}
