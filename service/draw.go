package service

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/repository"
)

// partsAtOnce, some 30,000 shoppers, keeps each of a draw's transactions short.
const partsAtOnce = 500

// makeDraws returns the pass that makes the draws that are due, one at a time, which bounds the memory.
// A draw's time limit grows with its size, so it hangs on running and not on the pass.
func (s *Service) makeDraws(running context.Context) func(context.Context) (bool, error) {
	return func(ctx context.Context) (more bool, err error) {
		due, err := s.db.DueDraws(ctx)
		for _, voucherID := range due {
			err = errors.Join(err, s.makeDraw(running, voucherID))
		}
		return false, err
	}
}

// makeDraw seals the entries, orders them with no lock held, and stores the order in parts.
// If it is cut short, any instance works out the same order again and stores the rest.
func (s *Service) makeDraw(ctx context.Context, voucherID int64) error {
	sealed, err := s.sealDraw(ctx, voucherID)
	if sealed == nil || err != nil {
		return err
	}
	draw, began := sealed.Line.Draw, time.Now()
	ctx, cancel := context.WithTimeout(ctx, 10*draw.LeaseEndTime.Sub(sealed.Now))
	defer cancel()
	entrants, err := s.db.Entrants(ctx, voucherID)
	if err != nil {
		return err
	}
	if int64(len(entrants)) != draw.Tickets {
		return fmt.Errorf("the draw of voucher %d counted %d entries but has %d", voucherID, draw.Tickets, len(entrants))
	}
	order := sealed.Shuffle(entrants)
	for made := false; !made; {
		err := s.withLine(ctx, voucherID, func(_ *repository.Tx, ledger *model.Ledger) error {
			ledger.ExtendLine(order, partsAtOnce)
			made = ledger.Line.Draw.Made()
			return nil
		})
		if err != nil {
			return err
		}
	}
	s.log.Info("drew", "voucher", voucherID, "tickets", draw.Tickets, "winners", draw.Winners, "took", time.Since(began))
	return nil
}

// sealDraw returns nil if the draw is another instance's to make.
func (s *Service) sealDraw(ctx context.Context, voucherID int64) (sealed *model.Ledger, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	err = s.withLine(ctx, voucherID, func(_ *repository.Tx, ledger *model.Ledger) error {
		if sealed = nil; ledger.SealDraw() {
			sealed = ledger
		}
		return nil
	})
	return sealed, err
}

// Draw reads what anyone may know of a draw.
func (s *Service) Draw(ctx context.Context, voucherID int64) (model.DrawResult, error) {
	ledger, err := s.db.PeekLine(ctx, voucherID)
	if err != nil {
		return model.DrawResult{}, err
	}
	return ledger.DrawResult()
}

// Tickets reads a page, counted from 1, of a draw's tickets in their drawn order.
func (s *Service) Tickets(ctx context.Context, voucherID, page int64) ([]model.Ticket, error) {
	ledger, err := s.db.PeekLine(ctx, voucherID)
	if err != nil {
		return nil, err
	}
	if _, err := ledger.DrawResult(); err != nil {
		return nil, err
	}
	if !ledger.Line.Draw.Made() {
		return nil, model.ErrNotDrawn
	}
	userIDs, err := s.db.ShoppersInLine(ctx, voucherID, (page-1)*model.TicketsAPage, model.TicketsAPage)
	return ledger.Line.Tickets(userIDs), err
}
