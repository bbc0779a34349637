package repository

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gorm.io/gorm"
)

// hmdpTable says how one of hmdp's tables fills ours of the same name. Its SQL calls the old row o.
type hmdpTable struct {
	name, key  string
	plain      []string
	wallClocks []string // times that the Java service wrote
	// joined: queries read it beside the other such tables, so all of their column names are taken.
	joined bool

	joins   string
	derived map[string]string // our column, and its value
	// around runs insert, which copies the rows with keys from first to last, and whatever goes with it.
	around func(tx *gorm.DB, first, last int64, insert func() error) error
}

// stamps are the times in every table that the database server wrote.
var stamps = []string{"create_time", "update_time"}

var (
	hmdpShopTypes = hmdpTable{name: "tb_shop_type", key: "id", plain: []string{"name", "icon", "sort"}}
	hmdpShops     = hmdpTable{
		name: "tb_shop", key: "id",
		plain: []string{"name", "type_id", "images", "area", "address", "x", "y", "avg_price", "sold", "comments", "score", "open_hours"},
	}
	hmdpUsers    = hmdpTable{name: "tb_user", key: "id", plain: []string{"phone", "password", "nick_name", "icon"}}
	hmdpVouchers = hmdpTable{
		name: "tb_voucher", key: "id", joined: true,
		plain: []string{"shop_id", "title", "sub_title", "rules", "pay_value", "actual_value", "type", "status"},
		joins: "LEFT JOIN hmdp_tb_seckill_voucher s ON s.voucher_id = o.id",
		derived: map[string]string{
			"type":           "IF(s.voucher_id IS NULL, o.type, 1)",
			"per_user_limit": "IF(s.voucher_id IS NOT NULL OR o.type = 1 OR o.pay_value = 0, 1, NULL)",
		},
	}
	hmdpSales = hmdpTable{
		name: "tb_seckill_voucher", key: "voucher_id", joined: true,
		plain: []string{"stock"}, wallClocks: []string{"begin_time", "end_time"},
		derived: map[string]string{"stock": "GREATEST(o.stock, 0)", "total_stock": "0"},
	}
	hmdpOrders = hmdpTable{
		name: "tb_voucher_order", key: "id", joined: true,
		plain: []string{"user_id", "voucher_id", "pay_type", "status"}, wallClocks: []string{"pay_time", "use_time", "refund_time"},
		joins: "STRAIGHT_JOIN " + rankTable + " r ON r.id = o.id STRAIGHT_JOIN tb_voucher v ON v.id = o.voucher_id",
		derived: map[string]string{
			"amount": "v.pay_value", "ordinal": "r.ordinal", "redeem_code": "r.code",
			"slot": "CASE WHEN o.status IN (4, 6) THEN NULL WHEN r.held > v.per_user_limit THEN -r.held ELSE r.held END",
		},
		around: withRedeemCodes,
	}

	hmdpTables = []hmdpTable{hmdpShopTypes, hmdpShops, hmdpUsers, hmdpVouchers, hmdpSales, hmdpOrders}
)

func hmdpTableNames(prefix string) (names []string) {
	for _, t := range hmdpTables {
		names = append(names, prefix+t.name)
	}
	return names
}

func (t hmdpTable) columns() []string {
	return slices.Concat([]string{t.key}, t.plain, t.wallClocks, stamps)
}

// longAgo stands in for a zero date where a time is required.
const longAgo = "TIMESTAMP '1970-01-01 00:00:00'"

// unsetTimes replace the wall clocks that must have a value. A sale with no end is over, until staff give it one.
var unsetTimes = map[string]string{
	"begin_time": longAgo,
	"end_time":   longAgo + " + INTERVAL 1 SECOND",
	"use_time":   "IF(o.status = 3, " + stampInUTC("update_time") + ", NULL)",
}

// stampInUTC is SQL for a stamp, which already is the right moment.
func stampInUTC(column string) string {
	return fmt.Sprintf("%s + INTERVAL IF(o.%s + 0 > 0, UNIX_TIMESTAMP(o.%[2]s), 0) SECOND", longAgo, column)
}

// wallClockInUTC is SQL for the moment when clocks in a zone showed a column's time. It carries the zone's
// offsets with it, because most servers have no time zone tables. A time that came twice means the first.
func wallClockInUTC(column string, zone *time.Location, unset string) string {
	at := time.Unix(0, 0).In(zone)
	_, offset := at.Zone()
	edges, offsets := []string{"-99999999999"}, []string{fmt.Sprint(offset)}
	for at.Year() < 2100 {
		_, end := at.ZoneBounds()
		if end.IsZero() {
			break
		}
		if !end.After(at) { // ZoneBounds stalls on the last day of a leap year
			end = at.Add(24 * time.Hour)
		}
		at = end
		if _, next := at.Zone(); next != offset {
			edges, offsets = append(edges, fmt.Sprint(at.Unix()+int64(max(offset, next)))), append(offsets, fmt.Sprint(next))
			offset = next
		}
	}
	return fmt.Sprintf("IF(o.%s + 0 > 0, CAST(o.%[1]s AS DATETIME(3)) - INTERVAL ELT(INTERVAL(TIMESTAMPDIFF(SECOND, %s, o.%[1]s), %[3]s), %s) SECOND, %s)",
		column, longAgo, strings.Join(edges, ", "), strings.Join(offsets, ", "), unset)
}
