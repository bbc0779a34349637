package handler

import (
	"cmp"
	"context"
	"net/http"

	"github.com/seckill/seckill/model"
)

func (h *Handler) draw(ctx context.Context, id int64) (any, error) {
	return h.service.Draw(ctx, id)
}

// tickets never change once they are public, so a proxy can serve the crowd that checks them.
func (h *Handler) tickets() serve {
	type page struct{ voucherID, number int64 }
	read := shareReads(h, func(ctx context.Context, p page) (any, error) { return h.service.Tickets(ctx, p.voucherID, p.number) })
	return func(c *call) error {
		q := c.query()
		number := cmp.Or(q.number("page", 1, model.MaxCount), 1)
		if q.err != nil {
			return q.err
		}
		body, err := read(c, page{c.id, number})
		if err == nil {
			c.Header("Cache-Control", "public, max-age=3600")
			send(c.Context, http.StatusOK, body)
		}
		return err
	}
}
