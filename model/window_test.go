package model

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestAWindowIncludesItsBeginningAndExcludesItsEnd(t *testing.T) {
	begin := time.Date(2027, 1, 11, 10, 0, 0, 0, time.UTC)
	for since, want := range map[time.Duration]error{
		-time.Millisecond: ErrNotStarted, 0: nil, time.Hour - time.Millisecond: nil, time.Hour: ErrEnded,
	} {
		ledger := Ledger{Now: begin.Add(since), Voucher: Voucher{
			Type: Seckill, Status: Listed, Sale: Sale{Stock: 1, BeginTime: begin, EndTime: begin.Add(time.Hour)},
		}}
		_, err := ledger.Buy(Buyer{UserID: 1, Type: Seckill, OrderID: 1})
		assert.ErrorIs(t, err, want, since)
	}
}
