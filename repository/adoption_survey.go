package repository

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pressly/goose/v3"

	"github.com/seckill/seckill/model"
)

// probe looks for one kind of finding. Its query gives one column, which names each case.
type probe struct{ what, remedy, query string }

var obstacles = []probe{
	{"Orders whose status is not one of hmdp's six", "set each to the status, 1 to 6, that it means",
		"SELECT id FROM hmdp_tb_voucher_order WHERE status IS NULL OR status NOT BETWEEN 1 AND 6"},
	{"Orders with no shopper or no voucher", "fill in user_id and voucher_id",
		"SELECT id FROM hmdp_tb_voucher_order WHERE user_id IS NULL OR voucher_id IS NULL"},
	{"Users whose phone a later user has too", "merge the accounts, or change the later one's phone",
		"SELECT MIN(id) FROM hmdp_tb_user WHERE phone IS NOT NULL GROUP BY phone HAVING COUNT(*) > 1"},
	{"Foreign keys and triggers on hmdp's tables", "drop them for the migration, since they would stay with the old tables", `
		SELECT constraint_name FROM information_schema.referential_constraints
		WHERE constraint_schema = DATABASE() AND (table_name IN ` + oldTableList + ` OR referenced_table_name IN ` + oldTableList + `)
		UNION ALL SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = DATABASE() AND event_object_table IN ` + oldTableList},
}

var oldTableList = "('" + strings.Join(hmdpTableNames(aside), "', '") + "')"

func oddities(idEpoch int64) []probe {
	probes := []probe{
		{"Shoppers with several live orders for one sale", "all are kept; they count against the shopper's limit and are no breach", `
			SELECT CONCAT('shopper ', user_id, ' of voucher ', voucher_id) FROM hmdp_tb_voucher_order
			WHERE status NOT IN (4, 6) AND voucher_id NOT IN (
				SELECT id FROM hmdp_tb_voucher WHERE type <> 1 AND pay_value > 0 AND id NOT IN (SELECT voucher_id FROM hmdp_tb_seckill_voucher))
			GROUP BY user_id, voucher_id HAVING COUNT(*) > 1`},
		{"Sales with negative stock", "the stock becomes 0, and the total is the live orders",
			"SELECT CONCAT(voucher_id, ' (', stock, ')') FROM hmdp_tb_seckill_voucher WHERE stock < 0"},
		{"Vouchers that are gone, but have orders or stock", "each gets a delisted placeholder with a price of 0", goneVouchers},
		{"Seckill vouchers with no stock or window", "each gets a stock of 0 and has ended",
			"SELECT id FROM hmdp_tb_voucher WHERE type = 1 AND id NOT IN (SELECT voucher_id FROM hmdp_tb_seckill_voucher)"},
		{"Ordinary vouchers with stock and a window", "they become seckill vouchers",
			"SELECT id FROM hmdp_tb_voucher WHERE type <> 1 AND id IN (SELECT voucher_id FROM hmdp_tb_seckill_voucher)"},
		{"Paid or redeemed orders with no redeem code", "each gets one",
			"SELECT id FROM hmdp_tb_voucher_order WHERE status IN (2, 3)"},
		{"Redeemed orders with no use_time", "it becomes the time of their last change",
			"SELECT id FROM hmdp_tb_voucher_order WHERE status = 3 AND COALESCE(use_time + 0, 0) = 0"},
		{"Orders that are being refunded", "the voucher's price is listed as a refund due",
			"SELECT id FROM hmdp_tb_voucher_order WHERE status = 5"},
		{"Unpaid orders", "they keep their unit and never expire",
			"SELECT id FROM hmdp_tb_voucher_order WHERE status = 1"},
		{"Orders whose ID is ahead of the clock", "they keep it; a new order takes another, which may be smaller",
			fmt.Sprintf("SELECT id FROM hmdp_tb_voucher_order WHERE id DIV 4294967296 > CAST(UNIX_TIMESTAMP() AS SIGNED) - %d", idEpoch)},
		{"Indexes that the site added", "they are not carried over; add again any that you still need", `
			SELECT CONCAT(table_name, '.', index_name) FROM information_schema.statistics
			WHERE table_schema = DATABASE() AND table_name IN ` + oldTableList + ` AND index_name <> 'PRIMARY'
			GROUP BY table_name, index_name HAVING GROUP_CONCAT(column_name) NOT IN ('phone', 'type_id')`},
	}
	for _, t := range hmdpTables {
		remedy := "a required time becomes 1970-01-01, and any other is left empty"
		if t.name == hmdpSales.name {
			remedy = "they become 1970-01-01, so a sale with no end is over until you give it one"
		}
		zero := strings.Join(slices.Concat(t.wallClocks, stamps), " + 0 = 0 OR ") + " + 0 = 0"
		probes = append(probes, probe{"Zero dates in " + t.name, remedy, fmt.Sprintf("SELECT %s FROM %s%s WHERE %s", t.key, aside, t.name, zero)})
	}
	return probes
}

// Survey reads what adoption would find. It changes nothing.
func (a *Adoption) Survey(idEpoch int64) (survey model.Survey, err error) {
	survey.Resumed = a.setAside
	if err := a.db.Raw("SELECT IF(@@time_zone = 'SYSTEM', @@system_time_zone, @@time_zone)").Scan(&survey.ServerZone).Error; err != nil {
		return survey, err
	}
	if err := a.surveyTables(&survey); err != nil || len(survey.Obstacles) > 0 {
		return survey, err
	}
	for _, t := range hmdpTables {
		size := model.TableSize{Name: t.name}
		if err := a.db.Table(a.old(aside + t.name)).Count(&size.Rows).Error; err != nil {
			return survey, err
		}
		survey.Tables = append(survey.Tables, size)
	}
	if survey.Obstacles, err = a.look(survey.Obstacles, obstacles); err != nil {
		return survey, err
	}
	survey.Oddities, err = a.look(survey.Oddities, oddities(idEpoch))
	return survey, err
}

// surveyTables compares the tables and their columns with hmdp's and with ours.
func (a *Adoption) surveyTables(survey *model.Survey) error {
	missing := model.Finding{What: "Tables or columns of hmdp that are missing", Remedy: "add them, or check that SECKILL_MYSQL_DSN names the right database"}
	fractional := model.Finding{What: "Columns that hold fractions", Remedy: "turn them into whole numbers, with money in minor units"}
	taken := model.Finding{What: "Tables with a name that seckill needs", Remedy: "rename them; if an earlier adoption left them, restore the backup into an empty database"}
	added := model.Finding{What: "Columns that the site added", Remedy: "they are kept with their values, and may be empty in new rows"}
	for _, t := range hmdpTables {
		old, err := a.columnsOf(a.old(aside + t.name))
		if err != nil {
			return err
		} else if len(old) == 0 {
			missing.Add(t.name)
			continue
		}
		for _, name := range t.columns() {
			if c, ok := findColumn(old, name); !ok {
				missing.Add(t.name + "." + name)
			} else if name != "x" && name != "y" && slices.Contains([]string{"decimal", "float", "double"}, c.Type) {
				fractional.Add(t.name + "." + name)
			}
		}
		for _, c := range t.addedBySite(old) {
			if carried := t.carriedName(c.Name); carried != c.Name {
				added.Add(t.name + "." + c.Name + " (as " + carried + ")")
			} else {
				added.Add(t.name + "." + c.Name)
			}
		}
	}
	if !a.setAside {
		needed := slices.AppendSeq(append(hmdpTableNames(aside), rankTable, goose.DefaultTablename), maps.Keys(ourTables()))
		names, err := a.tablesAmong(slices.DeleteFunc(needed, func(name string) bool { return slices.Contains(hmdpTableNames(""), name) })...)
		if err != nil {
			return err
		}
		for _, name := range names {
			taken.Add(name)
		}
	}
	survey.Obstacles = model.AppendFound(survey.Obstacles, missing, fractional, taken)
	survey.Oddities = model.AppendFound(survey.Oddities, added)
	return nil
}

func (a *Adoption) look(found []model.Finding, probes []probe) ([]model.Finding, error) {
	for _, p := range probes {
		var cases []string
		if err := a.db.Raw(a.old(p.query) + " ORDER BY 1").Scan(&cases).Error; err != nil {
			return nil, fmt.Errorf("look for %s: %w", strings.ToLower(p.what), err)
		}
		finding := model.Finding{What: p.what, Remedy: p.remedy}
		for _, name := range cases {
			finding.Add(name)
		}
		found = model.AppendFound(found, finding)
	}
	return found, nil
}
