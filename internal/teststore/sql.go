package teststore

import (
	"database/sql"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite" // the embedded database's driver

	"github.com/seckill/seckill/internal/config"
)

// Exec runs a statement on the database of c, for what no route does: ageing, damaging or bulk-loading rows.
func Exec(t testing.TB, c config.Config, statement string, args ...any) {
	t.Helper()
	driver, dsn := "mysql", c.MySQLDSN
	if c.Embedded() {
		driver, dsn = "sqlite", filepath.Join(c.DataDir, "seckill.db")+"?_pragma=busy_timeout(30000)&_time_format=sqlite"
	}
	db, err := sql.Open(driver, dsn)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err, statement)
}
