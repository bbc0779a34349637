package handler

import (
	"context"
	"net/http"

	"github.com/go-json-experiment/json"

	"github.com/seckill/seckill/internal/batch"
)

// shared serves a public read that a crowd polls. Callers who ask for one ID at once share a query and
// its encoding. The query begins after they arrive, so unlike a cache it is never stale.
func (h *Handler) shared(read func(ctx context.Context, id int64) (any, error)) serve {
	limits := batch.Limits{Size: 8192, Queue: 8192, PerKey: 1, Brisk: 2, Running: 4, Timeout: h.service.Timeout()}
	reads := batch.New(limits, func(ctx context.Context, id int64, callers []struct{}) ([][]byte, error) {
		data, err := read(ctx, id)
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
	return func(c *call) error {
		// A caller who hangs up saves the batch nothing, so it is not worth watching for.
		body, err := reads.Do(context.Background(), c.arrived, c.id, struct{}{})
		if err == nil {
			send(c.Context, http.StatusOK, body)
		}
		return err
	}
}
