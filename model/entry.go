package model

// Refusals of an entry, and of what a draw does not allow.
var (
	ErrEntryNotFound  = coded(KindNotFound, "ENTRY_NOT_FOUND", "You have no entry for this voucher", "您没有该券的候补或抽签记录")
	ErrUnitsFree      = coded(KindRefused, "UNITS_FREE", "Units are free, so there is no need to wait: buy one", "还有库存，请直接抢购")
	ErrAlreadyOrdered = coded(KindRefused, "ALREADY_ORDERED", "Your turn came and you have an order; cancel that instead", "已为您生成订单，如不需要请取消订单")
	ErrDrawOnly       = coded(KindRefused, "DRAW_ONLY", "This voucher is sold by a draw: enter it instead", "该券通过抽签发售，请报名参加")
	ErrDrawInProgress = coded(KindRefused, "DRAW_IN_PROGRESS", "The draw is being made; try again in a moment", "正在抽签，请稍后再试")
	ErrDrawNotFound   = coded(KindNotFound, "DRAW_NOT_FOUND", "This voucher is not sold by a draw", "该券不是抽签发售")
	ErrNotDrawn       = coded(KindRefused, "NOT_DRAWN", "The draw has not been made yet", "尚未开奖")
	ErrDrawClosed     = coded(KindRefused, "DRAW_CLOSED", "The draw has closed: its times cannot change, nor its stock be lowered", "报名已截止，不能修改时间或减少库存")
)

// EntryStatus is what became of an entry.
type EntryStatus int8

// The statuses of an entry.
const (
	EntryOpen EntryStatus = iota + 1
	EntryServed
	EntryLeft
)

// Entry is a shopper's latest wish for a unit of one voucher.
type Entry struct {
	UserID int64
	Status EntryStatus
	// Position is in the line. A draw stores it only once the entry is no longer open, and until then finds it by its bucket.
	Position int64
	OrderID  int64

	place int64
}

// EntryState is where an entry stands, in a shopper's terms.
type EntryState string

// The states of an entry.
const (
	EntryStateEntered EntryState = "entered" // in a draw that is not made yet
	EntryStateWaiting EntryState = "waiting"
	EntryStateOrdered EntryState = "ordered"
	EntryStateClosed  EntryState = "closed"
)

// Standing is an entry as its shopper sees it.
type Standing struct {
	VoucherID int64      `json:"voucherId"`
	State     EntryState `json:"state"`
	Place     int64      `json:"place,omitzero"` // 1 is next
	Ticket    Ticket     `json:"ticket,omitzero"`
	Rank      int64      `json:"rank,omitzero"` // in the drawn order
	OrderID   int64      `json:"orderId,omitzero,string"`
}

// Enter puts a shopper in a draw, or at the end of a rush's line. A repeat finds the same entry.
func (l *Ledger) Enter(userID int64) (Standing, error) {
	line, sale := l.Line, &l.Voucher.Sale
	if e := line.Entries[userID]; e != nil && (e.Status == EntryOpen || e.Status == EntryServed && sale.Mode == ModeDraw) {
		return l.Standing(userID)
	}
	if err := l.admitEntry(userID); err != nil {
		return Standing{}, err
	}
	sale.Waiting++
	e := &Entry{UserID: userID, Status: EntryOpen}
	if sale.Mode != ModeDraw {
		line.Length++
		e.Position, e.place = line.Length, sale.Waiting
		line.Appended = appendShopper(line.Appended, l.Voucher.ID, e.Position, 0, userID)
	}
	line.Entries[userID], line.Changed = e, append(line.Changed, e)
	return l.Standing(userID)
}

// admitEntry opens a rush's line just while a purchase is told that it is sold out.
func (l *Ledger) admitEntry(userID int64) error {
	state := l.Voucher.State(l.Now)
	if state == StateDelisted {
		return ErrVoucherNotFound
	}
	if err := l.checkLimit(userID); err != nil {
		return err
	}
	switch {
	case l.Line.Draw.sealed(): // whatever this server's clock says
		return ErrEnded
	case state == StateSoldOut:
		return nil
	case state == StateOnSale && l.Voucher.Sale.Mode != ModeDraw:
		return ErrUnitsFree
	}
	return l.checkOnSale(state)
}

// Standing reads a shopper's entry.
func (l *Ledger) Standing(userID int64) (Standing, error) {
	e, draw := l.Line.Entries[userID], l.Voucher.Sale.Mode == ModeDraw
	if e == nil || e.Status == EntryLeft {
		return Standing{}, ErrEntryNotFound
	}
	s := Standing{VoucherID: l.Voucher.ID, OrderID: e.OrderID}
	if draw {
		s.Ticket, s.Rank = l.Line.Ticket(userID), e.Position
	}
	switch {
	case e.Status == EntryServed:
		s.State = EntryStateOrdered
	case l.lineOver():
		s.State = EntryStateClosed
	case e.Position == 0:
		s.State = EntryStateEntered
	default:
		s.State, s.Place = EntryStateWaiting, e.place
	}
	return s, nil
}

// Leave gives up a shopper's place or ticket. With none to give up, it changes nothing.
func (l *Ledger) Leave(userID int64) error {
	line := l.Line
	e := line.Entries[userID]
	switch {
	case e == nil || e.Status == EntryLeft:
		return nil
	case e.Status == EntryServed:
		return ErrAlreadyOrdered.With(Details{OrderID: e.OrderID})
	case l.drawState() == DrawInProgress:
		return ErrDrawInProgress
	case e.Position > 0:
		line.Gaps++
		for _, node := range GapNodesOver(e.Position) {
			line.GapNodes[node]++
		}
	}
	l.closeEntry(e, EntryLeft)
	return nil
}

func (l *Ledger) closeEntry(e *Entry, status EntryStatus) {
	e.Status, l.Line.Changed = status, append(l.Line.Changed, e)
	l.Voucher.Sale.Waiting--
	l.beginClaimPeriod()
}
