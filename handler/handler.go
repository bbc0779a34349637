// Package handler is the HTTP face of the service: routes, callers, input and the envelope.
package handler

import (
	"log/slog"
	"net/http"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/seckill/seckill/internal/metrics"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

// Options are what a Handler is made of.
type Options struct {
	Service *service.Service
	Log     *slog.Logger
	Metrics *metrics.Metrics // may be nil

	Zone           *time.Location // nil refuses times with no offset, and answers in UTC
	Currency       string
	IDEpoch        int64
	PaymentSecret  string
	CORSOrigins    []string
	TrustedProxies []string
}

// Handler serves every route.
type Handler struct {
	*gin.Engine
	options  Options
	service  *service.Service
	payments *standardwebhooks.Webhook
	decoding json.Options
	encoding json.Options
	draining atomic.Bool

	lastEnglish, lastChinese atomic.Pointer[encodedRefusal]
}

func init() { gin.SetMode(gin.ReleaseMode) }

// New returns a Handler that is ready to serve.
func New(o Options) (h *Handler, err error) {
	h = &Handler{Engine: gin.New(), options: o, service: o.Service, decoding: decoding(o.Zone), encoding: encoding(o.Zone)}
	if o.PaymentSecret != "" {
		if h.payments, err = standardwebhooks.NewWebhook(o.PaymentSecret); err != nil {
			return nil, err
		}
	}
	h.RemoteIPHeaders = []string{"X-Forwarded-For"} // a proxy may pass X-Real-IP on as the caller sent it
	h.HandleMethodNotAllowed = true
	h.RedirectTrailingSlash = false // a redirect would turn some clients' POST into a GET
	h.Use(h.recoverPanic, echoRequestID)
	if len(o.CORSOrigins) > 0 {
		h.Use(h.allowOrigins)
	}
	h.NoRoute(func(c *gin.Context) { h.refuse(c, model.ErrNoRoute) })
	h.NoMethod(func(c *gin.Context) { h.refuse(c, model.ErrWrongMethod) })
	h.route()
	return h, h.SetTrustedProxies(o.TrustedProxies)
}

// recoverPanic stands in for Gin's recovery, which would log the request's query and headers.
func (h *Handler) recoverPanic(c *gin.Context) {
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it the same way
			panic(cause)
		} else if cause != nil {
			h.options.Log.Error("panic", "request", requestID(c), "route", c.FullPath(), "cause", cause, "stack", string(debug.Stack()))
			h.options.Metrics.Answered(c.Request.Method, c.FullPath(), h.refuse(c, model.ErrInternal), time.Now())
		}
	}()
	c.Next()
}
