package model

import (
	"cmp"
	"time"
)

// Actions on shop types.
const (
	ActionCreateShopType Action = "create_shop_type"
	ActionEditShopType   Action = "edit_shop_type"
	ActionDeleteShopType Action = "delete_shop_type"
)

// Refusals of a change to a shop type.
var (
	ErrShopTypeNotFound = coded(KindNotFound, "SHOP_TYPE_NOT_FOUND", "There is no such shop type", "店铺类型不存在")
	ErrShopTypeInUse    = coded(KindRefused, "SHOP_TYPE_IN_USE", "Move this type's shops to another type first", "该类型下还有店铺")
)

// ShopType is a heading under which shoppers browse shops.
type ShopType struct {
	ID         int64     `json:"id"`
	Name       string    `json:"name"`
	Icon       string    `json:"icon"`
	Sort       int64     `json:"sort"`
	CreateTime time.Time `json:"-"`
	UpdateTime time.Time `json:"-"`
}

// Validate names the first field that cannot be stored.
func (t *ShopType) Validate() error {
	return cmp.Or(checkRequiredText("name", t.Name, 32), checkText("icon", t.Icon, 255), CheckRange("sort", t.Sort, 0, MaxCount))
}
