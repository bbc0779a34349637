package handler

import (
	"slices"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

func (h *Handler) anyone(route serve) gin.HandlerFunc {
	return h.guarded(func(*call) error { return nil }, route)
}

func (h *Handler) shopper(route serve) gin.HandlerFunc {
	return h.guarded(func(c *call) (err error) {
		c.userID, err = h.service.Shopper(c.Request.Context(), c.arrived, c.credential())
		return err
	}, route)
}

func (h *Handler) staff(roles ...model.Role) func(serve) gin.HandlerFunc {
	admit := func(c *call) (err error) {
		c.timeout = max(c.timeout, service.StaffTimeout)
		if c.key, err = h.service.Staff(c.Request.Context(), c.arrived, c.credential()); err == nil && !slices.Contains(roles, c.key.Role) {
			return model.ErrForbidden
		}
		c.trusted = err == nil
		return err
	}
	return func(route serve) gin.HandlerFunc { return h.guarded(admit, route) }
}

// guarded is the path of every API request: admit the caller, read the ID, serve or refuse, and count the outcome.
func (h *Handler) guarded(admit, route serve) gin.HandlerFunc {
	return func(g *gin.Context) {
		c := &call{Context: g, handler: h, arrived: time.Now(), timeout: h.service.Timeout()}
		if h.draining.Load() {
			g.Header("Connection", "close")
		}
		err := admit(c)
		if text, ok := g.Params.Get("id"); ok && err == nil {
			c.id, err = parseID("id", text)
		}
		if err == nil {
			err = route(c)
		}
		if c.cancel != nil {
			c.cancel()
		}
		outcome := "OK"
		if err != nil {
			outcome = h.refuse(g, err)
		}
		h.options.Metrics.Answered(g.Request.Method, g.FullPath(), outcome, c.arrived)
	}
}
