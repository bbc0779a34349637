//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
)

// order is one shopper's order, with the steps of its life.
type order struct {
	*site
	voucherID       int64
	token, id, code string
}

func (t *tour) orders(voucherID int64, tokens []string) []order {
	orders := make([]order, len(tokens))
	for i, token := range tokens {
		orders[i] = order{site: t.site, voucherID: voucherID, token: token}
	}
	return orders
}

func (o *order) buy() {
	o.id = succeed[string](o.site, o.token, http.MethodPost, purchase(o.voucherID), nil)
}

func (o *order) pay() {
	succeed[json.RawMessage](o.site, "", http.MethodPost, "/payments/notify", struct {
		OrderID       string `json:"orderId"`
		TransactionID string `json:"transactionId"`
		Amount        int    `json:"amount"`
		PayType       int    `json:"payType"`
	}{o.id, o.id, 8000, 2})
}

func (o *order) read() {
	o.code = succeed[struct{ RedeemCode string }](o.site, o.token, http.MethodGet, "/voucher-order/"+o.id, nil).RedeemCode
}

func (o *order) redeem() {
	staff[json.RawMessage](o.site, http.MethodPost, "/admin/redemptions", struct {
		Code string `json:"code"`
	}{o.code})
}

func (o *order) cancel() {
	succeed[json.RawMessage](o.site, o.token, http.MethodPost, "/voucher-order/"+o.id+"/cancel", nil)
}

func byStaff(action string) func(*order) {
	return func(o *order) { staff[json.RawMessage](o.site, http.MethodPost, "/admin/orders/"+o.id+"/"+action, nil) }
}

type step struct {
	name string
	take func(*order)
}

func (t *tour) orderLives() {
	orders := t.orders(t.publish(), t.logins.tokens[:loneCalls])
	for _, s := range []step{
		{"Buy", (*order).buy}, {"Pay", (*order).pay}, {"Read the order", (*order).read}, {"Redeem", (*order).redeem},
		{"Undo that", byStaff("undo-redemption")}, {"Refund", byStaff("refund")}, {"Complete the refund", byStaff("complete-refund")},
		{"Buy again", (*order).buy}, {"Cancel", (*order).cancel},
	} {
		t.alone(s.name, func(i int) { s.take(&orders[i]) })
	}
}

// together has 200 callers take a step with every order, and returns how many they did a second.
func together(orders []order, take func(*order)) float64 {
	var next atomic.Int64
	var callers sync.WaitGroup
	began := time.Now()
	for range 200 {
		callers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(orders)); i = next.Add(1) - 1 {
				take(&orders[i])
			}
		})
	}
	callers.Wait()
	return float64(len(orders)) / time.Since(began).Seconds()
}

// crowds times each step by itself, and then beside a rush for the same voucher.
func (t *tour) crowds() {
	const n = 5000
	for _, beside := range []string{"", ", during a rush"} {
		voucherID := t.publish(func(v *sale) { v.PerUserLimit = 1000 })
		orders := t.orders(voucherID, t.logins.tokens[:2*n])
		together(orders, (*order).buy)
		paid, unpaid := orders[:n], orders[n:]
		stop := func() {}
		if beside != "" {
			stop = repeat(0, func() { t.drive(t.servers, t.logins, load{paths: []string{purchase(voucherID)}}, 2*time.Second) })
		}
		t.note("200 callers pay"+beside, "%.0f a second", together(paid, (*order).pay))
		t.note("200 callers read their orders"+beside, "%.0f a second", together(paid, (*order).read))
		t.note("200 callers redeem"+beside, "%.0f a second", together(paid, (*order).redeem))
		t.note("200 callers cancel"+beside, "%.0f a second", together(unpaid, (*order).cancel))
		stop()
		if beside != "" {
			t.alone("Statistics of that rush", func(int) { t.download(ownerKey, fmt.Sprintf("/admin/vouchers/%d/stats", voucherID)) })
		}
	}
}
