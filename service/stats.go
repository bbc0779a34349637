package service

import (
	"context"

	"github.com/seckill/seckill/model"
)

// Stats says how a voucher has sold. It takes no lock and scans no orders, so polling it cannot slow a sale.
func (s *Service) Stats(ctx context.Context, by model.Key, id int64) (model.Stats, error) {
	v, _, err := s.Voucher(ctx, by, id)
	if err != nil || v.Tally.OrderCount == 0 {
		return model.Stats{}, err
	}
	first, last, err := s.db.OrderSpan(ctx, id)
	if err != nil {
		return model.Stats{}, err
	}
	edges, step := model.SalesEdges(first, last)
	before, err := s.db.OrdersBefore(ctx, id, edges[1:])
	if err != nil {
		return model.Stats{}, err
	}
	stats := model.Stats{Tally: v.Tally, StepSeconds: int64(step.Seconds())}
	// The steps add up to the tally, whatever was sold since it was read.
	before[len(before)-1] = v.Tally.OrderCount
	var counted int64
	for i, upTo := range before {
		upTo = min(max(upTo, counted), v.Tally.OrderCount)
		stats.Sales = append(stats.Sales, model.SalesStep{Time: edges[i], Orders: upTo - counted})
		counted = upTo
	}
	return stats, nil
}
