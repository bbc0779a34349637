package handler

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

const staffTimeout = service.StaffTimeout

// call is one request, and who made it. It must not outlive its handler.
type call struct {
	*gin.Context
	handler *Handler
	arrived time.Time
	timeout time.Duration

	id      int64     // the path's :id
	userID  int64     // on shopper routes
	key     model.Key // on staff routes
	trusted bool      // the caller proved to be staff or the payment provider

	bounded context.Context
	cancel  context.CancelFunc
}

// serve answers a call, or returns the error to refuse it with.
type serve func(*call) error

// ctx ends when the caller hangs up or the route's time is up. Batched work has its own deadline and needs no timer.
func (c *call) ctx() context.Context {
	if c.bounded == nil {
		c.bounded, c.cancel = context.WithDeadline(c.Request.Context(), c.arrived.Add(c.timeout))
		if !c.trusted {
			c.bounded = service.ForCrowd(c.bounded)
		}
	}
	return c.bounded
}

// credential is the token or key in the Authorization header, with or without "Bearer ".
func (c *call) credential() string {
	const scheme = "Bearer "
	header := c.GetHeader("Authorization")
	if len(header) > len(scheme) && strings.EqualFold(header[:len(scheme)], scheme) {
		header = header[len(scheme):]
	}
	return strings.TrimSpace(header)
}

func (c *call) visit() service.Visit {
	return service.Visit{Arrived: c.arrived, Token: c.credential(), VoucherID: c.id}
}

func (c *call) idempotencyKey() string {
	return c.GetHeader("Idempotency-Key")
}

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
		c.timeout = max(c.timeout, staffTimeout)
		if c.key, err = h.service.Staff(c.Request.Context(), c.arrived, c.credential()); err == nil && !slices.Contains(roles, c.key.Role) {
			return model.ErrForbidden
		}
		c.trusted = err == nil
		return err
	}
	return func(route serve) gin.HandlerFunc { return h.guarded(admit, route) }
}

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
