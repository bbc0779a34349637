package apptest

import (
	"fmt"

	"github.com/seckill/seckill/internal/teststore"
)

// Tamper runs statements on the database behind the service's back.
func (s *Site) Tamper(statements ...string) {
	s.t.Helper()
	for _, statement := range statements {
		teststore.Exec(s.t, s.Config, statement)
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
