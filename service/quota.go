package service

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// spend takes one use of a quota that all instances share.
func (s *Service) spend(ctx context.Context, quota repository.Quota, subject string) error {
	return limited(s.redis.Spend(ctx, quota, subject))
}

// limited refuses a caller who must wait for a quota.
func limited(wait time.Duration, err error) error {
	if err == nil && wait > 0 {
		return model.ErrRateLimited.After(wait)
	}
	return err
}
