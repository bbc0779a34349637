package repository

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/seckill/seckill/model"
)

func shops(db *gorm.DB) *gorm.DB {
	return db.Table("tb_shop")
}

// Shop reads one shop.
func (d *Database) Shop(ctx context.Context, id int64) (model.Shop, error) {
	return one[model.Shop](shops(d.read(ctx)).Where("id = ?", id), model.ErrShopNotFound)
}

// Shops lists one shop, or with id 0 all.
func (d *Database) Shops(ctx context.Context, id int64, paging model.Paging) (model.Page[model.Shop], error) {
	return pageByID[model.Shop](whereSet(shops(d.read(ctx)), "id", id), "tb_shop", paging)
}

// ExistingShops returns those of the IDs that name a shop.
func (tx *Tx) ExistingShops(ids []int64) (existing []int64, err error) {
	err = shops(tx.db).Where("id IN ?", ids).Pluck("id", &existing).Error
	return existing, err
}

// LockShop reads a shop that is about to change.
func (tx *Tx) LockShop(id int64) (model.Shop, error) {
	return one[model.Shop](shops(tx.db).Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Where("id = ?", id), model.ErrShopNotFound)
}

// InsertShop stores a new shop and sets its ID.
func (tx *Tx) InsertShop(shop *model.Shop) error {
	shop.ID = 0
	return shops(tx.db).Create(shop).Error
}

// UpdateShop stores a changed shop.
func (tx *Tx) UpdateShop(shop *model.Shop) error {
	return shops(tx.db).Select("*").Omit("id", "create_time").Updates(shop).Error
}
