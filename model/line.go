package model

import (
	"cmp"
	"crypto/cipher"
	"encoding/binary"
	"iter"
	"time"
)

// HandOutPayWithinSeconds is the time to pay for a unit from the line, if the voucher sets none.
// It lasts a night, since the shopper is not watching.
const HandOutPayWithinSeconds = 12 * 3600

// ActionHandOut marks an order that came from the line, and so to a shopper who is not watching.
const ActionHandOut Action = "hand_out"

// MaxPartSize is the most shoppers in a LinePart.
const MaxPartSize = 500

const (
	shopperBytes = 8
	lastGapNode  = 1 << 32
)

// Line is the order in which a sale's entries get its free units: that of arrival in a rush, the drawn
// one in a draw. Positions count from 1 and never shift, so whoever leaves makes a gap.
type Line struct {
	LineCounts
	Draw Draw // zero in a rush

	// What the repository loaded: entries by shopper, and nodes of the Fenwick tree that counts the gaps.
	Entries  map[int64]*Entry
	GapNodes map[int64]int64

	Changed  []*Entry
	Appended []LinePart

	ticketCipher cipher.Block
}

// LineCounts sum up a line. Length is Served plus Gaps plus those who wait in it.
type LineCounts struct {
	Length int64
	Head   int64 // nobody waits at this position or before it
	Served int64
	Gaps   int64
}

// LinePart is a run of the line. A row for each run, not each shopper, is what lets a draw store the
// order of a million in seconds.
type LinePart struct {
	VoucherID    int64
	LastPosition int64
	Bucket       int64  // in a draw, the range of scores that the run is from
	Shoppers     []byte // their user IDs
}

// All yields the part's positions and their shoppers, in order.
func (p LinePart) All() iter.Seq2[int64, int64] {
	return func(yield func(position, userID int64) bool) {
		for i := range p.size() {
			if !yield(p.LastPosition-p.size()+1+i, int64(binary.BigEndian.Uint64(p.Shoppers[i*shopperBytes:]))) {
				return
			}
		}
	}
}

func (p LinePart) size() int64 { return int64(len(p.Shoppers) / shopperBytes) }

// appendShopper puts a shopper at the position after the parts' last.
func appendShopper(parts []LinePart, voucherID, position, bucket, userID int64) []LinePart {
	if n := len(parts); n == 0 || parts[n-1].Bucket != bucket || parts[n-1].size() == MaxPartSize {
		parts = append(parts, LinePart{VoucherID: voucherID, Bucket: bucket})
	}
	last := &parts[len(parts)-1]
	last.LastPosition, last.Shoppers = position, binary.BigEndian.AppendUint64(last.Shoppers, uint64(userID))
	return parts
}

// GapNodesUpTo are the nodes that add up to the number of gaps up to a position: 32 at most.
func GapNodesUpTo(position int64) (nodes []int64) {
	for node := position; node > 0; node -= node & -node {
		nodes = append(nodes, node)
	}
	return nodes
}

// GapNodesOver are the nodes that count a gap at a position.
func GapNodesOver(position int64) (nodes []int64) {
	for node := position; node > 0 && node <= lastGapNode; node += node & -node {
		nodes = append(nodes, node)
	}
	return nodes
}

// Place tells each loaded entry that waits how near the front it is. All who were served stood before it.
func (line *Line) Place() {
	for _, e := range line.Entries {
		e.place = e.Position - line.Served
		for _, node := range GapNodesUpTo(e.Position) {
			e.place -= line.GapNodes[node]
		}
	}
}

// Backlog is a sale with free units that somebody waits for.
type Backlog struct {
	VoucherID int64
	Stock     int64
	Waiting   int64
}

// HandOut turns free units into orders for the first who wait, as far as the IDs go.
// Next are the shoppers at the positions that follow the line's head.
func (l *Ledger) HandOut(next, orderIDs []int64) error {
	if !l.serving() {
		return nil
	}
	line, sale := l.Line, &l.Voucher.Sale
	payWithin := cmp.Or(l.Voucher.PayWithinSeconds, new(int64(HandOutPayWithinSeconds)))
	for _, userID := range next {
		if sale.Stock == 0 || len(orderIDs) == 0 {
			break
		}
		line.Head++
		e := line.Entries[userID]
		if e.Status != EntryOpen || sale.Mode != ModeDraw && e.Position != line.Head {
			continue // left, and perhaps came back at the end
		}
		// Nobody joins at the limit and nobody buys while others wait, so this only guards the promise.
		if err := l.checkLimit(userID); err != nil {
			return err
		}
		e.Position, e.OrderID, orderIDs = line.Head, orderIDs[0], orderIDs[1:]
		l.sell(Buyer{UserID: userID, OrderID: e.OrderID}, payWithin)
		l.record(ActionHandOut, BySystem, e.OrderID, "")
		line.Served++
		l.closeEntry(e, EntryServed)
	}
	return nil
}

func (l *Ledger) serving() bool {
	v := &l.Voucher
	if v.Sale.Mode == ModeDraw {
		return v.Status == Listed && v.Control == Running && l.Line.Draw.Made() && !l.lineOver()
	}
	return v.State(l.Now) == StateSoldOut
}

// lineOver reports whether those who still wait will get nothing.
func (l *Ledger) lineOver() bool {
	v := &l.Voucher
	end := &v.Sale.EndTime
	if v.Sale.Mode == ModeDraw {
		end = l.Line.Draw.ClaimEndTime
	}
	passed := func(t *time.Time) bool { return t != nil && !l.Now.Before(*t) }
	return v.Control >= Stopped || passed(end) || passed(v.UseEndTime)
}
