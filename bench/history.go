//go:build linux

package main

import (
	"fmt"
	"log"
)

// history is a database with a year of ended sales in 1,000 shops, each sale with 90 redeemed and 10 cancelled orders.
type history struct {
	name     string
	vouchers int64
	shoppers int64 // a prime, so that steps of any size visit them all; they include those of the crowd
}

var (
	small = history{"small", 100, 2003}
	large = history{"large", 100_000, 2_000_003}
)

// statements count with MariaDB's seq_ tables.
func (h history) statements() []string {
	return []string{
		`INSERT INTO tb_shop (id, name, type_id, x, y) SELECT seq, CONCAT('Shop ', seq), seq % 10 + 1, 120 + seq / 1e4, 30 + seq % 97 / 1e3 FROM seq_1_to_1000`,
		fmt.Sprintf(`INSERT INTO tb_user (id, external_id) SELECT 1000000000000 + seq, CONCAT('old-', LPAD(seq, 7, '0')) FROM seq_0_to_%d`, h.shoppers-1),
		fmt.Sprintf(`INSERT INTO tb_voucher (id, shop_id, title, pay_value, actual_value, type, per_user_limit, order_count, redeemed_count, cancelled_count, revenue, create_time)
			SELECT seq, seq %% 1000 + 1, CONCAT('Voucher ', seq), 8000, 10000, 1, 1, 100, 90, 10, 90 * 8000, '2025-01-01' + INTERVAL seq * 300 SECOND FROM seq_1_to_%d`, h.vouchers),
		`INSERT INTO tb_seckill_voucher (voucher_id, stock, total_stock, begin_time, end_time) SELECT id, 10, 100, create_time, create_time + INTERVAL 1 HOUR FROM tb_voucher`,
		fmt.Sprintf(`INSERT INTO tb_voucher_order (id, user_id, voucher_id, status, amount, slot, ordinal, create_time, update_time)
			SELECT (94694700 + seq * 3) << 32, 1000000000000 + seq * 1236067 %% %d, seq DIV 100 + 1, IF(seq %% 10, 3, 4), 8000, IF(seq %% 10, 1, NULL), seq %% 100 + 1,
				'2025-01-01 00:05' + INTERVAL seq * 3 SECOND, '2025-01-01 00:05' + INTERVAL seq * 3 SECOND FROM seq_0_to_%d`, h.shoppers, 100*h.vouchers-1),
		`ANALYZE TABLE tb_user, tb_voucher, tb_voucher_order`,
	}
}

// open fills the database on its first use. It lasts as long as the stores.
func (h history) open(b *bench) store {
	db := b.database(mariaDB, h.name)
	b.migrate(db)
	if b.rows(db, "tb_voucher_order", h.vouchers) == 0 {
		log.Printf("storing %d orders", 100*h.vouchers)
		for _, statement := range h.statements() {
			must(db.ExecContext(b.ctx, statement))
		}
	}
	// Other trials have pushed this index out of the buffer pool, where a service in use would have it.
	must(db.ExecContext(b.ctx, "SELECT SUM(slot) FROM tb_voucher_order FORCE INDEX (order_by_shopper)"))
	db.lasting = true
	return db
}
