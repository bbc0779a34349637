package service

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/internal/metrics"
)

// known tells real IDs from made-up ones before they join a queue. There, each made-up ID would take a
// turn and a query from the real sales; here, a thousand share one query.
type known struct {
	// seen holds real IDs at their values modulo its size. Nothing remembers a miss, so a new ID works at once.
	seen    [1 << 14]atomic.Int64
	lookUps *batch.Group[struct{}, int64, bool]
}

func (s *Service) newKnown(queue string, existing func(context.Context, []int64) ([]int64, error)) *known {
	lookUp := func(ctx context.Context, _ struct{}, ids []int64) ([]bool, error) {
		found, err := existing(ctx, ids)
		slices.Sort(found)
		exists := make([]bool, len(ids))
		for i, id := range ids {
			_, exists[i] = slices.BinarySearch(found, id)
		}
		return exists, err
	}
	return &known{lookUps: metrics.Batches(s.metrics, queue, gateLimits(s.timeout), lookUp)}
}

// gateLimits suit a look-up that real callers share with a flood: it has room for them all.
func gateLimits(timeout time.Duration) batch.Limits {
	return batch.Limits{Size: 1000, Queue: 1 << 16, PerKey: 2, Brisk: 2, Running: 2, Timeout: timeout}
}

func (k *known) has(ctx context.Context, arrived time.Time, id int64) (bool, error) {
	seen := &k.seen[id%int64(len(k.seen))]
	if seen.Load() == id {
		return true, nil
	}
	exists, err := k.lookUps.Do(ctx, arrived, struct{}{}, id)
	if exists {
		seen.Store(id)
	}
	return exists, err
}

// VoucherExists reports whether there is, or was, such a voucher. The ID must be positive.
func (s *Service) VoucherExists(ctx context.Context, arrived time.Time, id int64) (bool, error) {
	return s.knownVouchers.has(ctx, arrived, id)
}

// ShopHasVouchers reports whether a shop has, or had, any voucher. The ID must be positive.
func (s *Service) ShopHasVouchers(ctx context.Context, arrived time.Time, shopID int64) (bool, error) {
	return s.knownSellers.has(ctx, arrived, shopID)
}
