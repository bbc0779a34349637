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
	order, err = s.db.OrderWithCode(ctx, code)
	// After the look, so that a guess that is right among many sent at once is refused with them.
	if limited := s.countGuess(ctx, by, errors.Is(err, model.ErrCodeNotFound)); limited != nil {
		return model.OrderDetail{}, limited
	}
	if err != nil || by.WorksIn(order.ShopID) || by.WorksIn(order.RedeemShopID) {
		return order.SeenBy(by), err
	}
	ledger, err := s.db.Peek(ctx, order.VoucherID)
	if err == nil && !ledger.Voucher.ValidIn(by.ShopID) {
		return model.OrderDetail{}, model.ErrWrongShop
	}
	return order.SeenBy(by), err
}

// countGuess refuses a key that has tried too many wrong codes, whether this one is wrong or right.
func (s *Service) countGuess(ctx context.Context, by model.Key, wrong bool) error {
	till := strconv.FormatInt(by.ID, 10)
	if wrong {
		return s.spend(ctx, wrongCodes, till)
	}
	return limited(s.redis.Wait(ctx, wrongCodes, till))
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
	return order.SeenBy(by), err
}

// UndoRedemption takes back a till's mistake.
func (s *Service) UndoRedemption(ctx context.Context, by model.Key, id int64) (model.OrderDetail, error) {
	return s.changeAsTill(ctx, by, id, (*model.Ledger).UndoRedemption)
}
