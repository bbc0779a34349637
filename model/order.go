package model

import "time"

// Status is where an order stands.
type Status int8

// The statuses.
const (
	Unpaid Status = iota + 1
	Paid
	Redeemed
	Cancelled
	Refunding
	Refunded
)

// Actions on an order.
const (
	ActionCreate         Action = "create"
	ActionPay            Action = "pay"
	ActionUndoPayment    Action = "undo_payment"
	ActionCancel         Action = "cancel"
	ActionExpire         Action = "expire"
	ActionRedeem         Action = "redeem"
	ActionUndoRedemption Action = "undo_redemption"
	ActionRefund         Action = "refund"
	ActionCompleteRefund Action = "complete_refund"
)

type transition struct {
	from, to Status
	// repeatable: on an order that is already there, the action succeeds and changes nothing.
	repeatable bool
}

// transitions is an order's whole life: Ledger.move allows nothing else.
var transitions = map[Action]transition{
	ActionPay:            {from: Unpaid, to: Paid},
	ActionUndoPayment:    {from: Paid, to: Unpaid},
	ActionCancel:         {from: Unpaid, to: Cancelled, repeatable: true},
	ActionExpire:         {from: Unpaid, to: Cancelled},
	ActionRedeem:         {from: Paid, to: Redeemed},
	ActionUndoRedemption: {from: Redeemed, to: Paid},
	ActionRefund:         {from: Paid, to: Refunding, repeatable: true},
	ActionCompleteRefund: {from: Refunding, to: Refunded, repeatable: true},
}

// HoldsUnit reports whether an order in this status counts against stock and the shopper's limit.
func (s Status) HoldsUnit() bool { return s != Cancelled && s != Refunded }

// Order is one unit of a voucher, sold to one shopper.
type Order struct {
	ID        int64   `json:"id,string" gorm:"primaryKey;autoIncrement:false"`
	UserID    int64   `json:"userId"`
	VoucherID int64   `json:"voucherId"`
	Amount    int64   `json:"amount"`
	Status    Status  `json:"status"`
	PayType   PayType `json:"payType,omitzero"`

	// Slot numbers the units that a shopper holds of a voucher, under a unique key. It is nil once the
	// unit is given back, and negative on an adopted order that was already over the limit.
	Slot *int64 `json:"-"`
	// Ordinal counts the voucher's orders up to this one, so that sales over time need no scan.
	Ordinal int64 `json:"-"`

	IdempotencyKey string `json:"-"`
	TransactionID  string `json:"transactionId,omitzero"`
	PaidAtTill     bool   `json:"paidAtTill,omitzero"`
	RedeemCode     string `json:"-"`
	RedeemKey      string `json:"-"`
	RedeemShopID   int64  `json:"redeemShopId,omitzero"`

	PayDeadline *time.Time `json:"payDeadline,omitzero"`
	PayTime     *time.Time `json:"payTime,omitzero"`
	UseTime     *time.Time `json:"useTime,omitzero"`
	CancelTime  *time.Time `json:"cancelTime,omitzero"`
	RefundTime  *time.Time `json:"refundTime,omitzero"`
	CreateTime  time.Time  `json:"createTime"`
	UpdateTime  time.Time  `json:"updateTime"`
}

// Cursor is the order's place in a list.
func (o Order) Cursor() Cursor { return Cursor{o.CreateTime, o.ID} }

// OrderDetail is an order with what its reader wants to know of the voucher and the shopper.
type OrderDetail struct {
	Order
	ShopID       int64      `json:"shopId,omitzero"`
	Title        string     `json:"title"`
	ActualValue  int64      `json:"actualValue"`
	UseBeginTime *time.Time `json:"useBeginTime,omitzero"`
	UseEndTime   *time.Time `json:"useEndTime,omitzero"`
	ExternalID   string     `json:"externalId,omitzero"`
}

// SeenBy hides who the shopper is, and how they paid, from a shop that only takes the voucher.
func (o OrderDetail) SeenBy(key Key) OrderDetail {
	if !key.WorksIn(o.ShopID) {
		o.ExternalID, o.TransactionID = "", ""
	}
	return o
}

// OrderFilter picks orders. A zero field picks all.
type OrderFilter struct {
	VoucherID  int64
	ShopID     int64
	UserID     int64
	Status     Status
	Phone      string
	ExternalID string
	Period
}
