package handler

import "github.com/seckill/seckill/model"

type shopForm struct {
	*model.Shop
	CreateTime readOnly `json:"createTime"`
	UpdateTime readOnly `json:"updateTime"`
	Distance   readOnly `json:"distance"`
}

func (h *Handler) shop(c *call) error {
	return c.reply(h.service.Shop(c.ctx(), c.id))
}

func (h *Handler) shops(c *call) error {
	return list(c, c.query(), asIs, func(paging model.Paging) (model.Page[model.Shop], error) {
		return h.service.Shops(c.ctx(), c.key, paging)
	})
}

func (h *Handler) createShop(c *call) error {
	var shop model.Shop
	if err := c.body(&shopForm{Shop: &shop}); err != nil {
		return err
	}
	return c.reply(h.service.CreateShop(c.ctx(), c.key, shop))
}

func (h *Handler) editShop(c *call) error {
	body, err := c.rawBody(maxBody)
	if err != nil {
		return err
	}
	edit := func(shop *model.Shop) error { return c.decode(body, &shopForm{Shop: shop}) }
	var named model.Shop
	if err := edit(&named); err != nil {
		return err
	}
	if named.ID == 0 {
		return model.Missing("id")
	}
	return c.reply(named.ID, h.service.EditShop(c.ctx(), c.key, named.ID, edit))
}
