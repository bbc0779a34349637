package handler

import (
	"crypto/rand"
	"strings"

	"github.com/gin-gonic/gin"
)

const (
	requestIDHeader   = "X-Request-Id"
	maxRequestIDBytes = 128
)

// echoRequestID returns the ID that the caller or its proxy sent, if it is fit for a header and a log.
func echoRequestID(c *gin.Context) {
	sent := c.Request.Header[requestIDHeader]
	unfit := func(r rune) bool { return r <= ' ' || r > '~' }
	if len(sent) == 1 && sent[0] != "" && len(sent[0]) <= maxRequestIDBytes && !strings.ContainsFunc(sent[0], unfit) {
		c.Writer.Header()[requestIDHeader] = sent
	}
}

// requestID ties an answer to a line of the log. One is made only now, so other answers pay nothing for it.
func requestID(c *gin.Context) string {
	header := c.Writer.Header()
	if header.Get(requestIDHeader) == "" {
		header.Set(requestIDHeader, rand.Text())
	}
	return header.Get(requestIDHeader)
}
