package service

import (
	"context"
	"errors"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

const maxListedVouchers = 200

// Publish stores a voucher and returns its ID. With the same key again, it returns the same ID.
func (s *Service) Publish(ctx context.Context, by model.Key, v model.Voucher, key string) (int64, error) {
	if err := model.CheckReference("Idempotency-Key", key); err != nil {
		return 0, err
	}
	moment, err := s.db.Now(ctx)
	if err != nil {
		return 0, err
	}
	if err := v.Open(moment); err != nil {
		return 0, err
	}
	if !by.WorksIn(v.ShopID) {
		return 0, model.ErrForbidden
	}
	if v.RedeemShopIDs != nil && by.Role != model.RoleOwner {
		return 0, model.ErrForbidden.With(model.Details{Field: "redeemShopIds"})
	}
	if key != "" {
		v.PublishKey = &key
	}
	err = s.transact(ctx, func(tx *repository.Tx) error { return publish(tx, by, &v) })
	return v.ID, err
}

func publish(tx *repository.Tx, by model.Key, v *model.Voucher) error {
	if v.PublishKey != nil {
		earlier, err := tx.VoucherPublishedWith(v.ShopID, *v.PublishKey)
		if err == nil && !v.Repeats(&earlier) {
			return model.ErrKeyReused
		}
		if !errors.Is(err, model.ErrVoucherNotFound) {
			v.ID = earlier.ID
			return err
		}
	}
	if err := requireShops(tx, "shopId", v.ShopID); err != nil {
		return err
	}
	if err := requireRedeemShops(tx, v); err != nil {
		return err
	}
	if err := insertVoucher(tx, v); err != nil {
		return err
	}
	return tx.Record(model.Event{Action: model.ActionPublish, Actor: by.Actor(), ShopID: v.ShopID, VoucherID: v.ID, CreateTime: v.CreateTime})
}

func insertVoucher(tx *repository.Tx, v *model.Voucher) error {
	if v.Sale.Mode != model.ModeDraw {
		return tx.InsertVoucher(v)
	}
	draw := model.NewDraw(&v.Sale)
	if err := tx.InsertVoucher(v); err != nil {
		return err
	}
	return tx.InsertDraw(v.ID, draw)
}

func requireRedeemShops(tx *repository.Tx, v *model.Voucher) error {
	if v.RedeemShopIDs == nil {
		return nil
	}
	return requireShops(tx, "redeemShopIds", v.RedeemShopIDs.IDs...)
}

// ListedVoucher reads a voucher that shoppers may see, and the moment at which it was so.
func (s *Service) ListedVoucher(ctx context.Context, id int64) (*model.Voucher, time.Time, error) {
	ledger, err := s.db.Peek(ctx, id)
	if err != nil {
		return nil, time.Time{}, err
	}
	if ledger.Voucher.Status != model.Listed {
		return nil, time.Time{}, model.ErrVoucherNotFound
	}
	return &ledger.Voucher, ledger.Now, nil
}

// ListedVouchers are those that a shop offers.
func (s *Service) ListedVouchers(ctx context.Context, shopID int64) ([]model.Voucher, error) {
	return s.db.ListedVouchers(ctx, shopID, maxListedVouchers)
}

// Voucher reads a voucher for its staff, and the moment at which it was so.
func (s *Service) Voucher(ctx context.Context, by model.Key, id int64) (*model.Voucher, time.Time, error) {
	ledger, err := s.db.Peek(ctx, id)
	if err != nil {
		return nil, time.Time{}, err
	}
	if !by.WorksIn(ledger.Voucher.ShopID) {
		return nil, time.Time{}, model.ErrForbidden
	}
	return &ledger.Voucher, ledger.Now, nil
}

// Vouchers lists vouchers for their staff, delisted ones too.
func (s *Service) Vouchers(ctx context.Context, by model.Key, shopID int64, paging model.Paging) (model.Page[model.Voucher], error) {
	shopID, err := by.Scope(shopID)
	if err != nil {
		return model.Page[model.Voucher]{}, err
	}
	return s.db.Vouchers(ctx, shopID, paging)
}
