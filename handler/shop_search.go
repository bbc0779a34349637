package handler

import (
	"cmp"

	"github.com/seckill/seckill/model"
)

const (
	maxPageNumber  = 1_000_000
	searchesAtOnce = 3
)

// searching lets a route run a few times at once. A search may read many shops, and a crowd of them
// must leave database connections for the sale.
func searching(route serve) serve {
	running := make(chan struct{}, searchesAtOnce)
	return func(c *call) error {
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			return route(c)
		case <-c.ctx().Done():
			return model.ErrBusy
		}
	}
}

func (h *Handler) shopsOfType(c *call) error {
	q := c.query()
	typeID, near, page := q.id("typeId"), q.place(), q.pageNumber()
	if q.err != nil || typeID == 0 {
		return cmp.Or[error](q.err, model.Missing("typeId"))
	}
	shops, err := h.service.ShopsOfType(c.ctx(), typeID, near, page)
	return c.reply(views(shops, asIs), err)
}

func (h *Handler) shopsNamed(c *call) error {
	q := c.query()
	page := q.pageNumber()
	if q.err != nil {
		return q.err
	}
	shops, err := h.service.ShopsNamed(c.ctx(), c.Query("name"), page)
	return c.reply(views(shops, asIs), err)
}

func (q *query) pageNumber() int {
	return int(cmp.Or(q.number("current", 1, maxPageNumber), 1))
}

// place is nil if the query gives neither coordinate.
func (q *query) place() *model.Place {
	coordinate := func(text string) (*float64, error) {
		degrees, err := parseDecimal(text)
		return &degrees, err
	}
	switch x, y := param(q, "x", coordinate), param(q, "y", coordinate); {
	case x != nil && y != nil:
		return &model.Place{X: *x, Y: *y}
	case x != nil:
		q.err = cmp.Or[error](q.err, model.Missing("y"))
	case y != nil:
		q.err = cmp.Or[error](q.err, model.Missing("x"))
	}
	return nil
}
