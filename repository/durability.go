package repository

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// CommitRisks names each setting of the server that lets it lose an order after its COMMIT.
// The embedded database has none, since we choose its settings.
func (d *Database) CommitRisks(ctx context.Context) (risks []string, err error) {
	if !d.dialect.remote {
		return nil, nil
	}
	server, err := d.serverVariables(ctx, "innodb_flush_log_at_trx_commit", "log_bin", "sync_binlog", "innodb_flush_method")
	if err != nil {
		return nil, err
	}
	require := func(safe bool, name, want, otherwise string) {
		if !safe {
			risks = append(risks, fmt.Sprintf("%s is %s and must be %s: %s", name, server[name], want, otherwise))
		}
	}
	// MariaDB's 3 flushes at both phases of a commit.
	require(slices.Contains([]string{"1", "3"}, server["innodb_flush_log_at_trx_commit"]),
		"innodb_flush_log_at_trx_commit", "1", "a crash can lose the last second of orders")
	require(server["log_bin"] != "ON" || server["sync_binlog"] == "1",
		"sync_binlog", "1 while the binary log is on", "recovery after a power cut undoes the orders that the binary log lacks")
	require(!slices.Contains([]string{"nosync", "littlesync"}, strings.ToLower(server["innodb_flush_method"])),
		"innodb_flush_method", "one that flushes, such as O_DIRECT", "a power cut can lose any order")

	db := d.patient.WithContext(ctx)
	var unlogged []struct{ Value string }
	if err := db.Raw("SHOW GLOBAL STATUS WHERE Variable_name = 'Innodb_redo_log_enabled' AND Value = 'OFF'").Scan(&unlogged).Error; err != nil {
		return nil, err
	}
	if len(unlogged) > 0 {
		risks = append(risks, "the redo log is off, so a crash loses the whole database: run ALTER INSTANCE ENABLE INNODB REDO_LOG")
	}
	var tables []string
	err = db.Raw(`SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND engine <> 'InnoDB'
		AND table_name IN ('tb_voucher', 'tb_seckill_voucher', 'tb_voucher_order')`).Scan(&tables).Error
	for _, table := range tables {
		risks = append(risks, fmt.Sprintf("%s has no transactions: run ALTER TABLE %[1]s ENGINE = InnoDB", table))
	}
	return risks, err
}
