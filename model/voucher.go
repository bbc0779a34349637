package model

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"time"
)

// VoucherType tells a flash sale from a voucher that is always on offer.
type VoucherType int8

// The types of voucher.
const (
	Ordinary VoucherType = 0
	Seckill  VoucherType = 1
)

// Listing says whether shoppers can see a voucher.
type Listing int8

// The listings. Any other value, from an adopted database, counts as delisted.
const (
	Listed   Listing = 1
	Delisted Listing = 2
)

// Control is what staff last did to a sale. Stopped and Voided are final.
type Control int8

// The controls.
const (
	Running Control = iota
	Paused
	Stopped
	Voided
)

// State sums up whether a voucher can be bought at some moment.
type State string

// The states.
const (
	StateNotStarted State = "not_started"
	StateOnSale     State = "on_sale"
	StateSoldOut    State = "sold_out"
	StatePaused     State = "paused"
	StateEnded      State = "ended"
	StateStopped    State = "stopped"
	StateVoided     State = "voided"
	StateDelisted   State = "delisted"
)

// Limits on a voucher's terms.
const (
	MaxPerUserLimit     = 1000
	MaxPayWithinSeconds = 30 * 24 * 3600
	MaxRedeemShops      = 1000
)

// Voucher is what a shop offers.
type Voucher struct {
	ID     int64 `json:"id"`
	ShopID int64 `json:"shopId,omitzero"`
	Terms
	Type       VoucherType `json:"type"`
	Status     Listing     `json:"status"`
	Control    Control     `json:"-"`
	IsTest     bool        `json:"test,omitzero"` // made by a load test; it has no shop
	PublishKey *string     `json:"-"`
	Sale       Sale        `json:"-" gorm:"embedded"` // zero for an ordinary voucher
	Tally      Tally       `json:"-" gorm:"embedded"`
	CreateTime time.Time   `json:"createTime"`
	UpdateTime time.Time   `json:"updateTime"`
}

// Terms are the part of a voucher that staff write.
type Terms struct {
	Title            string       `json:"title"`
	SubTitle         string       `json:"subTitle,omitzero"`
	Rules            string       `json:"rules,omitzero"`
	PayValue         int64        `json:"payValue"`
	ActualValue      int64        `json:"actualValue"`
	PerUserLimit     *int64       `json:"perUserLimit,omitzero"`
	PayWithinSeconds *int64       `json:"payWithinSeconds,omitzero"`
	UseBeginTime     *time.Time   `json:"useBeginTime,omitzero"`
	UseEndTime       *time.Time   `json:"useEndTime,omitzero"`
	RedeemShopIDs    *RedeemShops `json:"redeemShopIds,omitzero" gorm:"column:redeem_shop_ids;serializer:json"`
}

// Sale is the stock and the window of a seckill voucher. The window excludes its end.
type Sale struct {
	Stock      int64     `json:"stock"`
	TotalStock int64     `json:"totalStock"`
	BeginTime  time.Time `json:"beginTime"`
	EndTime    time.Time `json:"endTime"`
	Allotment
	Waiting  int64  `json:"waiting,omitzero"` // open entries
	SeedHash string `json:"seedHash,omitzero"`
}

// RedeemShops are the shops, besides its own, that take a voucher.
type RedeemShops struct {
	All bool    `json:"all,omitzero"`
	IDs []int64 `json:"ids,omitzero"`
}

// Equal reports whether both name the same shops. Nil names none.
func (r *RedeemShops) Equal(other *RedeemShops) bool {
	a, b := cmp.Or(r, &RedeemShops{}), cmp.Or(other, &RedeemShops{})
	return a.All == b.All && slices.Equal(a.IDs, b.IDs)
}

// Cursor is the voucher's place in a list.
func (v Voucher) Cursor() Cursor { return Cursor{v.CreateTime, v.ID} }

// State is the voucher's state at a moment. One that can no longer be used is no longer sold.
func (v *Voucher) State(now time.Time) State {
	seckill := v.Type == Seckill
	switch {
	case v.Status != Listed:
		return StateDelisted
	case v.Control == Voided:
		return StateVoided
	case v.Control == Stopped:
		return StateStopped
	case seckill && !now.Before(v.Sale.EndTime), v.UseEndTime != nil && !now.Before(*v.UseEndTime):
		return StateEnded
	case v.Control == Paused:
		return StatePaused
	case seckill && now.Before(v.Sale.BeginTime):
		return StateNotStarted
	case seckill && v.Sale.Mode != ModeDraw && (v.Sale.Stock <= 0 || v.Sale.Waiting > 0): // a free unit is for the first in line
		return StateSoldOut
	default:
		return StateOnSale
	}
}

// ValidIn reports whether a shop takes the voucher.
func (v *Voucher) ValidIn(shopID int64) bool {
	shops := v.RedeemShopIDs
	return shopID == v.ShopID || shops != nil && (shops.All || slices.Contains(shops.IDs, shopID))
}

// Open readies a new voucher for publishing, or names what is wrong with it.
func (v *Voucher) Open(now time.Time) error {
	v.CreateTime, v.UpdateTime = now, now
	switch {
	case v.IsTest && (v.ShopID != 0 || v.RedeemShopIDs != nil):
		return Invalid("shopId", "must be left out of a test voucher", "测试券不能属于店铺")
	case !v.IsTest && v.ShopID == 0:
		return Missing("shopId")
	}
	if v.Type == Seckill {
		v.Sale.TotalStock = v.Sale.Stock
		v.Sale.BeginTime = cmp.Or(v.Sale.BeginTime, now)
		if err := CheckRange("stock", v.Sale.Stock, 1, MaxCount); err != nil {
			return err
		}
	}
	return v.settleTerms()
}

// Repeats reports whether v, opened at a later moment, asks for what was published as earlier.
func (v *Voucher) Repeats(earlier *Voucher) bool {
	a, b := v.Sale, earlier.Sale
	sameBegin := a.BeginTime.Equal(b.BeginTime) || a.BeginTime.Equal(v.CreateTime) // left out, so it was the moment of opening
	return v.Type == earlier.Type && v.sameTerms(earlier.Terms) &&
		a.Allotment == b.Allotment && a.TotalStock == b.TotalStock && sameBegin && a.EndTime.Equal(b.EndTime)
}

// sameTerms compares as JSON, since a stored time need not have the representation that it was given in.
func (t Terms) sameTerms(other Terms) bool {
	a, _ := json.Marshal(t) // years are checked on input, so it cannot fail
	b, _ := json.Marshal(other)
	return bytes.Equal(a, b)
}

// settleTerms gives a limit to what would otherwise be taken by one shopper, and checks the rest.
func (v *Voucher) settleTerms() error {
	if v.PerUserLimit == nil && (v.Type == Seckill || v.PayValue == 0) {
		v.PerUserLimit = new(int64(1))
	}
	return cmp.Or(
		checkRequiredText("title", v.Title, 255),
		checkText("subTitle", v.SubTitle, 255),
		checkText("rules", v.Rules, 1024),
		CheckRange("payValue", v.PayValue, 0, MaxMoney),
		CheckRange("actualValue", v.ActualValue, 0, MaxMoney),
		checkOptionalRange("perUserLimit", v.PerUserLimit, 1, MaxPerUserLimit),
		checkOptionalRange("payWithinSeconds", v.PayWithinSeconds, 1, MaxPayWithinSeconds),
		checkOrder("useBeginTime", "useEndTime", v.UseBeginTime, v.UseEndTime),
		v.checkWindow(),
		v.settleAllotment(),
	)
}

func (v *Voucher) checkWindow() error {
	switch {
	case v.Type == Ordinary && !v.Sale.BeginTime.IsZero():
		return OnlyForSeckill("beginTime")
	case v.Type == Ordinary && !v.Sale.EndTime.IsZero():
		return OnlyForSeckill("endTime")
	case v.Type == Ordinary:
		return nil
	case v.Sale.BeginTime.IsZero():
		return Missing("beginTime")
	case v.Sale.EndTime.IsZero():
		return Missing("endTime")
	}
	return checkOrder("beginTime", "endTime", &v.Sale.BeginTime, &v.Sale.EndTime)
}

// OnlyForSeckill refuses a field that an ordinary voucher would silently lose.
func OnlyForSeckill(field string) error {
	return Invalid(field, "is only for seckill vouchers (POST /voucher/seckill)", "仅适用于秒杀券（POST /voucher/seckill）")
}
