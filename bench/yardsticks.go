//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// The course's tables, as far as the peer's purchase uses them.
var courseTables = []string{
	`CREATE TABLE tb_seckill_voucher (voucher_id BIGINT UNSIGNED PRIMARY KEY, stock INT NOT NULL)`,
	`CREATE TABLE tb_voucher_order (id BIGINT PRIMARY KEY, user_id BIGINT UNSIGNED, voucher_id BIGINT UNSIGNED, pay_type TINYINT, status TINYINT,
		create_time DATETIME, pay_time DATETIME, use_time DATETIME, refund_time DATETIME, update_time DATETIME)`,
}

func bare(l load) func(*bench) sample {
	return func(b *bench) sample {
		db := b.empty(mariaDB)
		defer db.Close()
		b.migrate(db)
		gin := b.start(func(port string) *exec.Cmd { return exec.CommandContext(b.ctx, b.bare, "127.0.0.1:"+port, db.dsn) })
		defer gin.stop()
		b.drive([]*server{gin}, b.logins, l, warmUp)
		return b.drive([]*server{gin}, b.logins, l, b.duration)
	}
}

// peer counts the peer's answers, which it gives before it stores the order.
func peer(stock int64) func(*bench) sample {
	return func(b *bench) sample {
		db := b.empty(mariaDB)
		defer db.Close()
		for _, statement := range courseTables {
			must(db.ExecContext(b.ctx, statement))
		}
		check(b.redis.Del(b.ctx, append(must(b.redis.Keys(b.ctx, "seckill:*").Result()), "stream.orders")...).Err())
		process := b.start(b.launchPeer)
		defer process.stop()
		run := func(voucherID int64, d time.Duration) sample {
			must(db.ExecContext(b.ctx, "INSERT INTO tb_seckill_voucher VALUES (?, ?)", voucherID, stock))
			check(b.redis.Set(b.ctx, fmt.Sprint("seckill:stock:", voucherID), stock, 0).Err())
			return b.drive([]*server{process}, b.logins, load{paths: []string{purchase(voucherID)}}, d)
		}
		run(1, warmUp)
		s := run(2, b.duration)
		last := call[json.RawMessage](b, process, b.logins.tokens[len(b.logins.tokens)-1], http.MethodPost, purchase(2), nil)
		if last.Success != (stock > 0) || stock == 0 && last.ErrorMsg != "库存不足" {
			panic(fmt.Errorf("the peer answered %+v", last))
		}
		return s
	}
}

// launchPeer leaves standard output, and with it the request log, unconnected.
func (b *bench) launchPeer(port string) *exec.Cmd {
	const config = "server: {port: %s}\nmysql: {host: 127.0.0.1, port: %d, database: bench, username: root}\nredis: {host: 127.0.0.1, port: %d}\n"
	check(os.MkdirAll(filepath.Join(b.dir, "configs"), 0o700))
	check(os.WriteFile(filepath.Join(b.dir, "configs", "config.yaml"), fmt.Appendf(nil, config, port, b.storesPort+mariaDB, b.storesPort), 0o600))
	cmd := exec.CommandContext(b.ctx, b.peer)
	cmd.Env = append(os.Environ(), "GIN_MODE=release")
	return cmd
}
