package service

import (
	"context"
	"strings"

	"github.com/seckill/seckill/model"
)

// ShopsOfType reads one page, counted from 1, of a type's shops: all of them, or those near a place.
func (s *Service) ShopsOfType(ctx context.Context, typeID int64, near *model.Place, page int) ([]model.FoundShop, error) {
	if near == nil {
		return s.db.ShopsOfType(ctx, typeID, page)
	}
	if err := near.Validate(); err != nil {
		return nil, err
	}
	return s.db.ShopsNear(ctx, typeID, *near, page)
}

// ShopsNamed reads one page of the shops whose names hold some text. Every name holds the empty text.
func (s *Service) ShopsNamed(ctx context.Context, part string, page int) ([]model.FoundShop, error) {
	part = strings.TrimSpace(part)
	if err := model.CheckShopName(part); err != nil {
		return nil, err
	}
	return s.db.ShopsNamed(ctx, part, page)
}
