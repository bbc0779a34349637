package model

import "time"

// RefundReason says why money is owed.
type RefundReason string

// The reasons. All but ReasonOrderRefund are money that could not be applied.
const (
	ReasonOrderRefund   RefundReason = "order_refund"
	ReasonLate          RefundReason = "late"
	ReasonSecondPayment RefundReason = "second_payment"
	ReasonWrongAmount   RefundReason = "wrong_amount"
	ReasonUnknownOrder  RefundReason = "unknown_order"
)

// Refund is money owed to a shopper, until staff say that they paid it out.
type Refund struct {
	ID            int64        `json:"id"`
	TransactionID string       `json:"transactionId,omitzero"`
	OrderID       int64        `json:"orderId,string"`
	VoucherID     int64        `json:"voucherId,omitzero"`
	ShopID        int64        `json:"shopId,omitzero"`
	Amount        int64        `json:"amount"`
	PayType       PayType      `json:"payType,omitzero"`
	Reason        RefundReason `json:"reason"`
	CreateTime    time.Time    `json:"createTime"`
	SettleTime    *time.Time   `json:"settleTime,omitzero"`
}

// Cursor is the refund's place in a list.
func (r Refund) Cursor() Cursor { return Cursor{r.CreateTime, r.ID} }

// Refund starts the refund of a paid order. Its code stops working; its unit stays taken.
func (l *Ledger) Refund(o *Order, by Key) error {
	moved, err := l.move(o, ActionRefund, by.Actor())
	if moved && o.Amount > 0 {
		l.owe(Refund{TransactionID: o.TransactionID, OrderID: o.ID, Amount: o.Amount, PayType: o.PayType, Reason: ReasonOrderRefund})
	}
	return err
}

// CompleteRefund records that the money went back, and frees the unit.
func (l *Ledger) CompleteRefund(o *Order, by Key) error {
	moved, err := l.move(o, ActionCompleteRefund, by.Actor())
	if moved {
		o.RefundTime = &l.Now
		l.Settled = append(l.Settled, o.ID)
	}
	return err
}

func (l *Ledger) owe(r Refund) {
	r.VoucherID, r.ShopID, r.CreateTime = l.Voucher.ID, l.Voucher.ShopID, l.Now
	l.Refunds = append(l.Refunds, r)
}
