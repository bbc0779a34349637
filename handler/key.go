package handler

import "github.com/seckill/seckill/model"

func (h *Handler) ownKey(c *call) error {
	return c.reply(c.key, nil)
}

func (h *Handler) keys(c *call) error {
	keys, err := h.service.Keys(c.ctx())
	return c.reply(views(keys, asIs), err)
}

func (h *Handler) createKey(c *call) error {
	var form struct {
		Name   string     `json:"name"`
		Role   model.Role `json:"role"`
		ShopID int64      `json:"shopId"`
	}
	if err := c.body(&form); err != nil {
		return err
	}
	key, secret, err := h.service.CreateKey(c.ctx(), c.key.Actor(), model.Key{Name: form.Name, Role: form.Role, ShopID: form.ShopID})
	return c.reply(struct {
		model.Key
		Secret string `json:"key"`
	}{key, secret}, err)
}

func (h *Handler) revokeKey(c *call) error {
	return c.done(h.service.RevokeKey(c.ctx(), c.key.Actor(), c.id))
}
