package repository

import "context"

// ExistingVouchers returns those of the IDs that name a voucher.
func (d *Database) ExistingVouchers(ctx context.Context, ids []int64) (existing []int64, err error) {
	err = d.read(ctx).Table("tb_voucher").Where("id IN ?", ids).Pluck("id", &existing).Error
	return existing, err
}

// ShopsWithVouchers returns those of the IDs that name a shop with a voucher.
func (d *Database) ShopsWithVouchers(ctx context.Context, ids []int64) (existing []int64, err error) {
	err = d.read(ctx).Table("tb_voucher").Where("shop_id IN ?", ids).Distinct().Pluck("shop_id", &existing).Error
	return existing, err
}
