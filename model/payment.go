package model

import (
	"cmp"
	"reflect"
	"slices"
	"time"
)

// PayType is how an order was paid: 1 balance, 2 Alipay, 3 WeChat, 4 any other.
type PayType int64

// PayOther covers cash and every provider without a number of its own.
const PayOther PayType = 4

// Validate refuses an unknown way to pay.
func (p PayType) Validate() error {
	return CheckRange("payType", int64(p), 1, int64(PayOther))
}

// PaymentOutcome is what became of some money.
type PaymentOutcome string

// The outcomes. Duplicate is only ever answered, and Undone only ever stored.
const (
	OutcomePaid      PaymentOutcome = "paid"
	OutcomeDuplicate PaymentOutcome = "duplicate"
	OutcomeRefundDue PaymentOutcome = "refund_due"
	OutcomeUndone    PaymentOutcome = "undone"
)

// Notice is a payment provider's word that money arrived.
type Notice struct {
	OrderID       int64
	TransactionID string
	Amount        int64
	PayType       PayType
}

// Payment is money received. Rows are only added: undoing one adds its negative.
type Payment struct {
	ID            int64
	TransactionID *string // nil at a till
	OrderID       int64
	VoucherID     int64
	ShopID        int64
	Amount        int64
	PayType       PayType
	Outcome       PaymentOutcome
	CreateTime    time.Time
}

// Validate names the first field that is wrong.
func (n Notice) Validate() error {
	if n.OrderID <= 0 {
		return Missing("orderId")
	}
	if n.TransactionID == "" {
		return Missing("transactionId")
	}
	return cmp.Or(CheckReference("transactionId", n.TransactionID), CheckRange("amount", n.Amount, 1, MaxMoney), n.PayType.Validate())
}

// Repeats answers a notice whose transaction is already recorded as p.
func (n Notice) Repeats(p Payment) (PaymentOutcome, error) {
	if p.OrderID != n.OrderID || p.Amount != n.Amount {
		return "", ErrTransactionConflict
	}
	return OutcomeDuplicate, nil
}

// Receive records the money of a notice: it pays the order, or becomes a refund due. The order is nil if
// there is none, and recorded holds the stored payments that may have the notice's transaction.
func (l *Ledger) Receive(n Notice, o *Order, recorded map[string]Payment) (PaymentOutcome, error) {
	if p, ok := recorded[n.TransactionID]; ok {
		return n.Repeats(p)
	}
	outcome := OutcomePaid
	if reason := l.whyNotApplied(n, o); reason != "" {
		outcome = OutcomeRefundDue
		l.owe(Refund{TransactionID: n.TransactionID, OrderID: n.OrderID, Amount: n.Amount, PayType: n.PayType, Reason: reason})
		l.record(ActionOweRefund, ByPayment, n.OrderID, string(reason))
	} else {
		if err := l.pay(o, n.PayType, ByPayment); err != nil {
			return "", err
		}
		o.TransactionID = n.TransactionID
	}
	recorded[n.TransactionID] = l.book(Payment{TransactionID: &n.TransactionID, OrderID: n.OrderID, Amount: n.Amount, PayType: n.PayType, Outcome: outcome})
	return outcome, nil
}

func (l *Ledger) whyNotApplied(n Notice, o *Order) RefundReason {
	switch {
	case o == nil:
		return ReasonUnknownOrder
	case o.Status == Cancelled, o.Status == Unpaid && l.Voucher.Control == Voided:
		return ReasonLate
	case o.Status != Unpaid:
		return ReasonSecondPayment
	case o.Amount != n.Amount:
		return ReasonWrongAmount
	default:
		return ""
	}
}

// MarkPaid records money taken at a till.
func (l *Ledger) MarkPaid(o *Order, payType PayType, by Key) error {
	if o.Status == Unpaid && l.Voucher.Control == Voided {
		return ErrVoided
	}
	if err := l.pay(o, payType, by.Actor()); err != nil {
		return err
	}
	o.PaidAtTill = true
	l.book(Payment{OrderID: o.ID, Amount: o.Amount, PayType: payType, Outcome: OutcomePaid})
	return nil
}

// PaidAtTillOf reports whether the order, with this history, stands as MarkPaid with this key left it.
// That tells a till's retry from a second till, which must not take the money again.
func (o *Order) PaidAtTillOf(by Key, payType PayType, history []Event) bool {
	for _, e := range slices.Backward(history) {
		if e.Action == ActionPay {
			return o.Status == Paid && o.PaidAtTill && o.PayType == payType && reflect.DeepEqual(e.Actor, by.Actor())
		}
	}
	return false
}

// UndoPayment puts an order back as it was before MarkPaid, with its old time to pay.
func (l *Ledger) UndoPayment(o *Order, by Key) error {
	if o.Status == Paid && !o.PaidAtTill {
		return ErrNotPaidAtTill
	}
	if _, err := l.move(o, ActionUndoPayment, by.Actor()); err != nil {
		return err
	}
	l.book(Payment{OrderID: o.ID, Amount: -o.Amount, PayType: o.PayType, Outcome: OutcomeUndone})
	o.PaidAtTill, o.PayType, o.PayTime, o.RedeemCode = false, 0, nil, ""
	l.remind(o)
	return nil
}

func (l *Ledger) pay(o *Order, payType PayType, by Actor) error {
	if _, err := l.move(o, ActionPay, by); err != nil {
		return err
	}
	o.PayType = payType
	l.issueCode(o)
	return nil
}

func (l *Ledger) issueCode(o *Order) {
	o.PayTime, o.RedeemCode = &l.Now, NewRedeemCode()
	l.Codes = append(l.Codes, IssuedCode{Code: o.RedeemCode, OrderID: o.ID})
}

func (l *Ledger) book(p Payment) Payment {
	p.VoucherID, p.ShopID, p.CreateTime = l.Voucher.ID, l.Voucher.ShopID, l.Now
	l.Payments = append(l.Payments, p)
	return p
}

// Cursor is the payment's place in a list.
func (p Payment) Cursor() Cursor { return Cursor{p.CreateTime, p.ID} }
