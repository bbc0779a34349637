package handler

import (
	"cmp"
	"errors"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/seckill/seckill/model"
)

// query reads optional parameters, and keeps the first error for one check at the end.
type query struct {
	call *call
	err  error
}

func (c *call) query() *query { return &query{call: c} }

// param is the zero value if the parameter is absent or blank.
func param[Value any](q *query, name string, parse func(string) (Value, error)) (value Value) {
	text := q.call.Query(name)
	if strings.TrimSpace(text) == "" {
		return value
	}
	value, err := parse(text)
	if err != nil && q.err == nil {
		q.err = model.Unreadable(name, err)
	}
	return value
}

func (q *query) number(name string, least, most int64) int64 {
	n := param(q, name, parseInteger)
	if strings.TrimSpace(q.call.Query(name)) != "" {
		q.err = cmp.Or(q.err, model.CheckRange(name, n, least, most))
	}
	return n
}

func (q *query) id(name string) int64 { return q.number(name, 1, math.MaxInt64) }

func (q *query) flag(name string) bool {
	return param(q, name, func(text string) (bool, error) {
		on, err := strconv.ParseBool(strings.TrimSpace(text))
		if err != nil {
			return false, errors.New("must be true or false")
		}
		return on, nil
	})
}

func (q *query) moment(name string) time.Time {
	return param(q, name, func(text string) (time.Time, error) { return parseMoment(name, text, q.call.handler.options.Zone) })
}

// checkPhonePlus refuses a bare + that leaves two readings: +14155552671 is American, and after a stray space a mainland number.
func (q *query) checkPhonePlus() {
	text := q.call.Query("phone")
	if rest, spaced := strings.CutPrefix(text, " "); spaced && strings.Contains(q.call.Request.URL.RawQuery, "phone=+") {
		afterSpace, _ := model.ParsePhone(text)
		if afterPlus, err := model.ParsePhone("+" + rest); err == nil && afterPlus != afterSpace {
			q.err = cmp.Or[error](q.err, model.Invalid("phone",
				"ambiguous, since a query string reads + as a space; write + as %2B, or leave out the space", "有歧义：请把 + 写成 %2B，或去掉开头的空格"))
		}
	}
}

func (q *query) period() model.Period {
	period := model.Period{From: q.moment("from"), To: q.moment("to")}
	q.err = cmp.Or(q.err, period.Validate())
	return period
}

func (q *query) paging() model.Paging {
	return model.Paging{
		After: param(q, "cursor", model.ParseCursor),
		Limit: int(cmp.Or(q.number("limit", 1, model.MaxPageSize), model.DefaultPageSize)),
	}
}

func parseID(field, text string) (int64, error) {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || id <= 0 {
		return 0, model.Invalid(field, "must be a whole number above 0", "必须是正整数")
	}
	return id, nil
}
