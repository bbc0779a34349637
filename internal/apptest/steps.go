package apptest

import (
	"crypto/rand"
	"fmt"
	"maps"
	"strconv"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"
)

// Price is what a voucher from Sale or Ordinary costs, unless its terms say otherwise.
const Price = 8000

// Voucher is the part of a voucher that most tests look at.
type Voucher struct {
	ID, ShopID, PayValue, Stock, TotalStock int64
	Title, State                            string
	BeginTime, EndTime                      time.Time
}

// Order is the part of an order that most tests look at.
type Order struct {
	ID, RedeemCode, ExternalID                      string
	VoucherID, UserID, Amount, Status, RedeemShopID int64
}

// Shop creates a shop.
func (s *Site) Shop() int64 {
	s.t.Helper()
	return Data[int64](s.Post("/shop", OwnerKey, JSON{"name": "Noodle house"}))
}

// Sale publishes a seckill voucher that is open for an hour, in a new shop unless the terms name one.
func (s *Site) Sale(stock int, terms JSON) int64 {
	s.t.Helper()
	return s.publish("/voucher/seckill", JSON{"stock": stock, "endTime": time.Now().Add(time.Hour)}, terms)
}

// Ordinary publishes an ordinary voucher, in a new shop unless the terms name one.
func (s *Site) Ordinary(terms JSON) int64 {
	s.t.Helper()
	return s.publish("/voucher", JSON{}, terms)
}

func (s *Site) publish(path string, body, terms JSON) int64 {
	s.t.Helper()
	maps.Copy(body, JSON{"title": "100 for 80", "payValue": Price, "actualValue": 10000})
	maps.Copy(body, terms)
	if body["shopId"] == nil {
		body["shopId"] = s.Shop()
	}
	return Data[int64](s.Post(path, OwnerKey, body))
}

// Voucher reads a voucher as the owner.
func (s *Site) Voucher(id int64) Voucher {
	s.t.Helper()
	return Data[Voucher](s.Get(fmt.Sprint("/admin/vouchers/", id), OwnerKey))
}

// Control pauses, resumes, stops, lists or delists a voucher as the owner.
func (s *Site) Control(id int64, action string) Answer {
	s.t.Helper()
	return s.Post(fmt.Sprintf("/admin/vouchers/%d/%s", id, action), OwnerKey, nil)
}

// Key makes a staff key. The shop is 0 for a role that has none.
func (s *Site) Key(role string, shopID int64) string {
	s.t.Helper()
	return Data[struct{ Key string }](s.Post("/admin/keys", OwnerKey, JSON{"name": role, "role": role, "shopId": shopID})).Key
}

// Shoppers logs in n new shoppers and returns their tokens.
func (s *Site) Shoppers(n int) []string {
	s.t.Helper()
	ids := make([]string, n)
	for i := range ids {
		ids[i] = fmt.Sprint("shopper-", s.shoppers.Add(1))
	}
	return Data[[]string](s.Post("/admin/sessions", OwnerKey, JSON{"externalIds": ids}))
}

// Shopper logs in one new shopper.
func (s *Site) Shopper() string {
	s.t.Helper()
	return s.Shoppers(1)[0]
}

// Buy tries to buy a seckill voucher.
func (s *Site) Buy(voucherID int64, token string, headers ...string) Answer {
	s.t.Helper()
	return s.Post(fmt.Sprint("/voucher-order/seckill/", voucherID), token, nil, headers...)
}

// Order reads an order as its shopper.
func (s *Site) Order(id, token string) Order {
	s.t.Helper()
	return Data[Order](s.Get("/voucher-order/"+id, token))
}

// Notify sends a signed payment notice.
func (s *Site) Notify(orderID, transactionID string, amount int64) Answer {
	s.t.Helper()
	body := fmt.Sprintf(`{"orderId":%q,"transactionId":%q,"amount":%d,"payType":2}`, orderID, transactionID, amount)
	return s.Post("/payments/notify", "", body, s.Sign(body, time.Now())...)
}

// Sign returns the headers of a payment notice that was sent at some moment.
func (s *Site) Sign(body string, sent time.Time) []string {
	s.t.Helper()
	signer, err := standardwebhooks.NewWebhook(PaymentSecret)
	require.NoError(s.t, err)
	id := rand.Text()
	signature, err := signer.Sign(id, sent, []byte(body))
	require.NoError(s.t, err)
	return []string{"Webhook-Id", id, "Webhook-Timestamp", strconv.FormatInt(sent.Unix(), 10), "Webhook-Signature", signature}
}

// NewKey is a staff key as the answer to its making shows it.
type NewKey struct {
	ID  int64
	Key string
}
