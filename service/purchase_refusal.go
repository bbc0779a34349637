package service

import (
	"context"
	"errors"
	"time"

	"github.com/seckill/seckill/model"
)

// sighting is a voucher as a transaction of this instance committed it. By then every order
// before it was on disk, and no COMMIT of an earlier purchase was still on its way.
type sighting struct {
	voucherID int64
	orders    int64
	at        time.Time
}

// refuseAll answers a batch in which nobody can win, without a lock or an ID. Otherwise it returns nil,
// as it does when a refusal could still turn out false.
func (p *purchases) refuseAll(ctx context.Context, voucherID int64, buyers []model.Buyer) ([]outcome, error) {
	ledger, err := p.db.Peek(ctx, voucherID)
	if err != nil {
		return nil, err
	}
	var seen sighting
	if last := p.sightings[voucherID%remembered].Load(); last != nil && last.voucherID == voucherID {
		seen = *last
	}
	// A purchase from before the end may be slow to commit, and its shopper may be asking what became of it.
	if v := &ledger.Voucher; v.State(ledger.Now) == model.StateEnded && v.State(seen.at) != model.StateEnded {
		return nil, nil
	}
	if err := p.db.LoadHoldings(ctx, ledger, buyers); err != nil {
		return nil, err
	}
	refusals, namesOrder := make([]outcome, len(buyers)), false
	for i, buyer := range buyers {
		if _, refusals[i].refusal = ledger.Buy(buyer); refusals[i].refusal == nil {
			return nil, nil
		}
		refusal, _ := errors.AsType[*model.Error](refusals[i].refusal)
		namesOrder = namesOrder || refusal.OrderID != 0
	}
	// MariaDB shows an order a moment before it is on disk. The count must be no older than the holdings.
	if namesOrder {
		if ledger, err = p.db.Peek(ctx, voucherID); err != nil || ledger.Voucher.Tally.OrderCount != seen.orders {
			return nil, err
		}
	}
	return refusals, nil
}
