package apptest

import (
	"fmt"
	"maps"
	"net/http"
	"time"

	"github.com/stretchr/testify/require"
)

// Entry is a shopper's place in a waiting list or ticket in a draw.
type Entry struct {
	State, Ticket, OrderID string
	Place, Rank            int
}

// Draw is the public record of a draw.
type Draw struct {
	State, SaleState, SeedHash, Seed                  string
	Tickets, Winners, Served, TotalStock, Pages       int
	EndTime, AnnouncedEndTime, DrawTime, ClaimEndTime time.Time
}

// DrawSale publishes a draw that has been open for an hour, and stays so for another or until CloseDraw.
func (s *Site) DrawSale(stock int, terms JSON) int64 {
	s.t.Helper()
	body := JSON{"mode": "draw", "beginTime": time.Now().Add(-time.Hour)}
	maps.Copy(body, terms)
	return s.Sale(stock, body)
}

// Enter tries to join a voucher's waiting list or draw.
func (s *Site) Enter(voucherID int64, token string) Answer {
	s.t.Helper()
	return s.Post(entryPath(voucherID), token, nil)
}

// Leave tries to withdraw an entry.
func (s *Site) Leave(voucherID int64, token string) Answer {
	s.t.Helper()
	return s.Call(http.MethodDelete, entryPath(voucherID), token, nil)
}

// Entry reads an entry as its shopper.
func (s *Site) Entry(voucherID int64, token string) Entry {
	s.t.Helper()
	return Data[Entry](s.Get(entryPath(voucherID), token))
}

// AwaitOrder waits until an entry is handed an order, and returns its ID.
func (s *Site) AwaitOrder(voucherID int64, token string) string {
	s.t.Helper()
	s.await("the entry's order", func() bool { return s.Entry(voucherID, token).State == "ordered" })
	return s.Entry(voucherID, token).OrderID
}

// Draw reads a draw as anyone can.
func (s *Site) Draw(voucherID int64) Draw {
	s.t.Helper()
	return Data[Draw](s.Get(fmt.Sprintf("/voucher/%d/draw", voucherID), ""))
}

// CloseDraw moves a draw's end into the past, and waits until it is made. Its winners may not have orders yet.
func (s *Site) CloseDraw(voucherID int64) Draw {
	s.t.Helper()
	s.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", voucherID), OwnerKey, JSON{"endTime": time.Now().Add(-time.Millisecond)}).OK()
	s.await("the draw", func() bool { return s.Draw(voucherID).State == "drawn" })
	return s.Draw(voucherID)
}

// AwaitWinners waits until every winner of a draw has an order.
func (s *Site) AwaitWinners(voucherID int64) Draw {
	s.t.Helper()
	s.await("the winners' orders", func() bool { return !s.Draw(voucherID).ClaimEndTime.IsZero() })
	return s.Draw(voucherID)
}

func (s *Site) await(what string, done func() bool) {
	s.t.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(25 * time.Millisecond) {
		require.True(s.t, time.Now().Before(deadline), "waited a minute for %s", what)
	}
}

func entryPath(voucherID int64) string { return fmt.Sprintf("/voucher/%d/entry", voucherID) }
