package handler

import (
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"golang.org/x/text/language"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/model"
)

type failure struct {
	Success  bool   `json:"success"`
	Code     string `json:"code"`
	ErrorMsg string `json:"errorMsg"`
	*model.Details
}

var statuses = [...]int{
	model.KindRefused:         http.StatusOK, // shop pages show errorMsg only then
	model.KindInvalid:         http.StatusBadRequest,
	model.KindUnauthenticated: http.StatusUnauthorized,
	model.KindForbidden:       http.StatusForbidden,
	model.KindNotFound:        http.StatusNotFound,
	model.KindWrongMethod:     http.StatusMethodNotAllowed,
	model.KindTooLarge:        http.StatusRequestEntityTooLarge,
	model.KindRateLimited:     http.StatusTooManyRequests,
	model.KindUnavailable:     http.StatusServiceUnavailable,
	model.KindInternal:        http.StatusInternalServerError,
}

// refuse is the one place where an error becomes an answer. It returns the outcome to count.
func (h *Handler) refuse(c *gin.Context, err error) (outcome string) {
	refusal := coded(err)
	switch outcome = refusal.Code; {
	case refusal.Cause == nil:
	case errors.Is(err, context.Canceled):
		outcome = "HUNG_UP"
	default:
		h.options.Log.Error("request failed", "request", requestID(c), "route", c.FullPath(), "code", refusal.Code, "error", refusal.Cause)
	}
	status := statuses[refusal.Kind]
	if refusal.Kind == model.KindRefused && !forShoppers(c.Request) {
		status = http.StatusConflict
	}
	if refusal.Kind == model.KindRateLimited || refusal.Kind == model.KindUnavailable {
		c.Header("Retry-After", strconv.Itoa(max(1, int(math.Ceil(refusal.RetryAfter.Seconds())))))
	}
	send(c, status, h.encodeRefusal(refusal, prefersChinese(c.GetHeader("Accept-Language"))))
	return outcome
}

type encodedRefusal struct {
	refusal *model.Error
	body    []byte
}

// encodeRefusal remembers its last work in each language, because a crowd is told the same thing.
func (h *Handler) encodeRefusal(refusal *model.Error, chinese bool) []byte {
	message, last := refusal.English, &h.lastEnglish
	if chinese {
		message, last = refusal.Chinese, &h.lastChinese
	}
	if known := last.Load(); known != nil && known.refusal == refusal {
		return known.body
	}
	body, _ := json.Marshal(&failure{Code: refusal.Code, ErrorMsg: message, Details: &refusal.Details}, h.encoding) // cannot fail
	last.Store(&encodedRefusal{refusal, body})
	return body
}

// coded gives every error a code. One that has none came from a store.
func coded(err error) *model.Error {
	if refusal, ok := errors.AsType[*model.Error](err); ok {
		return refusal
	}
	if errors.Is(err, batch.ErrBusy) {
		return model.ErrBusy
	}
	return model.ErrUnavailable.Because(err)
}

// forShoppers tells the routes of shop pages from those of staff and payment providers.
func forShoppers(r *http.Request) bool {
	path := r.URL.Path
	publishing := r.Method != http.MethodGet && (path == "/shop" || path == "/voucher" || path == "/voucher/seckill")
	return !publishing && !strings.HasPrefix(path, "/admin/") && !strings.HasPrefix(path, "/payments/")
}

func prefersChinese(acceptLanguage string) bool {
	if !strings.Contains(strings.ToLower(acceptLanguage), "zh") {
		return false
	}
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage[:min(len(acceptLanguage), 256)])
	for _, tag := range tags {
		if base, _ := tag.Base(); base.String() == "zh" || base.String() == "en" {
			return base.String() == "zh"
		}
	}
	return false
}
