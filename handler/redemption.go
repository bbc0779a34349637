package handler

import "github.com/seckill/seckill/model"

// codeForm travels in a body, even for a look-up, so that codes stay out of access logs.
type codeForm struct {
	Code   typedText `json:"code"`
	ShopID int64     `json:"shopId"`
}

func (h *Handler) lookUpCode(c *call) error {
	var form codeForm
	if err := c.body(&form); err != nil {
		return err
	}
	return c.reply(h.service.LookUpCode(c.ctx(), c.key, string(form.Code)))
}

func (h *Handler) redeem(c *call) error {
	var form codeForm
	if err := c.body(&form); err != nil {
		return err
	}
	return c.reply(h.service.Redeem(c.ctx(), c.key, model.Redemption{Code: string(form.Code), ShopID: form.ShopID, Key: c.idempotencyKey()}))
}
