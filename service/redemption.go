package service

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

var wrongCodes = repository.Quota{Name: "wrong-code", Uses: 20, Window: time.Minute}

// LookUpCode finds the order of a redeem code, as a person typed it, for a till that takes its voucher.
func (s *Service) LookUpCode(ctx context.Context, by model.Key, typed string) (order model.OrderDetail, err error) {
	code, err := model.ParseRedeemCode(typed)
	if err != nil {
		return order, model.Unreadable("code", err)
	}
	till := strconv.FormatInt(by.ID, 10)
	if wait, err := s.redis.Wait(ctx, wrongCodes, till); err != nil {
		return order, err
	} else if wait > 0 {
		return order, model.ErrRateLimited.After(wait)
	}
	order, err = s.db.OrderWithCode(ctx, code)
	if errors.Is(err, model.ErrCodeNotFound) {
		if err := s.spend(ctx, wrongCodes, till); err != nil {
			return order, err
		}
	}
	if err != nil {
		return order, err
	}
	return order, s.requireServed(ctx, by, order, model.ErrWrongShop)
}

// Redeem uses a code, once. The loser of two tills is told when and where it was used.
func (s *Service) Redeem(ctx context.Context, by model.Key, r model.Redemption) (order model.OrderDetail, err error) {
	if err := model.CheckReference("Idempotency-Key", r.Key); err != nil {
		return order, err
	}
	if r.ShopID, err = by.Scope(r.ShopID); err != nil {
		return order, err
	}
	if r.ShopID != by.ShopID {
		if _, err := s.db.Shop(ctx, r.ShopID); err != nil {
			return order, err
		}
	}
	if order, err = s.LookUpCode(ctx, by, r.Code); err != nil {
		return order, err
	}
	r.Code = order.RedeemCode
	order, err = s.change(ctx, order, func(l *model.Ledger, o *model.Order) error { return l.Redeem(o, r, by) })
	if refusal, ok := errors.AsType[*model.Error](err); ok && refusal.ShopID != 0 {
		if shop, err := s.db.Shop(ctx, refusal.ShopID); err == nil {
			refusal.ShopName = shop.Name
		}
	}
	return order, err
}

// UndoRedemption takes back a till's mistake.
func (s *Service) UndoRedemption(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsTill(ctx, by, id, (*model.Ledger).UndoRedemption)
}
