package handler

import (
	"fmt"

	"github.com/seckill/seckill/model"
)

// voucherForm is a voucher as a GET shows it, so that a client can send one back.
type voucherForm struct {
	*model.Draft
	ShopID int64  `json:"shopId"`
	Type   *int64 `json:"type"`
	Status int64  `json:"status"`
	Stock  *int64 `json:"stock"`
	Test   bool   `json:"test"`

	ID         readOnly `json:"id"`
	TotalStock readOnly `json:"totalStock"`
	Waiting    readOnly `json:"waiting"`
	SeedHash   readOnly `json:"seedHash"`
	State      readOnly `json:"state"`
	CreateTime readOnly `json:"createTime"`
	UpdateTime readOnly `json:"updateTime"`
}

func (h *Handler) publish(kind model.VoucherType) serve {
	return func(c *call) error {
		// A price that was left out must not make the voucher free.
		const unset = -1 << 63
		form := voucherForm{Draft: &model.Draft{Terms: model.Terms{PayValue: unset, ActualValue: unset}}, Status: int64(model.Listed)}
		if err := c.body(&form); err != nil {
			return err
		}
		switch {
		case form.PayValue == unset:
			return model.Missing("payValue")
		case form.ActualValue == unset:
			return model.Missing("actualValue")
		case form.Type != nil && *form.Type != int64(kind):
			return model.Invalid("type", fmt.Sprintf("must be %d on this route, or left out", kind), fmt.Sprintf("在此接口必须是 %d 或不填", kind))
		case kind == model.Seckill && form.Stock == nil:
			return model.Missing("stock")
		case kind == model.Ordinary && form.Stock != nil:
			return model.OnlyForSeckill("stock")
		}
		if err := model.CheckRange("status", form.Status, int64(model.Listed), int64(model.Delisted)); err != nil {
			return err
		}
		v := model.Voucher{
			ShopID: form.ShopID, Terms: form.Terms, Type: kind, Status: model.Listing(form.Status), IsTest: form.Test,
			Sale: model.Sale{BeginTime: form.BeginTime, EndTime: form.EndTime, Allotment: form.Allotment},
		}
		if form.Stock != nil {
			v.Sale.Stock = *form.Stock
		}
		return c.reply(h.service.Publish(c.ctx(), c.key, v, c.idempotencyKey()))
	}
}

// editVoucher takes only the draft from the form: stock and listing have routes of their own.
func (h *Handler) editVoucher(c *call) error {
	body, err := c.rawBody(maxBody)
	if err != nil {
		return err
	}
	edit := func(draft *model.Draft) error { return c.decode(body, &voucherForm{Draft: draft}) }
	return c.done(h.service.EditVoucher(c.ctx(), c.key, c.id, edit))
}
