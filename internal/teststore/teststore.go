// Package teststore gives each test stores of its own: embedded ones, or real ones when SECKILL_TEST_MYSQL is set.
package teststore

import (
	"context"
	"crypto/rand"
	"database/sql"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/config"
)

// MySQLVariable names the DSN, without a database, of the server to test on. `scripts/stores env` prints one.
const MySQLVariable = "SECKILL_TEST_MYSQL"

// Real reports whether the tests run on MySQL or MariaDB and a real Redis.
func Real() bool { return os.Getenv(MySQLVariable) != "" }

// Config returns the default settings on empty stores that no other test uses and that go when the test ends.
func Config(t testing.TB) config.Config {
	t.Helper()
	zone, err := time.LoadLocation("Asia/Shanghai")
	require.NoError(t, err)

	c := config.Default()
	c.HTTPAddr = "127.0.0.1:0"
	c.DrainDelay = 0
	c.DataDir = t.TempDir()
	c.TimeZone, c.TimeZoneSet = zone, true
	c.PurchaseTimeout = 20 * time.Second // a busy machine must not turn a purchase into a refusal
	if Real() {
		c.MySQLDSN = createDatabase(t, os.Getenv(MySQLVariable))
		c.Redis.Addrs = []string{StartRedis(t).Addr}
	}
	return c
}

func createDatabase(t testing.TB, serverDSN string) string {
	t.Helper()
	dsn, err := mysql.ParseDSN(serverDSN)
	require.NoError(t, err, MySQLVariable)
	dsn.DBName = "seckill_test_" + strings.ToLower(rand.Text())

	require.NoError(t, execute(serverDSN, "CREATE DATABASE "+dsn.DBName), "is the server in %s up?", MySQLVariable)
	t.Cleanup(func() { require.NoError(t, execute(serverDSN, "DROP DATABASE IF EXISTS "+dsn.DBName)) })
	return dsn.FormatDSN()
}

func execute(dsn, statement string) error {
	db, err := sql.Open("mysql", dsn)
	if err != nil {
		return err
	}
	defer db.Close()
	// DROP waits for any transaction that the test left open.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	_, err = db.ExecContext(ctx, statement)
	return err
}
