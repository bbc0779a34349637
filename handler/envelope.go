package handler

import (
	"cmp"
	"net/http"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/seckill/seckill/model"
)

type success struct {
	Success    bool   `json:"success"`
	Data       any    `json:"data,omitzero"`
	NextCursor string `json:"nextCursor,omitzero"`
}

// orderID is written as a string: it exceeds what JavaScript holds exactly.
type orderID int64

func (id orderID) AppendText(text []byte) ([]byte, error) {
	return strconv.AppendInt(text, int64(id), 10), nil
}

var jsonContentType = []string{"application/json; charset=utf-8"}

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
	return c.write(&success{Success: true, Data: data})
}

// replyOrderID is reply for the answer that a rush is made of, without the cost of reflection.
func (c *call) replyOrderID(id int64, err error) error {
	if err != nil {
		return err
	}
	body := append(make([]byte, 0, 48), `{"success":true,"data":"`...)
	send(c.Context, http.StatusOK, append(strconv.AppendInt(body, id, 10), `"}`...))
	return nil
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
	return c.write(&success{Success: true, Data: views(page.Rows, view), NextCursor: page.Next.String()})
}

func views[Row, View any](rows []Row, view func(Row) View) []View {
	shown := make([]View, len(rows))
	for i, row := range rows {
		shown[i] = view(row)
	}
	return shown
}

func asIs[Row any](row Row) Row { return row }

func (c *call) write(answer *success) error {
	body, err := json.Marshal(answer, c.handler.encoding)
	if err != nil {
		return model.ErrInternal.Because(err)
	}
	send(c.Context, http.StatusOK, body)
	return nil
}

func send(c *gin.Context, status int, body []byte) {
	c.Writer.Header()["Content-Type"] = jsonContentType
	c.Status(status)
	_, _ = c.Writer.Write(body) // the caller hung up
}
