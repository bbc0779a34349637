package service

import (
	"context"
	"errors"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

func hashAdminKey(secret string) string {
	if secret == "" {
		return ""
	}
	return model.HashKey(secret)
}

// Staff returns the key that a secret belongs to. It asks the database each time, so a revocation holds at once.
func (s *Service) Staff(ctx context.Context, arrived time.Time, secret string) (model.Key, error) {
	if secret == "" {
		return model.Key{}, model.ErrKeyRequired
	}
	hash := model.HashKey(secret)
	if hash == s.adminKeyHash {
		return model.Key{Name: "SECKILL_ADMIN_KEY", Role: model.RoleOwner}, nil
	}
	key, err := s.keys.Do(ctx, arrived, struct{}{}, hash)
	if err == nil && key.ID == 0 {
		err = model.ErrKeyRequired
	}
	return key, err
}

// lookUpKeys lets a flood of made-up keys share its queries. One that is no key gets the zero Key.
func (s *Service) lookUpKeys(ctx context.Context, _ struct{}, hashes []string) ([]model.Key, error) {
	stored, err := s.db.KeysWithHashes(ctx, hashes)
	keys := make([]model.Key, len(hashes))
	for i, hash := range hashes {
		keys[i] = stored[hash]
	}
	return keys, err
}

// CreateFirstKey makes an owner key if there never was a key, and returns its secret. Otherwise it returns "".
func (s *Service) CreateFirstKey(ctx context.Context) (string, error) {
	keys, err := s.db.Keys(ctx)
	if err != nil || len(keys) > 0 || s.adminKeyHash != "" {
		return "", err
	}
	secret := model.NewKeySecret()
	// The fixed ID lets only one of several new instances succeed.
	key := model.Key{ID: 1, Name: "first owner", Role: model.RoleOwner, Hash: model.HashKey(secret), CreateTime: now()}
	err = s.db.Transact(ctx, func(tx *repository.Tx) error { return tx.InsertKey(&key) })
	if errors.Is(err, repository.ErrDuplicate) || errors.Is(err, repository.ErrContended) {
		return "", nil
	}
	return secret, err
}

// CreateKey stores a key and returns it with its secret, which cannot be read again.
func (s *Service) CreateKey(ctx context.Context, by model.Actor, key model.Key) (model.Key, string, error) {
	if err := key.Validate(); err != nil {
		return key, "", err
	}
	secret := model.NewKeySecret()
	key.Hash, key.CreateTime = model.HashKey(secret), now()
	err := s.transact(ctx, func(tx *repository.Tx) error {
		key.ID = 0
		if err := requireShops(tx, "shopId", key.ShopID); err != nil {
			return err
		}
		if err := tx.InsertKey(&key); err != nil {
			return err
		}
		return tx.Record(model.Event{Action: model.ActionCreateKey, Actor: by, ShopID: key.ShopID, Detail: key.Name, CreateTime: key.CreateTime})
	})
	return key, secret, err
}

// Keys lists the stored keys, revoked ones too.
func (s *Service) Keys(ctx context.Context) ([]model.Key, error) {
	return s.db.Keys(ctx)
}

// RevokeKey ends a key. A repeat changes nothing.
func (s *Service) RevokeKey(ctx context.Context, by model.Actor, id int64) error {
	return s.transact(ctx, func(tx *repository.Tx) error {
		key, err := tx.Key(id)
		if err != nil || key.RevokeTime != nil {
			return err
		}
		event := model.Event{Action: model.ActionRevokeKey, Actor: by, ShopID: key.ShopID, Detail: key.Name, CreateTime: now()}
		if err := tx.RevokeKey(id, event.CreateTime); err != nil {
			return err
		}
		return tx.Record(event)
	})
}
