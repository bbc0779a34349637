package handler

import (
	"context"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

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
