package service

import (
	"cmp"
	"context"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// ShopTypes lists every type.
func (s *Service) ShopTypes(ctx context.Context) ([]model.ShopType, error) {
	return s.db.ShopTypes(ctx)
}

// CreateShopType stores a type and returns its ID.
func (s *Service) CreateShopType(ctx context.Context, by model.Key, t model.ShopType) (int64, error) {
	if err := t.Validate(); err != nil {
		return 0, err
	}
	t.CreateTime = now()
	t.UpdateTime = t.CreateTime
	err := s.transact(ctx, func(tx *repository.Tx) error {
		if err := tx.InsertShopType(&t); err != nil {
			return err
		}
		return tx.Record(shopTypeEvent(model.ActionCreateShopType, by, t))
	})
	return t.ID, err
}

// EditShopType applies edit to the type as it is stored.
func (s *Service) EditShopType(ctx context.Context, by model.Key, id int64, edit func(*model.ShopType) error) error {
	return s.transact(ctx, func(tx *repository.Tx) error {
		t, err := tx.LockShopType(id)
		if err != nil {
			return err
		}
		if err := cmp.Or(edit(&t), t.Validate()); err != nil {
			return err
		}
		t.ID, t.UpdateTime = id, now()
		if err := tx.UpdateShopType(&t); err != nil {
			return err
		}
		return tx.Record(shopTypeEvent(model.ActionEditShopType, by, t))
	})
}

// DeleteShopType removes a type that has no shops.
func (s *Service) DeleteShopType(ctx context.Context, by model.Key, id int64) error {
	return s.transact(ctx, func(tx *repository.Tx) error {
		t, err := tx.LockShopType(id)
		if err != nil {
			return err
		}
		if used, err := tx.HasShopOfType(id); err != nil {
			return err
		} else if used {
			return model.ErrShopTypeInUse
		}
		if err := tx.DeleteShopType(id); err != nil {
			return err
		}
		return tx.Record(shopTypeEvent(model.ActionDeleteShopType, by, t))
	})
}

func shopTypeEvent(action model.Action, by model.Key, t model.ShopType) model.Event {
	return model.Event{Action: action, Actor: by.Actor(), Detail: t.Name, CreateTime: now()}
}
