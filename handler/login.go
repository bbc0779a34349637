package handler

import (
	"net/http"
	"time"

	"github.com/seckill/seckill/service"
)

func (h *Handler) sendCode(c *call) error {
	c.timeout = max(c.timeout, service.StaffTimeout) // the operator's sender may be slow
	q := c.query()
	if q.checkPhonePlus(); q.err != nil {
		return q.err
	}
	return c.done(h.service.SendCode(c.ctx(), c.Query("phone"), c.address()))
}

func (h *Handler) login(c *call) error {
	var form struct {
		Phone typedText `json:"phone"`
		Code  typedText `json:"code"`
	}
	if err := c.body(&form); err != nil {
		return err
	}
	return c.reply(h.service.Login(c.ctx(), string(form.Phone), string(form.Code), c.address()))
}

func (h *Handler) me(c *call) error {
	return c.reply(h.service.Me(c.ctx(), c.credential()))
}

func (h *Handler) logout(c *call) error {
	return c.done(h.service.Logout(c.ctx(), c.credential()))
}

func (h *Handler) openSessions(c *call) error {
	var form struct {
		ExternalIDs []typedText `json:"externalIds"`
		Test        bool        `json:"test"`
	}
	// The server's own deadline suits small bodies. This fails only on a connection that is already lost.
	_ = http.NewResponseController(c.Writer).SetReadDeadline(c.arrived.Add(time.Minute))
	body, err := c.rawBody(maxSessionsBody)
	c.arrived = time.Now() // the time for the work starts after the upload
	if err != nil {
		return err
	}
	if err := c.decode(body, &form); err != nil {
		return err
	}
	return c.reply(h.service.OpenSessions(c.ctx(), views(form.ExternalIDs, func(id typedText) string { return string(id) }), form.Test))
}
