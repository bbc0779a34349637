package service

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/seckill/seckill/internal/batch"
	"github.com/seckill/seckill/model"
)

const maxTokenBytes = 512

// Visit is a request about a voucher, from someone whose login has not been checked yet.
type Visit struct {
	Arrived   time.Time
	Token     string
	VoucherID int64
}

// Shopper returns the user ID that a token stands for, and counts the request against their rate limit.
func (s *Service) Shopper(ctx context.Context, arrived time.Time, token string) (int64, error) {
	login := await[int64]()
	s.checkLogin(ctx, arrived, token, login.set)
	return login.get()
}

// queueUp checks a visitor's login and serves them in their voucher's next batch. The batch of logins
// hands them on, so they are woken once and not twice.
func queueUp[In, Out any](ctx context.Context, s *Service, v Visit, queue *batch.Group[int64, In, Out], input func(userID int64) In) (none Out, _ error) {
	if exists, err := s.VoucherExists(ctx, v.Arrived, v.VoucherID); !exists {
		_, notLoggedIn := s.Shopper(ctx, v.Arrived, v.Token)
		return none, cmp.Or[error](notLoggedIn, err, model.ErrVoucherNotFound)
	}
	served := await[Out]()
	s.checkLogin(ctx, v.Arrived, v.Token, func(userID int64, err error) {
		if err != nil {
			var none Out
			served.set(none, err)
			return
		}
		queue.Go(ctx, v.Arrived, v.VoucherID, input(userID), served.set)
	})
	return served.get()
}

func (s *Service) checkLogin(ctx context.Context, arrived time.Time, token string, then func(userID int64, err error)) {
	if token == "" || len(token) > maxTokenBytes {
		then(0, model.ErrUnauthorized)
		return
	}
	s.logins.Go(ctx, arrived, struct{}{}, token, func(userID int64, err error) {
		if err == nil && userID == 0 {
			err = model.ErrUnauthorized
		} else if err == nil && !s.pace.allow(userID, arrived) {
			err = model.ErrRateLimited
		}
		then(userID, err)
	})
}

func (s *Service) lookUpLogins(ctx context.Context, _ struct{}, tokens []string) ([]int64, error) {
	return s.redis.UserIDs(ctx, tokens)
}

// awaited is a result that a batch will give. Waiting needs no context: every batch has a deadline.
type awaited[Out any] struct {
	pending sync.WaitGroup
	out     Out
	err     error
}

func await[Out any]() *awaited[Out] {
	a := new(awaited[Out])
	a.pending.Add(1)
	return a
}

func (a *awaited[Out]) set(out Out, err error) {
	a.out, a.err = out, err
	a.pending.Done()
}

func (a *awaited[Out]) get() (Out, error) {
	a.pending.Wait()
	return a.out, a.err
}
