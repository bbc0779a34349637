package model

import (
	"crypto/rand"
	"slices"
	"strconv"
	"time"
)

// Topic is the type of a webhook's event.
type Topic string

// The topics that follow from no transition. Those on refunds are about money that could not be
// applied; an order's own refund has only order topics, so that nobody pays it back twice.
const (
	TopicCreated       Topic = "order.created"
	TopicHandedOut     Topic = "order.handed_out"
	TopicRefundDue     Topic = "refund.due"
	TopicRefundSettled Topic = "refund.settled"
)

var topics = map[Action]Topic{
	ActionHandOut:        TopicHandedOut,
	ActionPay:            "order.paid",
	ActionUndoPayment:    "order.payment_undone",
	ActionCancel:         "order.cancelled",
	ActionExpire:         "order.cancelled",
	ActionRedeem:         "order.redeemed",
	ActionUndoRedemption: "order.redemption_undone",
	ActionRefund:         "order.refunding",
	ActionCompleteRefund: "order.refunded",
}

// Webhook is one event for the operator's receiver, on an order or on a refund. It is stored as JSON,
// in which an order has no redeem code.
type Webhook struct {
	ID      string    `json:"id"`
	Topic   Topic     `json:"type"`
	Time    time.Time `json:"time"`
	Expired bool      `json:"expired,omitzero"`
	Order   *Order    `json:"order,omitzero"` // as the transaction left it
	Refund  *Refund   `json:"refund,omitzero"`
}

// OrderID is the order that the event is about. That of a refund need not exist.
func (w Webhook) OrderID() int64 {
	if w.Order != nil {
		return w.Order.ID
	}
	return w.Refund.OrderID
}

// Delivery holds the webhooks of one transaction, for as long as the receiver has not taken them.
type Delivery struct {
	ID         int64     `json:"id"`
	Events     int       `json:"events"`
	Topic      Topic     `json:"type"`           // of the first event
	OrderID    int64     `json:"orderId,string"` // of the first event
	Attempts   int       `json:"attempts"`
	LastError  string    `json:"lastError"`
	CreateTime time.Time `json:"createTime"`
	DueTime    time.Time `json:"nextTime"`
	Webhooks   []Webhook `json:"-" gorm:"serializer:json"`
}

// Cursor is the delivery's place in a list.
func (d Delivery) Cursor() Cursor { return Cursor{d.CreateTime, d.ID} }

// Carry replaces the delivery's webhooks with one or more others.
func (d *Delivery) Carry(webhooks []Webhook) {
	d.Webhooks, d.Events, d.Topic, d.OrderID = webhooks, len(webhooks), webhooks[0].Topic, webhooks[0].OrderID()
}

// Webhooks are the events of all that the ledger collected.
func (l *Ledger) Webhooks() []Webhook {
	if l.Voucher.IsTest || len(l.Created)+len(l.Events) == 0 {
		return nil
	}
	webhooks, series := make([]Webhook, 0, len(l.Created)+len(l.Events)), "evt_"+rand.Text()+"_"
	add := func(w Webhook) {
		w.ID, w.Time = series+strconv.Itoa(len(webhooks)), l.Now
		webhooks = append(webhooks, w)
	}
	for i := range l.Created {
		o := &l.Created[i]
		add(Webhook{Topic: TopicCreated, Order: o})
		if o.Status == Paid { // it was free
			add(Webhook{Topic: topics[ActionPay], Order: o})
		}
	}
	for _, e := range l.Events {
		if topic, ok := topics[e.Action]; ok {
			add(Webhook{Topic: topic, Order: l.touched(e.OrderID), Expired: e.Action == ActionExpire})
		}
	}
	for i := range l.Refunds {
		if r := &l.Refunds[i]; r.Reason != ReasonOrderRefund {
			add(Webhook{Topic: TopicRefundDue, Refund: r})
		}
	}
	return webhooks
}

// touched is an order that the ledger changed or made.
func (l *Ledger) touched(orderID int64) *Order {
	if o := l.changed[orderID]; o != nil {
		return o
	}
	return &l.Created[slices.IndexFunc(l.Created, func(o Order) bool { return o.ID == orderID })]
}

// Settlement is the event of a refund that was paid out at some moment.
func (r Refund) Settlement(moment time.Time) Webhook {
	r.SettleTime = &moment
	return Webhook{ID: "evt_" + rand.Text(), Topic: TopicRefundSettled, Time: moment, Refund: &r}
}

// ErrWebhookNotFound also refuses the replay of a delivery that has succeeded since.
var ErrWebhookNotFound = coded(KindNotFound, "WEBHOOK_NOT_FOUND", "There is no such delivery; it may have succeeded since", "该推送不存在，或已送达")
