// Package loadgen sends a crowd to a running service over HTTP, and checks its answers against what it stored.
package loadgen

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/seckill/seckill/model"
)

const loginsPerCall = 1000

// Progress is told that a stage of so many steps begins. What it returns is told of the steps, concurrently.
type Progress func(stage string, steps int) (advance func(steps int))

// Run logs the shoppers in, publishes a voucher, rushes it, and reads back its orders. The plan must be valid.
func (c *Client) Run(ctx context.Context, plan Plan, progress Progress) (Report, error) {
	plan.Connections = min(plan.Connections, plan.Shoppers)
	tokens, err := c.logIn(ctx, plan, progress("Logging in", plan.Shoppers))
	if err != nil {
		return Report{}, err
	}
	voucherID, err := c.publish(ctx, plan)
	if err != nil {
		return Report{}, err
	}
	attempts, err := c.rush(ctx, plan, voucherID, tokens, progress("Buying", plan.Shoppers))
	if plan.isTest() {
		err = errors.Join(err, c.delist(context.WithoutCancel(ctx), voucherID))
	}
	if err != nil {
		return Report{}, err
	}
	books, err := c.readBooks(ctx, voucherID, progress)
	if err != nil {
		return Report{}, err
	}
	return newReport(plan, voucherID, attempts, books), nil
}

// TestTokens logs in so many test shoppers, for another program to send.
func (c *Client) TestTokens(ctx context.Context, shoppers int, progress Progress) ([]string, error) {
	if err := model.CheckRange("--shoppers", shoppers, 1, maxShoppers); err != nil {
		return nil, err
	}
	return c.logIn(ctx, Plan{Shoppers: shoppers}, progress("Logging in", shoppers))
}

// logIn uses the same accounts on every run, so that repeated tests add no more.
func (c *Client) logIn(ctx context.Context, plan Plan, advance func(int)) (tokens []string, err error) {
	for len(tokens) < plan.Shoppers {
		form := struct {
			ExternalIDs []string `json:"externalIds"`
			Test        bool     `json:"test"`
		}{make([]string, min(loginsPerCall, plan.Shoppers-len(tokens))), plan.isTest()}
		for i := range form.ExternalIDs {
			form.ExternalIDs[i] = fmt.Sprint("shopper-", len(tokens)+i+1)
		}
		var issued []string
		if _, err := c.call(ctx, http.MethodPost, "/admin/sessions", form, &issued); err != nil {
			return nil, err
		}
		tokens = append(tokens, issued...)
		advance(len(issued))
	}
	return tokens, nil
}

// Offer is a voucher to publish. One with stock is a seckill voucher.
type Offer struct {
	ShopID int64 `json:"shopId,omitzero"`
	model.Terms
	Stock     int        `json:"stock,omitzero"`
	BeginTime time.Time  `json:"beginTime,omitzero"`
	EndTime   time.Time  `json:"endTime,omitzero"`
	Mode      model.Mode `json:"mode,omitzero"`
	Test      bool       `json:"test,omitzero"`
}

// Publish returns the new voucher's ID.
func (c *Client) Publish(ctx context.Context, offer Offer) (int64, error) {
	if offer.Stock == 0 {
		return c.Create(ctx, "/voucher", offer)
	}
	return c.Create(ctx, "/voucher/seckill", offer)
}

func (c *Client) publish(ctx context.Context, plan Plan) (int64, error) {
	offer := Offer{
		ShopID: plan.ShopID, Terms: model.Terms{Title: "100 for 50", PayValue: 5000, ActualValue: 10000},
		Stock: plan.Stock, EndTime: time.Now().Add(24 * time.Hour),
	}
	if plan.isTest() {
		offer.Title, offer.Test = "Load test", true
	}
	return c.Publish(ctx, offer)
}

// delist hides a test voucher even from those who guess its ID. It waits for the voucher's lock,
// so no purchase that went unanswered can commit afterwards.
func (c *Client) delist(ctx context.Context, voucherID int64) error {
	_, err := c.call(ctx, http.MethodPost, fmt.Sprintf("/admin/vouchers/%d/delist", voucherID), nil, nil)
	return err
}

// books are what the service says that it stored.
type books struct {
	stockLeft int
	orderIDs  map[string]bool
}

func (c *Client) readBooks(ctx context.Context, voucherID int64, progress Progress) (books, error) {
	var voucher struct{ Stock, TotalStock int }
	if _, err := c.call(ctx, http.MethodGet, fmt.Sprint("/admin/vouchers/", voucherID), nil, &voucher); err != nil {
		return books{}, err
	}
	b := books{stockLeft: voucher.Stock, orderIDs: map[string]bool{}}
	advance := progress("Reading the orders", voucher.TotalStock-voucher.Stock)
	for cursor := ""; ; {
		var orders []struct{ ID string }
		path := fmt.Sprintf("/admin/orders?voucherId=%d&limit=%d&cursor=%s", voucherID, model.MaxPageSize, cursor)
		next, err := c.call(ctx, http.MethodGet, path, nil, &orders)
		if err != nil {
			return books{}, err
		}
		for _, order := range orders {
			b.orderIDs[order.ID] = true
		}
		advance(len(orders))
		if cursor = next; cursor == "" {
			return b, nil
		}
	}
}
