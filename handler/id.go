package handler

import (
	"cmp"
	"time"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

func (h *Handler) nextIDs(c *call) error {
	form := struct {
		Prefix string `json:"prefix"`
		Count  int64  `json:"count"`
	}{service.OrderPrefix, 1}
	if err := c.body(&form); err != nil {
		return err
	}
	ids, err := h.service.NextIDs(c.ctx(), form.Prefix, int(form.Count))
	return c.reply(views(ids, func(id int64) orderID { return orderID(id) }), err)
}

func (h *Handler) decodeID(c *call) error {
	parts, err := idworker.Decode(c.id, h.options.IDEpoch)
	if err != nil {
		return model.Unreadable("id", err)
	}
	return c.reply(struct {
		Time     time.Time `json:"time"`
		Sequence uint32    `json:"sequence"`
	}{parts.Time, parts.Sequence}, nil)
}

func (h *Handler) countIDs(c *call) error {
	q := c.query()
	day := param(q, "day", func(text string) (time.Time, error) { return model.ParseTime(text, time.UTC) })
	if q.err != nil {
		return q.err
	}
	return c.reply(h.service.CountIDs(c.ctx(), cmp.Or(c.Query("prefix"), service.OrderPrefix), cmp.Or(day, c.arrived)))
}
