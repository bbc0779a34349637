package model

import (
	"cmp"
	"fmt"
	"reflect"
	"time"
)

// Draft is what staff may edit. It has no stock, so saving back an old copy cannot undo sales.
type Draft struct {
	Terms
	Allotment
	BeginTime time.Time `json:"beginTime"`
	EndTime   time.Time `json:"endTime"`
}

// Draft is a copy of the editable part that shares no memory with the voucher.
func (v *Voucher) Draft() Draft {
	d := Draft{Terms: v.Terms, Allotment: v.Sale.Allotment, BeginTime: v.Sale.BeginTime, EndTime: v.Sale.EndTime}
	d.PerUserLimit, d.PayWithinSeconds = clone(d.PerUserLimit), clone(d.PayWithinSeconds)
	d.UseBeginTime, d.UseEndTime, d.RedeemShopIDs = clone(d.UseBeginTime), clone(d.UseEndTime), clone(d.RedeemShopIDs)
	return d
}

func clone[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return new(*p)
}

// Edit replaces the voucher's terms and window. Orders keep the price that they were sold at.
func (l *Ledger) Edit(d Draft, by Key) error {
	old, v := &l.Voucher, l.Voucher
	v.Terms, v.Sale.Allotment, v.Sale.BeginTime, v.Sale.EndTime = d.Terms, d.Allotment, d.BeginTime, d.EndTime
	if err := cmp.Or(old.Sale.checkEdit(d, l.Now), v.settleTerms()); err != nil {
		return err
	}
	lowered := v.PerUserLimit != nil && (old.PerUserLimit == nil || *v.PerUserLimit < *old.PerUserLimit)
	switch {
	case by.Role != RoleOwner && !v.RedeemShopIDs.Equal(old.RedeemShopIDs):
		return ErrForbidden.With(Details{Field: "redeemShopIds"})
	case lowered && v.Tally.OrderCount > 0:
		return ErrLimitLowered
	case reflect.DeepEqual(&v, old):
		return nil
	}
	detail := ""
	if v.PayValue != old.PayValue {
		detail = fmt.Sprintf("payValue %d → %d", old.PayValue, v.PayValue)
	}
	l.Voucher = v
	l.edited(ActionEdit, by, detail)
	return nil
}

// Steer lists, delists, pauses, resumes, stops or voids a voucher. A repeat changes nothing.
func (l *Ledger) Steer(action Action, by Key) error {
	v := &l.Voucher
	status, control := v.Status, v.Control
	switch action {
	case ActionList:
		status = Listed
	case ActionDelist:
		status = Delisted
	case ActionPause:
		control = Paused
	case ActionResume:
		control = Running
	case ActionStop:
		control = max(control, Stopped)
	case ActionVoid:
		control = Voided
	default:
		return ErrNoRoute
	}
	if v.Control >= Stopped && control < Stopped {
		return ErrStopped
	}
	if status != v.Status || control != v.Control {
		v.Status, v.Control = status, control
		l.edited(action, by, "")
	}
	return nil
}

// Restock sets the total stock, if it is still the one expected. A retry finds it set and changes nothing.
func (l *Ledger) Restock(expectedTotal, total int64, by Key) error {
	sale := &l.Voucher.Sale
	if err := CheckRange("total", total, 0, MaxCount); err != nil {
		return err
	}
	switch {
	case l.Voucher.Type != Seckill:
		return ErrNoStock
	case sale.TotalStock == total:
		return nil
	case sale.TotalStock != expectedTotal:
		return ErrStockChanged.With(Details{TotalStock: &sale.TotalStock})
	case total < sale.TotalStock-sale.Stock:
		return ErrStockBelowSold
	case total < sale.TotalStock && sale.drawClosed(l.Now):
		return ErrDrawClosed
	}
	l.addStock(total - sale.TotalStock)
	sale.TotalStock = total
	l.edited(ActionRestock, by, fmt.Sprintf("totalStock %d → %d", expectedTotal, total))
	return nil
}

// VoidReport counts what voiding a sale did, or on a dry run would do.
type VoidReport struct {
	DryRun    bool  `json:"dryRun"`
	Cancelled int64 `json:"cancelled"`
	Refunding int64 `json:"refunding"`
	Redeemed  int64 `json:"redeemed"` // already used, and left so
}

// Void takes back one order of a voided sale, unless it is past that.
func (l *Ledger) Void(o *Order, by Key, report *VoidReport) error {
	switch o.Status {
	case Unpaid:
		report.Cancelled++
		return l.Cancel(o, by.Actor())
	case Paid:
		report.Refunding++
		return l.Refund(o, by)
	default:
		return nil
	}
}

func (l *Ledger) edited(action Action, by Key, detail string) {
	l.Edited, l.Voucher.UpdateTime = true, l.Now
	l.record(action, by.Actor(), 0, detail)
}
