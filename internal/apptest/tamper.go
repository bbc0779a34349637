package apptest

import (
	"database/sql"
	"fmt"
	"path/filepath"

	"github.com/stretchr/testify/require"
)

// Tamper runs statements on the database behind the service's back.
func (s *Site) Tamper(statements ...string) {
	s.t.Helper()
	driver, dsn := "mysql", s.Config.MySQLDSN
	if s.Config.Embedded() {
		driver, dsn = "sqlite", filepath.Join(s.Config.DataDir, "seckill.db")+"?_pragma=busy_timeout(30000)"
	}
	db, err := sql.Open(driver, dsn)
	require.NoError(s.t, err)
	defer db.Close()
	for _, statement := range statements {
		_, err := db.ExecContext(s.t.Context(), statement)
		require.NoError(s.t, err, statement)
	}
}

// RunOutTimeToPay brings the time to pay of a voucher's orders to an end, as waiting would.
func (s *Site) RunOutTimeToPay(voucherID int64) {
	s.t.Helper()
	s.Tamper(
		fmt.Sprint("UPDATE tb_voucher_order SET pay_deadline = create_time WHERE pay_deadline IS NOT NULL AND voucher_id = ", voucherID),
		fmt.Sprint("UPDATE tb_order_expiry SET due_time = order_time WHERE voucher_id = ", voucherID),
	)
}
