package metrics

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/seckill/seckill/internal/batch"
)

// Batches is batch.New, with the queue's depth and each batch's size and time reported under a name.
func Batches[K comparable, In, Out any](m *Metrics, queue string, limits batch.Limits, serve batch.Func[K, In, Out]) *batch.Group[K, In, Out] {
	if m == nil {
		return batch.New(limits, serve)
	}
	size, seconds := m.batchSize.WithLabelValues(queue), m.batchSeconds.WithLabelValues(queue)
	group := batch.New(limits, func(ctx context.Context, key K, in []In) ([]Out, error) {
		size.Observe(float64(len(in)))
		defer func(began time.Time) { seconds.Observe(time.Since(began).Seconds()) }(time.Now())
		return serve(ctx, key, in)
	})
	m.watch("seckill_queue_depth", "Calls that wait for a batch.", prometheus.Labels{"queue": queue},
		func() float64 { return float64(group.Waiting()) })
	return group
}
