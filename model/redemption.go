package model

import (
	"cmp"
	"fmt"
)

// Redemption is a till's request to use a code.
type Redemption struct {
	Code   string
	ShopID int64  // 0 means the voucher's own shop
	Key    string // the Idempotency-Key, if any
}

// Redeem uses an order up, once.
func (l *Ledger) Redeem(o *Order, r Redemption, by Key) error {
	v := &l.Voucher
	shopID := cmp.Or(r.ShopID, v.ShopID)
	switch {
	case o.RedeemCode != r.Code:
		return ErrCodeNotFound
	case !v.ValidIn(shopID):
		return ErrWrongShop
	case o.Status == Redeemed && r.Key != "" && r.Key == o.RedeemKey && shopID == o.RedeemShopID:
		return nil
	case o.Status == Redeemed:
		return ErrAlreadyRedeemed.With(Details{OrderID: o.ID, UseTime: o.UseTime, ShopID: o.RedeemShopID})
	case o.Status != Paid:
		return ErrWrongState.With(Details{Status: o.Status})
	case v.Control == Voided:
		return ErrVoided
	case v.UseBeginTime != nil && l.Now.Before(*v.UseBeginTime):
		return ErrNotYetValid.With(Details{BeginTime: v.UseBeginTime})
	case v.UseEndTime != nil && !l.Now.Before(*v.UseEndTime):
		return ErrNoLongerValid.With(Details{EndTime: v.UseEndTime})
	}
	if _, err := l.move(o, ActionRedeem, by.Actor()); err != nil {
		return err
	}
	o.UseTime, o.RedeemShopID, o.RedeemKey = &l.Now, shopID, r.Key
	l.Events[len(l.Events)-1].Detail = fmt.Sprint("shopId ", shopID) // an undo clears it from the order
	return nil
}

// UndoRedemption makes a code usable again. Only the shop that took it may.
func (l *Ledger) UndoRedemption(o *Order, by Key) error {
	if o.Status == Redeemed && !by.WorksIn(cmp.Or(o.RedeemShopID, l.Voucher.ShopID)) {
		return ErrWrongShop
	}
	if _, err := l.move(o, ActionUndoRedemption, by.Actor()); err != nil {
		return err
	}
	o.UseTime, o.RedeemShopID, o.RedeemKey = nil, 0, ""
	if l.Voucher.Control == Voided {
		return l.Refund(o, by) // the void passed this order by, and its code can never be used again
	}
	return nil
}
