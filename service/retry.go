package service

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// retry repeats a transaction, until ctx ends, while another one gets in its way.
// If a COMMIT goes unanswered, the caller is told so, and finds out by asking again.
func retry(ctx context.Context, attempt func() error) error {
	for tries := 1; ; tries++ {
		err := attempt()
		switch {
		case errors.Is(err, repository.ErrInDoubt):
			return model.ErrOutcomeUnknown.Because(err)
		case !errors.Is(err, repository.ErrContended) && !errors.Is(err, repository.ErrDuplicate):
			return err
		case !backOff(ctx, tries):
			return model.ErrBusy.Because(err)
		}
	}
}

// backOff waits a random while, so that rivals part, and reports false if ctx ended first.
func backOff(ctx context.Context, tries int) bool {
	return pause(ctx, rand.N(time.Millisecond<<min(tries, 6)))
}

func (s *Service) transact(ctx context.Context, work func(*repository.Tx) error) error {
	return retry(ctx, func() error { return s.db.Transact(ctx, work) })
}

func (s *Service) withVoucher(ctx context.Context, id int64, change func(*repository.Tx, *model.Ledger) error) error {
	return retry(ctx, func() error { return s.db.WithVoucher(ctx, id, change) })
}
