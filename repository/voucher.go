package repository

import (
	"context"

	"gorm.io/gorm"

	"github.com/seckill/seckill/model"
)

const (
	voucherTables  = "tb_voucher v LEFT JOIN tb_seckill_voucher s ON s.voucher_id = v.id"
	voucherColumns = "v.*, s.stock, s.total_stock, s.begin_time, s.end_time, s.mode, s.claim_within_seconds, s.waiting, s.seed_hash"
)

var editableColumns = []string{
	"title", "sub_title", "rules", "pay_value", "actual_value", "per_user_limit", "pay_within_seconds",
	"use_begin_time", "use_end_time", "redeem_shop_ids", "status", "control", "update_time",
}

func vouchers(db *gorm.DB) *gorm.DB {
	return db.Table(voucherTables).Select(voucherColumns)
}

// InsertVoucher stores a new voucher, with its sale if it has one, and sets its ID.
func (tx *Tx) InsertVoucher(v *model.Voucher) error {
	v.ID = 0
	columns := append([]string{"shop_id", "type", "is_test", "publish_key", "create_time"}, editableColumns...)
	if err := tx.db.Table("tb_voucher").Select(columns).Create(v).Error; err != nil || v.Type != model.Seckill {
		return err
	}
	s := &v.Sale
	return tx.db.Exec(`INSERT INTO tb_seckill_voucher (voucher_id, stock, total_stock, begin_time, end_time, mode, claim_within_seconds, seed_hash,
		create_time, update_time) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		v.ID, s.Stock, s.TotalStock, s.BeginTime, s.EndTime, s.Mode, s.ClaimWithinSeconds, s.SeedHash, v.CreateTime, v.UpdateTime).Error
}

func (tx *Tx) saveEdits(v *model.Voucher) error {
	if err := tx.db.Table("tb_voucher").Select(editableColumns).Updates(v).Error; err != nil || v.Type != model.Seckill {
		return err
	}
	err := tx.db.Exec("UPDATE tb_seckill_voucher SET total_stock = ?, begin_time = ?, end_time = ?, claim_within_seconds = ?, update_time = ? WHERE voucher_id = ?",
		v.Sale.TotalStock, v.Sale.BeginTime, v.Sale.EndTime, v.Sale.ClaimWithinSeconds, v.UpdateTime, v.ID).Error
	if err != nil || v.Sale.Mode != model.ModeDraw {
		return err
	}
	return tx.announceEnd(v)
}

// VoucherPublishedWith finds the voucher that an Idempotency-Key made in a shop.
func (tx *Tx) VoucherPublishedWith(shopID int64, key string) (model.Voucher, error) {
	return one[model.Voucher](vouchers(tx.db).Where("v.shop_id = ? AND v.publish_key = ?", shopID, key), model.ErrVoucherNotFound)
}

// ListedVouchers are the newest that a shop offers, oldest first.
func (d *Database) ListedVouchers(ctx context.Context, shopID int64, limit int) ([]model.Voucher, error) {
	newest := vouchers(d.read(ctx)).Where("v.shop_id = ? AND v.status = ?", shopID, model.Listed).Order("v.id DESC").Limit(limit)
	return all[model.Voucher](d.read(ctx).Table("(?) AS newest", newest).Select("*").Order("id"))
}

// Vouchers lists those of a shop, or with shopID 0 of every shop, whatever their state.
func (d *Database) Vouchers(ctx context.Context, shopID int64, paging model.Paging) (model.Page[model.Voucher], error) {
	query := whereSet(vouchers(d.read(ctx)).Where("NOT v.is_test"), "v.shop_id", shopID)
	return pageByID[model.Voucher](query, "v", paging)
}
