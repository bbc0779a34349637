package repository

import (
	"context"
	"math"
	"strings"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

const earthRadiusMetres = 6_371_008.8

// likeEscapes makes text match itself in LIKE. A backslash would need other quoting in each database.
var likeEscapes = strings.NewReplacer("!", "!!", "%", "!%", "_", "!_")

// ShopsOfType reads one page, counted from 1, of a type's shops.
func (d *Database) ShopsOfType(ctx context.Context, typeID int64, page int) ([]model.FoundShop, error) {
	return all[model.FoundShop](shopsOfType(d.read(ctx), typeID, page))
}

// ShopsNear reads one page of a type's shops around a place, nearest first.
func (d *Database) ShopsNear(ctx context.Context, typeID int64, place model.Place, page int) ([]model.FoundShop, error) {
	return all[model.FoundShop](shopsNear(d.read(ctx), typeID, place, page))
}

// ShopsNamed reads one page of the shops whose names hold some text.
func (d *Database) ShopsNamed(ctx context.Context, part string, page int) ([]model.FoundShop, error) {
	db := d.read(ctx)
	hits := shops(db).Select("id").Where("name LIKE ? ESCAPE '!'", "%"+likeEscapes.Replace(part)+"%")
	return all[model.FoundShop](pageOfShops(db, hits, "id", page, model.ShopsByNamePerPage))
}

func shopsOfType(db *gorm.DB, typeID int64, page int) *gorm.DB {
	return pageOfShops(db, shops(db).Select("id").Where("type_id = ?", typeID), "id", page, model.ShopsByTypePerPage)
}

// shopsNear takes a band of latitude from shop_by_place, and measures along great circles, which needs
// no special case at a pole or the date line.
func shopsNear(db *gorm.DB, typeID int64, p model.Place, page int) *gorm.DB {
	const (
		haversine = "? * ASIN(SQRT(POW(SIN(RADIANS(y - ?) / 2), 2) + ? * COS(RADIANS(y)) * POW(SIN(RADIANS(x - ?) / 2), 2)))"
		reach     = model.NearbyMetres / earthRadiusMetres * 180 / math.Pi
	)
	band := shops(db).Select("id, "+haversine+" AS distance", 2*earthRadiusMetres, p.Y, math.Cos(p.Y*math.Pi/180), p.X).
		Where("type_id = ? AND y BETWEEN ? AND ?", typeID, p.Y-reach, p.Y+reach)
	hits := db.Table("(?) AS band", band).Select("id, distance").Where("distance <= ?", model.NearbyMetres)
	return pageOfShops(db, hits, "distance, id", page, model.ShopsByTypePerPage)
}

// pageOfShops skips and sorts IDs alone, and reads whole rows only for the page.
func pageOfShops(db, hits *gorm.DB, order string, page, size int) *gorm.DB {
	hits = hits.Order(order).Offset((page - 1) * size).Limit(size)
	return db.Table("(?) AS hits JOIN tb_shop USING (id)", hits).Select("*").Order(order)
}
