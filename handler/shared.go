package handler

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/seckill/seckill/internal/batch"
)

// shared serves a public read of one ID that a crowd polls.
func (h *Handler) shared(read func(ctx context.Context, id int64) (any, error)) serve {
	shared := shareReads(h, read)
	return func(c *call) error {
		body, err := shared(c, c.id)
		if err == nil {
			send(c.Context, http.StatusOK, body)
		}
		return err
	}
}

// shareReads lets callers who ask for one thing at once share a query and its encoding.
// The query begins after they arrive, so unlike a cache it is never stale.
func shareReads[Key comparable](h *Handler, read func(context.Context, Key) (any, error)) func(*call, Key) ([]byte, error) {
	limits := batch.Limits{Size: 8192, Queue: 8192, PerKey: 1, Brisk: 2, Running: 4, Timeout: h.service.Timeout()}
	reads := batch.New(limits, func(ctx context.Context, key Key, callers []struct{}) ([][]byte, error) {
		data, err := read(ctx, key)
		if err != nil {
			return nil, err
		}
		body, err := json.Marshal(&success{Success: true, Data: data}, h.encoding)
		bodies := make([][]byte, len(callers))
		for i := range bodies {
			bodies[i] = body
		}
		return bodies, err
	})
	return func(c *call, key Key) ([]byte, error) {
		return reads.Do(c.Request.Context(), c.arrived, key, struct{}{})
	}
}
