package handler

import "github.com/seckill/seckill/model"

func (h *Handler) shopTypes(c *call) error {
	types, err := h.service.ShopTypes(c.ctx())
	return c.reply(views(types, asIs), err)
}

func (h *Handler) createShopType(c *call) error {
	var t model.ShopType
	if err := c.body(&t); err != nil {
		return err
	}
	return c.reply(h.service.CreateShopType(c.ctx(), c.key, t))
}

func (h *Handler) editShopType(c *call) error {
	body, err := c.rawBody(maxBody)
	if err != nil {
		return err
	}
	return c.done(h.service.EditShopType(c.ctx(), c.key, c.id, func(t *model.ShopType) error { return c.decode(body, t) }))
}

func (h *Handler) deleteShopType(c *call) error {
	return c.done(h.service.DeleteShopType(c.ctx(), c.key, c.id))
}
