package service

import (
	"context"
	"errors"
	"time"

	"github.com/seckill/seckill/idworker"
	"github.com/seckill/seckill/model"
)

// NextIDs takes IDs from a prefix's series.
func (s *Service) NextIDs(ctx context.Context, prefix string, count int) ([]int64, error) {
	ids, err := s.ids.NextN(ctx, prefix, count)
	return ids, idError(err)
}

// CountIDs is how many IDs a prefix gave out on a UTC day.
func (s *Service) CountIDs(ctx context.Context, prefix string, day time.Time) (int64, error) {
	count, err := s.ids.Count(ctx, prefix, day)
	return count, idError(err)
}

func idError(err error) error {
	switch {
	case errors.Is(err, idworker.ErrPrefix):
		return model.Unreadable("prefix", err)
	case errors.Is(err, idworker.ErrCount):
		return model.Unreadable("count", err)
	default:
		return err
	}
}
