//go:build linux

package main

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"

	_ "github.com/go-sql-driver/mysql"
	_ "modernc.org/sqlite"
)

// The stores' ports, counted from Redis's, as scripts/stores lays them out.
const (
	mariaDB = 1
	mySQL   = 2
)

// store is a database, and the settings that point seckill at it.
type store struct {
	*sql.DB
	dsn     string
	env     []string
	lasting bool // it has a history, and `verify` takes long
}

func (b *bench) redisAddr() string { return fmt.Sprintf("127.0.0.1:%d", b.storesPort) }

// database opens a database on a server, after it has run the statements there.
func (b *bench) database(server int, name string, statements ...string) store {
	dsn := fmt.Sprintf("root@tcp(127.0.0.1:%d)/", b.storesPort+server)
	root := must(sql.Open("mysql", dsn))
	defer root.Close()
	for _, statement := range append(statements, "CREATE DATABASE IF NOT EXISTS "+name) {
		must(root.ExecContext(b.ctx, statement))
	}
	dsn += name
	return store{DB: must(sql.Open("mysql", dsn)), dsn: dsn, env: []string{"SECKILL_MYSQL_DSN=" + dsn, "SECKILL_REDIS_ADDRS=" + b.redisAddr()}}
}

// empty spares each run the rows of those before it.
func (b *bench) empty(server int) store {
	return b.database(server, "bench", "DROP DATABASE IF EXISTS bench")
}

func (b *bench) embedded() store {
	dir := must(os.MkdirTemp(b.dir, "data"))
	return store{DB: must(sql.Open("sqlite", filepath.Join(dir, "seckill.db"))), env: []string{"SECKILL_DATA_DIR=" + dir}}
}

func (b *bench) migrate(s store) {
	check((&site{bench: b, env: s.env}).command("migrate").Run())
}

// rows counts what a table holds for the vouchers from one ID on.
func (b *bench) rows(s store, table string, firstVoucher int64) (n int64) {
	check(s.QueryRowContext(b.ctx, "SELECT COUNT(*) FROM "+table+" WHERE voucher_id >= ?", firstVoucher).Scan(&n))
	return n
}
