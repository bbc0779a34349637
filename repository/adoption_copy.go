package repository

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"github.com/seckill/seckill/model"
)

const rowsPerCommit = 2000

// goneVouchers are those that orders or sales name, but that were deleted.
const goneVouchers = `SELECT voucher_id FROM (SELECT DISTINCT voucher_id FROM hmdp_tb_voucher_order UNION SELECT voucher_id FROM hmdp_tb_seckill_voucher) named
	WHERE voucher_id NOT IN (SELECT id FROM hmdp_tb_voucher)`

var addPlaceholders = []string{
	`INSERT INTO tb_voucher (id, title, pay_value, actual_value, type, status, per_user_limit, create_time, update_time)
	SELECT voucher_id, 'Deleted voucher', 0, 0, voucher_id IN (SELECT voucher_id FROM tb_seckill_voucher), 2, 1, UTC_TIMESTAMP(3), UTC_TIMESTAMP(3)
	FROM (` + goneVouchers + `) gone`,

	`INSERT INTO tb_seckill_voucher (voucher_id, stock, total_stock, begin_time, end_time, create_time, update_time)
	SELECT id, 0, 0, ` + unsetTimes["begin_time"] + ", " + unsetTimes["end_time"] + `, create_time, update_time
	FROM tb_voucher WHERE type = 1 AND id NOT IN (SELECT voucher_id FROM tb_seckill_voucher)`,
}

// rankOrders numbers each order within its voucher, and within what its shopper holds of that voucher.
var rankOrders = []string{
	`INSERT INTO ` + rankTable + ` (id, ordinal, held)
	SELECT id, ROW_NUMBER() OVER (PARTITION BY voucher_id ORDER BY made, id), ROW_NUMBER() OVER (PARTITION BY voucher_id, user_id, given_back ORDER BY id)
	FROM (SELECT id, voucher_id, user_id, status IN (4, 6) AS given_back, ` + stampInUTC("create_time") + ` AS made FROM hmdp_tb_voucher_order o) orders
	ORDER BY id`,
}

var openBooks = []string{
	`UPDATE tb_voucher v JOIN (` + countOrders + `) o ON o.id = v.id
	SET order_count = n, unpaid_count = n1, paid_count = n2, redeemed_count = n3, cancelled_count = n4, refunding_count = n5,
		refunded_count = n6, v.revenue = o.revenue`,

	`UPDATE tb_seckill_voucher s JOIN tb_voucher v ON v.id = s.voucher_id
	SET s.total_stock = s.stock + v.order_count - v.cancelled_count - v.refunded_count`,

	`INSERT INTO tb_refund (transaction_id, order_id, voucher_id, shop_id, amount, pay_type, reason, create_time)
	SELECT '', o.id, v.id, COALESCE(v.shop_id, 0), o.amount, o.pay_type, '` + string(model.ReasonOrderRefund) + `', o.update_time
	FROM tb_voucher_order o JOIN tb_voucher v ON v.id = o.voucher_id WHERE o.status = 5 AND o.amount > 0 ORDER BY o.id`,
}

func (a *Adoption) fillTables(progress model.Progress) error {
	for _, t := range []hmdpTable{hmdpShopTypes, hmdpShops, hmdpUsers, hmdpVouchers, hmdpSales} {
		if err := a.copyRows(t, progress); err != nil {
			return err
		}
	}
	if err := a.once("adding placeholders", addPlaceholders, progress); err != nil {
		return err
	}
	if err := a.once("numbering the orders", rankOrders, progress); err != nil {
		return err
	}
	if err := a.copyRows(hmdpOrders, progress); err != nil {
		return err
	}
	return a.once("counting stock and money", openBooks, progress)
}

func (a *Adoption) once(step string, statements []string, progress model.Progress) error {
	if a.journal[step] != "" {
		return nil
	}
	progress(step, 0, 0)
	return a.commit(step, "done", func(tx *gorm.DB) error {
		for _, statement := range statements {
			if err := tx.Exec(statement).Error; err != nil {
				return err
			}
		}
		return nil
	})
}

// copyRows goes on after the last key that the journal names.
func (a *Adoption) copyRows(t hmdpTable, progress model.Progress) error {
	step, after := "copying "+t.name, int64(math.MinInt64)
	insert, err := a.copyStatement(t)
	if last, ok := a.journal[step]; ok && err == nil {
		after, err = strconv.ParseInt(last, 10, 64)
	}
	if err != nil {
		return err
	}
	var done, total int64
	if err := a.db.Table(aside+t.name).Select("COUNT(*), COALESCE(SUM("+t.key+" <= ?), 0)", after).Row().Scan(&total, &done); err != nil {
		return err
	}
	for {
		var keys []int64
		if err := a.db.Table(aside+t.name).Where(t.key+" > ?", after).Order(t.key).Limit(rowsPerCommit).Pluck(t.key, &keys).Error; err != nil || len(keys) == 0 {
			return err
		}
		first, last := keys[0], keys[len(keys)-1]
		err := a.commit(step, strconv.FormatInt(last, 10), func(tx *gorm.DB) error {
			run := func() error { return tx.Exec(insert, first, last).Error }
			if t.around == nil {
				return run()
			}
			return t.around(tx, first, last, run)
		})
		if err != nil {
			return err
		}
		after, done = last, done+int64(len(keys))
		progress(step, done, total)
	}
}

// copyStatement copies the rows whose keys lie between its two arguments. No value leaves the server.
func (a *Adoption) copyStatement(t hmdpTable) (string, error) {
	old, err := a.columnsOf(aside + t.name)
	if err != nil {
		return "", err
	}
	ours, err := a.columnsOf(t.name)
	if err != nil {
		return "", err
	}
	values := map[string]string{t.key: "o." + t.key}
	for _, name := range t.plain {
		values[name] = "o." + name
		if our, _ := findColumn(ours, name); !our.Nullable && our.Length > 0 {
			values[name] = "COALESCE(o." + name + ", '')"
		} else if !our.Nullable {
			values[name] = "COALESCE(o." + name + ", 0)"
		}
	}
	for _, name := range stamps {
		values[name] = stampInUTC(name)
	}
	for _, name := range t.wallClocks {
		values[name] = wallClockInUTC(name, a.zone, cmp.Or(unsetTimes[name], "NULL"))
	}
	for _, c := range t.addedBySite(old) {
		if !c.Generated {
			values[t.carriedName(c.Name)] = "o." + quoted(c.Name)
		}
	}
	maps.Copy(values, t.derived)

	var into, from []string
	for _, name := range slices.Sorted(maps.Keys(values)) {
		into, from = append(into, quoted(name)), append(from, values[name])
	}
	return fmt.Sprintf("INSERT INTO %s (%s) SELECT %s FROM %s%[1]s o %[5]s WHERE o.%s BETWEEN ? AND ?",
		t.name, strings.Join(into, ", "), strings.Join(from, ", "), aside, t.joins, t.key), nil
}

// withRedeemCodes gives a code to redeemed orders too, since a redemption can be undone.
func withRedeemCodes(tx *gorm.DB, first, last int64, insertOrders func() error) error {
	type issued struct {
		ID   int64 `gorm:"primaryKey;autoIncrement:false"`
		Code string
	}
	paid, err := all[issued](tx.Table(aside+"tb_voucher_order").Select("id").Where("id BETWEEN ? AND ? AND status IN (2, 3)", first, last))
	if err != nil {
		return err
	}
	for i := range paid {
		paid[i].Code = model.NewRedeemCode()
	}
	if len(paid) > 0 {
		if err := tx.Table(rankTable).Clauses(clause.OnConflict{UpdateAll: true}).Create(&paid).Error; err != nil {
			return err
		}
	}
	if err := insertOrders(); err != nil {
		return err
	}
	return tx.Exec("INSERT INTO tb_redeem_code (code, order_id) SELECT code, id FROM "+rankTable+" WHERE id BETWEEN ? AND ? AND code <> ''", first, last).Error
}
