package model

import "time"

// Action names something that was done. Those on orders are in order.go.
type Action string

// Actions on vouchers, shops, refunds and keys.
const (
	ActionPublish      Action = "publish"
	ActionEdit         Action = "edit"
	ActionList         Action = "list"
	ActionDelist       Action = "delist"
	ActionPause        Action = "pause"
	ActionResume       Action = "resume"
	ActionStop         Action = "stop"
	ActionVoid         Action = "void"
	ActionRestock      Action = "restock"
	ActionCreateShop   Action = "create_shop"
	ActionEditShop     Action = "edit_shop"
	ActionOweRefund    Action = "owe_refund"
	ActionSettleRefund Action = "settle_refund"
	ActionCreateKey    Action = "create_key"
	ActionRevokeKey    Action = "revoke_key"
)

// Actor is who did something.
type Actor struct {
	Name  string `json:"actor" gorm:"column:actor"`
	KeyID *int64 `json:"keyId,omitzero"`
	Staff bool   `json:"byStaff" gorm:"column:by_staff"`
}

// The actors that are not staff.
var (
	ByShopper = Actor{Name: "shopper"}
	ByPayment = Actor{Name: "payment"}
	BySystem  = Actor{Name: "system"}
)

// Event is one line of an order's history or of the record of what staff did.
type Event struct {
	ID     int64  `json:"-"`
	Action Action `json:"action"`
	Actor
	ShopID     int64     `json:"shopId,omitzero"`
	VoucherID  int64     `json:"voucherId,omitzero"`
	OrderID    int64     `json:"orderId,omitzero,string"`
	Detail     string    `json:"detail,omitzero"`
	CreateTime time.Time `json:"time"`
}

// Cursor is the event's place in a list.
func (e Event) Cursor() Cursor { return Cursor{e.CreateTime, e.ID} }
