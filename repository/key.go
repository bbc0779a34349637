package repository

import (
	"context"
	"time"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

func keys(db *gorm.DB) *gorm.DB {
	return db.Table("tb_staff_key")
}

// KeysWithHashes finds the keys that are not revoked, by hash.
func (d *Database) KeysWithHashes(ctx context.Context, hashes []string) (map[string]model.Key, error) {
	found, err := all[model.Key](keys(d.read(ctx)).Where("hash IN ? AND revoke_time IS NULL", hashes))
	byHash := make(map[string]model.Key, len(found))
	for _, key := range found {
		byHash[key.Hash] = key
	}
	return byHash, err
}

// Keys lists every key, oldest first.
func (d *Database) Keys(ctx context.Context) ([]model.Key, error) {
	return all[model.Key](keys(d.read(ctx)).Order("id"))
}

// Key reads one key.
func (tx *Tx) Key(id int64) (model.Key, error) {
	return one[model.Key](keys(tx.db).Where("id = ?", id), model.ErrKeyNotFound)
}

// InsertKey stores a key, and sets its ID unless it has one.
func (tx *Tx) InsertKey(key *model.Key) error {
	return keys(tx.db).Create(key).Error
}

// RevokeKey ends a key.
func (tx *Tx) RevokeKey(id int64, now time.Time) error {
	return keys(tx.db).Where("id = ?", id).Update("revoke_time", now).Error
}
