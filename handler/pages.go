package handler

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/seckill/seckill/model"
)

//go:embed web
var webFiles embed.FS

// pagePolicy lets a page load and call this service alone, and forbids turning any text into markup or script.
const pagePolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"

// assetTypes does not ask the system, since Windows may call a script plain text.
var assetTypes = map[string]string{".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml"}

// assetsVersion is part of each asset's path, so that a crowd that keeps reloading fetches each only once.
var assetsVersion = sync.OnceValue(func() string {
	sum := sha256.New()
	_ = fs.WalkDir(webFiles, ".", func(name string, _ fs.DirEntry, _ error) error {
		content, _ := webFiles.ReadFile(name) // a folder has none
		sum.Write(content)
		return nil
	})
	return hex.EncodeToString(sum.Sum(nil)[:6])
})

var errForeignHandOver = model.NotConfigured(model.KindForbidden, "SECKILL_CORS_ORIGINS")

// pageData fills in a page. Its paths are relative, so that a proxy may put the service under a prefix.
type pageData struct {
	Assets string
	Token  string
}

func (h *Handler) routePages() {
	shop := h.page("shop.html")
	h.GET("/", shop)
	h.POST("/", h.admitHandOver, shop)
	h.GET("/console", h.page("console.html"))
	h.GET("/assets/*file", h.asset)
}

func (h *Handler) page(name string) gin.HandlerFunc {
	page := template.Must(template.ParseFS(webFiles, "web/"+name))
	return func(c *gin.Context) {
		guardContent(c, "text/html; charset=utf-8", "no-store")
		_ = page.Execute(c.Writer, pageData{Assets: "assets/" + assetsVersion(), Token: c.PostForm("token")}) // the caller hung up
	}
}

// admitHandOver lets a site with its own accounts post its shopper's token to the shop page, which keeps it out
// of URLs. Any other site could use that to log a visitor in to an account of its own.
func (h *Handler) admitHandOver(c *gin.Context) {
	c.Request.Body = http.MaxBytesReader(c.Writer, c.Request.Body, maxBody)
	listed := slices.Contains(h.options.CORSOrigins, c.GetHeader("Origin"))
	if !listed && new(http.CrossOriginProtection).Check(c.Request) != nil {
		h.refuse(c, errForeignHandOver)
		c.Abort()
	}
}

func (h *Handler) asset(c *gin.Context) {
	version, name, _ := strings.Cut(strings.TrimPrefix(c.Param("file"), "/"), "/")
	content, err := webFiles.ReadFile("web/" + name)
	contentType, known := assetTypes[path.Ext(name)]
	if err != nil || !known {
		h.refuse(c, model.ErrNoRoute)
		return
	}
	caching := "public, max-age=31536000, immutable"
	if version != assetsVersion() { // the page came from another release, during an upgrade
		caching = "no-store"
	}
	guardContent(c, contentType, caching)
	_, _ = c.Writer.Write(content) // the caller hung up
}

func guardContent(c *gin.Context, contentType, caching string) {
	c.Header("Content-Type", contentType)
	c.Header("Cache-Control", caching)
	c.Header("Content-Security-Policy", pagePolicy)
	c.Header("X-Content-Type-Options", "nosniff")
}
