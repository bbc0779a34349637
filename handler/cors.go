package handler

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
)

// allowOrigins lets the configured sites' pages call the shopper routes, and no other route.
func (h *Handler) allowOrigins(c *gin.Context) {
	origin, allowed := c.GetHeader("Origin"), h.options.CORSOrigins
	c.Header("Vary", "Origin")
	if origin == "" || !forShoppers(c.Request) || !slices.Contains(allowed, origin) && !slices.Contains(allowed, "*") {
		return
	}
	c.Header("Access-Control-Allow-Origin", origin)
	c.Header("Access-Control-Expose-Headers", "Retry-After, Date, X-Request-Id")
	if c.Request.Method == http.MethodOptions {
		c.Header("Access-Control-Allow-Methods", "GET, POST, DELETE")
		c.Header("Access-Control-Allow-Headers", "Authorization, Content-Type, Idempotency-Key, X-Request-Id")
		c.Header("Access-Control-Max-Age", "7200")
		c.AbortWithStatus(http.StatusNoContent)
	}
}
