package repository

import (
	"context"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/seckill/seckill/model"
)

func shopTypes(db *gorm.DB) *gorm.DB {
	return db.Table("tb_shop_type")
}

// ShopTypes lists every type, in the order that staff gave them.
func (d *Database) ShopTypes(ctx context.Context) ([]model.ShopType, error) {
	return all[model.ShopType](shopTypes(d.read(ctx)).Order("sort, id"))
}

// LockShopType reads a type that is about to change.
func (tx *Tx) LockShopType(id int64) (model.ShopType, error) {
	query := shopTypes(tx.db).Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Where("id = ?", id)
	return one[model.ShopType](query, model.ErrShopTypeNotFound)
}

// InsertShopType stores a new type and sets its ID.
func (tx *Tx) InsertShopType(t *model.ShopType) error {
	t.ID = 0
	return shopTypes(tx.db).Create(t).Error
}

// UpdateShopType stores a changed type.
func (tx *Tx) UpdateShopType(t *model.ShopType) error {
	return shopTypes(tx.db).Select("*").Omit("id", "create_time").Updates(t).Error
}

// DeleteShopType removes a type.
func (tx *Tx) DeleteShopType(id int64) error {
	return tx.db.Exec("DELETE FROM tb_shop_type WHERE id = ?", id).Error
}

// HasShopOfType reports whether any shop is of a type.
func (tx *Tx) HasShopOfType(id int64) (has bool, err error) {
	err = tx.db.Raw("SELECT EXISTS (SELECT 1 FROM tb_shop WHERE type_id = ?)", id).Scan(&has).Error
	return has, err
}
