package model

import (
	"cmp"
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"
)

// TicketsAPage is the size of a page of a draw's public list.
const TicketsAPage = 10_000

// bucketSize is how many tickets share a range of scores, on average. Finding a rank reads one bucket.
const bucketSize = 64

// Draw is the private record of a draw. It is apart from the Voucher so that no view of that can leak the seed.
type Draw struct {
	Seed             string
	TicketSecret     string
	AnnouncedEndTime time.Time // the latest that the sale ever had

	// Set when the entries are sealed.
	Tickets      int64
	Winners      int64
	LeaseEndTime *time.Time

	// Set when the whole order is stored.
	SortKey  string
	DrawTime *time.Time

	ClaimEndTime *time.Time
}

// DrawState is how far a draw has come.
type DrawState string

// The states of a draw.
const (
	DrawOpen       DrawState = "open"
	DrawInProgress DrawState = "drawing"
	DrawMade       DrawState = "drawn"
)

// DrawResult is what anyone may know of a draw.
type DrawResult struct {
	VoucherID        int64     `json:"voucherId"`
	State            DrawState `json:"state"`
	SaleState        State     `json:"saleState"`
	SeedHash         string    `json:"seedHash"`
	EndTime          time.Time `json:"endTime"`
	AnnouncedEndTime time.Time `json:"announcedEndTime"`
	Tickets          int64     `json:"tickets"`
	TotalStock       int64     `json:"totalStock"`
	Served           int64     `json:"served"`

	Seed         string     `json:"seed,omitzero"`
	Winners      *int64     `json:"winners,omitzero"`
	Pages        *int64     `json:"pages,omitzero"`
	DrawTime     *time.Time `json:"drawTime,omitzero"`
	ClaimEndTime *time.Time `json:"claimEndTime,omitzero"`
}

// NewDraw picks the secrets of a sale that is being published, and binds the sale to the seed.
func NewDraw(sale *Sale) Draw {
	var seed [32]byte
	_, _ = rand.Read(seed[:]) // it never fails
	d := Draw{Seed: hex.EncodeToString(seed[:]), TicketSecret: rand.Text(), AnnouncedEndTime: sale.EndTime}
	sale.SeedHash = hashSeed(d.Seed)
	return d
}

// Made reports whether the order is stored and public.
func (d *Draw) Made() bool { return d.DrawTime != nil }

func (d *Draw) sealed() bool { return d.LeaseEndTime != nil }

func (l *Ledger) drawState() DrawState {
	switch d := &l.Line.Draw; {
	case d.Made():
		return DrawMade
	case d.sealed() || l.Voucher.Sale.drawClosed(l.Now):
		return DrawInProgress
	default:
		return DrawOpen
	}
}

// DrawResult is the only way out for the seed. Delisting hides a draw only if nobody has a ticket in it.
func (l *Ledger) DrawResult() (DrawResult, error) {
	v, d := &l.Voucher, l.Line.Draw
	r := DrawResult{
		VoucherID: v.ID, State: l.drawState(), SaleState: v.State(l.Now), SeedHash: v.Sale.SeedHash, EndTime: v.Sale.EndTime,
		AnnouncedEndTime: d.AnnouncedEndTime, Tickets: v.Sale.Waiting, TotalStock: v.Sale.TotalStock, Served: l.Line.Served,
	}
	if d.Made() {
		r.Seed, r.Tickets, r.Winners, r.DrawTime, r.ClaimEndTime = d.Seed, d.Tickets, &d.Winners, d.DrawTime, d.ClaimEndTime
		r.Pages = new((d.Tickets + TicketsAPage - 1) / TicketsAPage)
	}
	switch {
	case v.Status != Listed && (v.Sale.Mode != ModeDraw || r.Tickets == 0):
		return DrawResult{}, ErrVoucherNotFound
	case v.Sale.Mode != ModeDraw:
		return DrawResult{}, ErrDrawNotFound
	}
	return r, nil
}

// SealDraw fixes the set of tickets, and reports whether the caller should now make the draw. The lease
// only saves other instances the work: the seed and the tickets leave one result, whoever computes it.
func (l *Ledger) SealDraw() bool {
	d, sale := &l.Line.Draw, &l.Voucher.Sale
	if l.drawState() != DrawInProgress || d.sealed() && l.Now.Before(*d.LeaseEndTime) {
		return false
	}
	if !d.sealed() {
		d.Tickets, d.Winners = sale.Waiting, min(sale.Waiting, sale.Stock)
	}
	d.LeaseEndTime = new(l.Now.Add(3*time.Second + time.Duration(d.Tickets)*20*time.Microsecond))
	return true
}

// DrawnOrder is a draw's whole line, before it is stored.
type DrawnOrder struct {
	sortKey string
	parts   []LinePart
}

// Shuffle works out the order of a sealed draw's entrants, who may come in any order. It changes nothing.
func (l *Ledger) Shuffle(userIDs []int64) DrawnOrder {
	// A lot keeps only the lead of its score, to save memory: the few that tie are scored again.
	type lot struct {
		lead   uint32
		userID int64
	}
	line := l.Line
	order := DrawnOrder{sortKey: sortKey(line.Draw.Seed, line.Tickets(userIDs))}
	scored := func(userID int64) score { return scoreOf(order.sortKey, line.Ticket(userID)) }
	lots := make([]lot, len(userIDs))
	for i, userID := range userIDs {
		lots[i] = lot{scored(userID).lead(), userID}
	}
	slices.SortFunc(lots, func(a, b lot) int {
		if a.lead != b.lead {
			return cmp.Compare(a.lead, b.lead)
		}
		return scored(a.userID).compare(scored(b.userID))
	})
	for i, lot := range lots {
		order.parts = appendShopper(order.parts, l.Voucher.ID, int64(i+1), line.Draw.bucket(lot.lead), lot.userID)
	}
	return order
}

func (d *Draw) bucket(lead uint32) int64 { return int64(lead) * (d.Tickets/bucketSize + 1) >> 32 }

// Bucket is where in a drawn line to look for a shopper.
func (line *Line) Bucket(userID int64) int64 {
	return line.Draw.bucket(scoreOf(line.Draw.SortKey, line.Ticket(userID)).lead())
}

// ExtendLine stores up to most further parts of the order, from wherever anyone got to. The last makes the draw.
func (l *Ledger) ExtendLine(order DrawnOrder, most int) {
	line, d := l.Line, &l.Line.Draw
	if d.Made() {
		return
	}
	for _, part := range order.parts {
		if part.LastPosition > line.Length && len(line.Appended) < most {
			line.Length, line.Appended = part.LastPosition, append(line.Appended, part)
		}
	}
	if line.Length == d.Tickets {
		d.SortKey, d.DrawTime = order.sortKey, &l.Now
		l.beginClaimPeriod()
	}
}

// beginClaimPeriod waits until every winner has an order, so that no pause or outage costs them their unit.
func (l *Ledger) beginClaimPeriod() {
	d, sale := &l.Line.Draw, &l.Voucher.Sale
	if d.Made() && d.ClaimEndTime == nil && (sale.Stock == 0 || sale.Waiting == 0) {
		d.ClaimEndTime = new(l.Now.Add(time.Duration(sale.ClaimWithinSeconds) * time.Second))
	}
}
