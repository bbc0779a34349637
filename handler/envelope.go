package handler

import (
	"cmp"
	"context"
	"errors"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/language"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/model"
)

type success struct {
	Success    bool   `json:"success"`
	Data       any    `json:"data,omitzero"`
	NextCursor string `json:"nextCursor,omitzero"`
}

type failure struct {
	Success  bool   `json:"success"`
	Code     string `json:"code"`
	ErrorMsg string `json:"errorMsg"`
	*model.Details
}

// orderID is written as a string: it exceeds what JavaScript holds exactly.
type orderID int64

func (id orderID) AppendText(text []byte) ([]byte, error) {
	return strconv.AppendInt(text, int64(id), 10), nil
}

var jsonContentType = []string{"application/json; charset=utf-8"}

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

func encoding(zone *time.Location) json.Options {
	zone = cmp.Or(zone, time.UTC)
	return json.JoinOptions(jsontext.AllowInvalidUTF8(true), json.WithMarshalers(json.JoinMarshalers(
		json.MarshalToFunc(func(out *jsontext.Encoder, t time.Time) error {
			if t.In(zone).Year() > 9999 {
				return out.WriteToken(jsontext.String(t.UTC().Format(time.RFC3339Nano)))
			}
			return out.WriteToken(jsontext.String(t.In(zone).Format(time.RFC3339Nano)))
		}),
		json.MarshalToFunc(encodeRedeemShops),
	)))
}

// reply answers with data, unless there is an error.
func (c *call) reply(data any, err error) error {
	if err != nil {
		return err
	}
	return c.handler.write(c.Context, http.StatusOK, &success{Success: true, Data: data})
}

// done answers with no data, unless there is an error.
func (c *call) done(err error) error {
	return c.reply(nil, err)
}

// list answers with the page that the query's cursor and limit ask for, each row as view shows it.
func list[Row, View any](c *call, q *query, view func(Row) View, read func(model.Paging) (model.Page[Row], error)) error {
	paging := q.paging()
	if q.err != nil {
		return q.err
	}
	page, err := read(paging)
	if err != nil {
		return err
	}
	return c.handler.write(c.Context, http.StatusOK, &success{Success: true, Data: views(page.Rows, view), NextCursor: page.Next.String()})
}

func views[Row, View any](rows []Row, view func(Row) View) []View {
	shown := make([]View, len(rows))
	for i, row := range rows {
		shown[i] = view(row)
	}
	return shown
}

func asIs[Row any](row Row) Row { return row }

func (h *Handler) write(c *gin.Context, status int, envelope any) error {
	body, err := json.Marshal(envelope, h.encoding)
	if err != nil {
		return model.ErrInternal.Because(err)
	}
	send(c, status, body)
	return nil
}

func send(c *gin.Context, status int, body []byte) {
	c.Writer.Header()["Content-Type"] = jsonContentType
	c.Status(status)
	_, _ = c.Writer.Write(body) // the caller hung up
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
	answer := &failure{Code: refusal.Code, ErrorMsg: refusal.English}
	if prefersChinese(c.GetHeader("Accept-Language")) {
		answer.ErrorMsg = refusal.Chinese
	}
	if refusal.Details != (model.Details{}) {
		answer.Details = &refusal.Details
	}
	_ = h.write(c, status, answer) // a failure always encodes
	return outcome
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
