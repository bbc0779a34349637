package e2e

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

// enterDraw has n new shoppers enter at once, and returns them by their tickets.
func enterDraw(t *testing.T, site *apptest.Site, id int64, n int) map[string]string {
	t.Helper()
	shoppers, holders := site.Shoppers(n), map[string]string{}
	for i, answer := range apptest.AtOnce(n, func(i int) apptest.Answer { return site.Enter(id, shoppers[i]) }) {
		entry := apptest.Data[apptest.Entry](answer)
		require.Equal(t, apptest.Entry{State: "entered", Ticket: entry.Ticket}, entry)
		holders[entry.Ticket] = shoppers[i]
	}
	require.Len(t, holders, n)
	return holders
}

func drawnTickets(site *apptest.Site, id int64) []string {
	return apptest.Data[[]string](site.Get(fmt.Sprintf("/voucher/%d/draw/tickets", id), ""))
}

func TestADrawGivesOrdersToItsWinnersAndPlacesToTheRest(t *testing.T) {
	t.Parallel()
	const stock, entrants = 20, 300
	site := apptest.Start(t)
	id := site.DrawSale(stock, nil)
	seedHash := apptest.Data[struct{ SeedHash string }](site.Get(fmt.Sprint("/voucher/", id), "")).SeedHash
	holders := enterDraw(t, site, id, entrants)
	site.Buy(id, site.Shopper()).Refused(http.StatusOK, "DRAW_ONLY")
	site.Get(fmt.Sprintf("/voucher/%d/draw/tickets", id), "").Refused(http.StatusOK, "NOT_DRAWN")
	open := site.Draw(id)
	assert.Equal(t, []any{"open", seedHash, entrants, 0}, []any{open.State, open.SeedHash, open.Tickets, open.Served})

	site.CloseDraw(id)
	draw, tickets := site.AwaitWinners(id), drawnTickets(site, id)
	assert.Equal(t, seedHash, fmt.Sprintf("%x", sha256.Sum256([]byte(draw.Seed))))
	assert.Equal(t, []int{entrants, stock, stock, 1}, []int{draw.Tickets, draw.Winners, draw.Served, draw.Pages})
	assert.WithinRange(t, draw.ClaimEndTime.Add(-24*time.Hour), draw.DrawTime, time.Now().Add(time.Second))
	assert.JSONEq(t, "[]", string(site.Get(fmt.Sprintf("/voucher/%d/draw/tickets?page=2", id), "").OK().Data))
	require.Len(t, tickets, entrants)
	// Entering again gives the same entry, even now.
	for i, answer := range apptest.AtOnce(entrants, func(i int) apptest.Answer { return site.Enter(id, holders[tickets[i]]) }) {
		entry := apptest.Data[apptest.Entry](answer)
		require.Equal(t, []any{tickets[i], i + 1, i < stock, max(0, i+1-stock)}, []any{entry.Ticket, entry.Rank, entry.OrderID != "", entry.Place})
	}
	site.Enter(id, site.Shopper()).Refused(http.StatusOK, "ENDED")

	// A unit that comes back passes whoever left, and never returns to the one who gave it up.
	winner, next, after := holders[tickets[0]], holders[tickets[stock]], holders[tickets[stock+1]]
	order := site.Entry(id, winner).OrderID
	assert.Equal(t, order, site.Buy(id, winner).Refused(http.StatusOK, "LIMIT_REACHED").OrderID)
	site.Leave(id, next).OK()
	site.Enter(id, next).Refused(http.StatusOK, "ENDED")
	assert.Equal(t, 1, site.Entry(id, after).Place)
	site.Post("/voucher-order/"+order+"/cancel", winner, nil).OK()
	site.Buy(id, winner).Refused(http.StatusOK, "DRAW_ONLY")
	assert.Equal(t, 12*time.Hour, timeToPay(site, site.AwaitOrder(id, after), after))
	assert.Equal(t, order, apptest.Data[apptest.Entry](site.Enter(id, winner)).OrderID)
	assert.Equal(t, entrants-stock-2, site.Entry(id, holders[tickets[entrants-1]]).Place)
	assert.Equal(t, tickets, drawnTickets(site, id))
}

func TestADrawIsMadeAtItsEndWithNobodyAsking(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	few, none := site.DrawSale(5, nil), site.DrawSale(5, nil)
	enterDraw(t, site, few, 2)
	for _, id := range []int64{few, none} {
		putVoucher(site, id, JSON{"endTime": time.Now().Add(500 * time.Millisecond)}).OK()
	}
	for id, winners := range map[int64]int{few: 2, none: 0} {
		draw := site.AwaitWinners(id)
		assert.False(t, draw.DrawTime.Before(draw.EndTime))
		assert.Equal(t, []int{winners, winners, winners}, []int{draw.Winners, draw.Served, len(drawnTickets(site, id))})
	}
}

func TestLeavingADrawAndComingBackBringsTheSameTicket(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	id, other := site.DrawSale(5, nil), site.DrawSale(5, nil)
	returner, quitter := site.Shopper(), site.Shopper()
	ticket := apptest.Data[apptest.Entry](site.Enter(id, returner)).Ticket
	assert.NotEqual(t, ticket, apptest.Data[apptest.Entry](site.Enter(other, returner)).Ticket, "tickets must not link a shopper's draws")
	site.Enter(id, quitter).OK()
	site.Leave(id, returner).OK()
	site.Leave(id, quitter).OK()
	assert.Equal(t, ticket, apptest.Data[apptest.Entry](site.Enter(id, returner)).Ticket)

	site.CloseDraw(id)
	assert.Equal(t, 1, site.AwaitWinners(id).Served)
	assert.Equal(t, []string{ticket}, drawnTickets(site, id))
}

func TestTheClaimPeriodBeginsOnceTheWinnersHaveOrdersAndEndsTheLine(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	id := site.DrawSale(1, JSON{"claimWithinSeconds": 1})
	holders := enterDraw(t, site, id, 2)
	site.Control(id, "pause").OK()
	site.CloseDraw(id)
	letLinesMove(site)
	assert.Equal(t, []any{0, time.Time{}}, []any{site.Draw(id).Served, site.Draw(id).ClaimEndTime})

	site.Control(id, "resume").OK()
	tickets := drawnTickets(site, id)
	winner, loser := holders[tickets[0]], holders[tickets[1]]
	order := site.AwaitOrder(id, winner)
	require.Eventually(t, func() bool { return site.Entry(id, loser).State == "closed" }, time.Minute, 50*time.Millisecond)
	site.Post("/voucher-order/"+order+"/cancel", winner, nil).OK()
	letLinesMove(site)
	assert.Equal(t, apptest.Entry{State: "closed", Ticket: tickets[1], Rank: 2}, site.Entry(id, loser))
	assert.EqualValues(t, 1, site.Voucher(id).Stock)
}

func TestStaffCannotRedrawOrHideADraw(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	id, latest := site.DrawSale(2, nil), time.Now().Add(48*time.Hour).Truncate(time.Second)
	enterDraw(t, site, id, 5)
	assert.Equal(t, "mode", putVoucher(site, id, JSON{"mode": "rush"}).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	putVoucher(site, id, JSON{"endTime": latest, "seedHash": strings.Repeat("0", 64)}).OK()
	site.Control(id, "stop").OK()
	site.Control(id, "delist").OK()

	draw := site.CloseDraw(id)
	assert.True(t, draw.AnnouncedEndTime.Equal(latest) && draw.EndTime.Before(latest), "closing early must show")
	assert.Equal(t, draw.SeedHash, fmt.Sprintf("%x", sha256.Sum256([]byte(draw.Seed))))
	for _, edit := range []JSON{{"endTime": latest}, {"beginTime": "2020-01-01"}, {"claimWithinSeconds": 1}} {
		putVoucher(site, id, edit).Refused(http.StatusConflict, "DRAW_CLOSED")
	}
	setTotalStock(site, id, 1).Refused(http.StatusConflict, "DRAW_CLOSED")
	copied := apptest.Data[JSON](site.Get(fmt.Sprint("/admin/vouchers/", id), owner))
	copied["title"] = "Renamed"
	putVoucher(site, id, copied).OK()

	setTotalStock(site, id, 3).OK()
	letLinesMove(site)
	draw.TotalStock = 3
	assert.Equal(t, draw, site.Draw(id))
	assert.Equal(t, []int{2, 0, 5}, []int{draw.Winners, draw.Served, len(drawnTickets(site, id))})

	unseen := site.DrawSale(1, JSON{"status": 2})
	site.Get(fmt.Sprintf("/voucher/%d/draw", unseen), "").Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	site.Get(fmt.Sprintf("/voucher/%d/draw", site.Sale(1, nil)), "").Refused(http.StatusNotFound, "DRAW_NOT_FOUND")
}

func TestNoRouteOrLogShowsTheSeedBeforeTheDraw(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	id, shopper := site.DrawSale(1, nil), site.Shopper() // the shop has this ID too
	said := string(site.Enter(id, shopper).OK().Body)
	putVoucher(site, id, JSON{"title": "Edited"}).OK()
	for _, route := range site.Servers[0].Handler.Routes() {
		for _, credential := range []string{owner, shopper} {
			if route.Method == http.MethodGet {
				said += string(site.Get(strings.Replace(route.Path, ":id", fmt.Sprint(id), 1), credential).Body)
			}
		}
	}
	draw := site.CloseDraw(id)
	require.Contains(t, said, draw.SeedHash)
	assert.NotContains(t, said+site.Console.String(), draw.Seed)

	ledger, err := site.Servers[0].DB.PeekLine(t.Context(), id)
	require.NoError(t, err)
	said += string(site.Get(fmt.Sprintf("/voucher/%d/draw", id), owner).Body)
	assert.NotContains(t, said+site.Console.String(), ledger.Line.Draw.TicketSecret, "it would tell whose each ticket is")
}

func TestTheTermsOfADrawAreChecked(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	publish := func(path, terms string) apptest.Answer {
		return site.Post(path, owner, fmt.Sprintf(`{"shopId":%d,"title":"Draw","payValue":1,"actualValue":2,%s}`, shop, terms))
	}
	const sale = `"stock":1,"endTime":"2099-01-01",`
	for terms, field := range map[string]string{
		`"mode":"lottery"`:                        "mode",
		`"mode":2`:                                "mode",
		`"claimWithinSeconds":60`:                 "claimWithinSeconds",
		`"mode":"draw","claimWithinSeconds":-1`:   "claimWithinSeconds",
		`"mode":"draw","perUserLimit":2`:          "perUserLimit",
		`"mode":"draw","useEndTime":"2099-01-01"`: "useEndTime",
	} {
		assert.Equal(t, field, publish("/voucher/seckill", sale+terms).Refused(http.StatusBadRequest, "INVALID_INPUT").Field, terms)
	}
	assert.Equal(t, "mode", publish("/voucher", `"mode":"draw"`).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	assert.Equal(t, "open", site.Draw(apptest.Data[int64](publish("/voucher/seckill", sale+`"mode":" Draw "`))).State)

	usableForADay := apptest.Data[int64](publish("/voucher/seckill", sale+`"mode":"draw","useEndTime":"2099-01-02"`))
	extended := putVoucher(site, usableForADay, JSON{"endTime": "2099-01-08"})
	assert.Equal(t, "useEndTime", extended.Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
}

func TestTheScriptInTheManualAgreesWithADraw(t *testing.T) {
	t.Parallel()
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("python3 is not installed")
	}
	page, err := os.ReadFile("../../docs/fair-sales.md")
	require.NoError(t, err)
	script := regexp.MustCompile("(?s)```python\n(.*?)```").FindSubmatch(page)[1]
	require.LessOrEqual(t, strings.Count(string(script), "\n"), 10)

	site := apptest.Start(t)
	id := site.DrawSale(10, nil)
	holders := enterDraw(t, site, id, 100)
	site.CloseDraw(id)
	site.AwaitWinners(id)
	command := exec.CommandContext(t.Context(), python, "-c", string(script), fmt.Sprintf("%s/voucher/%d/draw", site.URLs[0], id))
	command.Env = append(os.Environ(), "no_proxy=127.0.0.1")
	printed, err := command.CombinedOutput()
	require.NoError(t, err, "%s", printed)
	winners := strings.Fields(string(printed))
	assert.Len(t, winners, 10)
	for ticket, shopper := range holders {
		assert.Equal(t, slices.Contains(winners, ticket), site.Entry(id, shopper).State == "ordered")
	}
}
