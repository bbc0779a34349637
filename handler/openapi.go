package handler

import (
	_ "embed"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/goccy/go-yaml"

	"github.com/seckill/seckill/model"
)

// OpenAPI describes every route. The end-to-end tests hold each answer against it.
//
//go:embed openapi.yaml
var OpenAPI []byte

var openAPIAsJSON = sync.OnceValues(func() ([]byte, error) { return yaml.YAMLToJSON(OpenAPI) })

func (h *Handler) routeReference() {
	h.GET("/docs", h.page("docs.html"))
	h.GET("/openapi.yaml", h.document("application/yaml", func() ([]byte, error) { return OpenAPI, nil }))
	h.GET("/openapi.json", h.document("application/json", openAPIAsJSON))
}

func (h *Handler) document(contentType string, read func() ([]byte, error)) gin.HandlerFunc {
	return func(c *gin.Context) {
		content, err := read()
		if err != nil {
			h.refuse(c, model.ErrInternal.Because(err))
			return
		}
		guardContent(c, contentType, "no-cache")
		_, _ = c.Writer.Write(content) // the caller hung up
	}
}
