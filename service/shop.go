package service

import (
	"context"
	"fmt"
	"slices"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// Shop reads one shop.
func (s *Service) Shop(ctx context.Context, id int64) (model.Shop, error) {
	return s.db.Shop(ctx, id)
}

// Shops lists the shops that a key works in.
func (s *Service) Shops(ctx context.Context, by model.Key, paging model.Paging) (model.Page[model.Shop], error) {
	return s.db.Shops(ctx, by.ShopID, paging)
}

// CreateShop stores a shop and returns its ID.
func (s *Service) CreateShop(ctx context.Context, by model.Key, shop model.Shop) (int64, error) {
	if err := shop.Validate(); err != nil {
		return 0, err
	}
	shop.CreateTime = now()
	shop.UpdateTime = shop.CreateTime
	err := s.transact(ctx, func(tx *repository.Tx) error {
		if err := tx.InsertShop(&shop); err != nil {
			return err
		}
		return tx.Record(model.Event{Action: model.ActionCreateShop, Actor: by.Actor(), ShopID: shop.ID, CreateTime: shop.CreateTime})
	})
	return shop.ID, err
}

// EditShop applies edit to the shop as it is stored, so that two edits of different fields both hold.
func (s *Service) EditShop(ctx context.Context, by model.Key, id int64, edit func(*model.Shop) error) error {
	if !by.WorksIn(id) {
		return model.ErrForbidden
	}
	return s.transact(ctx, func(tx *repository.Tx) error {
		shop, err := tx.LockShop(id)
		if err != nil {
			return err
		}
		if err := edit(&shop); err != nil {
			return err
		}
		if err := shop.Validate(); err != nil {
			return err
		}
		shop.ID, shop.UpdateTime = id, now()
		if err := tx.UpdateShop(&shop); err != nil {
			return err
		}
		return tx.Record(model.Event{Action: model.ActionEditShop, Actor: by.Actor(), ShopID: id, CreateTime: shop.UpdateTime})
	})
}

// requireShops refuses a field that names a shop that does not exist. An ID of 0 names none.
func requireShops(tx *repository.Tx, field string, ids ...int64) error {
	existing, err := tx.ExistingShops(ids)
	if err != nil {
		return err
	}
	for _, id := range ids {
		if id != 0 && !slices.Contains(existing, id) {
			return model.Invalid(field, fmt.Sprintf("there is no shop %d", id), fmt.Sprintf("店铺 %d 不存在", id))
		}
	}
	return nil
}
