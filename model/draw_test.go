package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// drawOf makes a draw with the given secrets among shoppers who arrive in the given order.
func drawOf(seed, ticketSecret string, arrivals []int64) (l *Ledger, line []int64) {
	l = &Ledger{Line: &Line{Draw: Draw{Seed: seed, TicketSecret: ticketSecret, Tickets: int64(len(arrivals))}}}
	for _, part := range l.Shuffle(arrivals).parts {
		for _, userID := range part.All() {
			line = append(line, userID)
		}
	}
	return l, line
}

func shoppersFrom(first int64, n int) (userIDs []int64) {
	for i := range int64(n) {
		userIDs = append(userIDs, first+i)
	}
	return userIDs
}

func TestWinningIsIndependentOfArrivalOrderAndUserID(t *testing.T) {
	const (
		seed                     = 20260101
		draws, entrants, winners = 2000, 100, 10
		// Pearson's statistic over 100 counts exceeds this in 1 of 1,000 fair trials.
		limit = 148.2
	)
	t.Log("seed", seed)
	random := rand.New(rand.NewPCG(seed, 0))
	const firstID = 1_000_000_000_000
	var byArrival, byID [entrants]float64
	for range draws {
		drawSeed, secret, arrivals := fmt.Sprintf("%064x", random.Uint64()), fmt.Sprint(random.Uint64()), shoppersFrom(firstID, entrants)
		_, inOrderOfID := drawOf(drawSeed, secret, arrivals)
		random.Shuffle(entrants, func(i, j int) { arrivals[i], arrivals[j] = arrivals[j], arrivals[i] })
		_, line := drawOf(drawSeed, secret, arrivals)
		require.Equal(t, inOrderOfID, line, "the order of arrival changed the result")
		for _, winner := range line[:winners] {
			byArrival[slices.Index(arrivals, winner)]++
			byID[winner-firstID]++
		}
	}
	for name, wins := range map[string][entrants]float64{"arrival": byArrival, "user ID": byID} {
		const chance = float64(winners) / entrants
		var statistic float64
		for _, won := range wins {
			statistic += (won - draws*chance) * (won - draws*chance) / (draws * chance * (1 - chance) * entrants / (entrants - 1))
		}
		t.Logf("chi-squared by %s: %.1f", name, statistic)
		assert.Less(t, statistic, limit, "wins by %s", name)
	}
}

func TestOneMoreTicketOrAnotherSeedReordersEveryone(t *testing.T) {
	_, line := drawOf("seed", "secret", shoppersFrom(1, 50))
	_, reseeded := drawOf("other", "secret", shoppersFrom(1, 50))
	_, joined := drawOf("seed", "secret", shoppersFrom(1, 51))
	assert.NotEqual(t, line, reseeded)
	assert.NotEqual(t, line, slices.DeleteFunc(joined, func(userID int64) bool { return userID == 51 }))
}

func TestScoresThatBeginAlikeStillFollowTheRule(t *testing.T) {
	const entrants = 200_000
	l, line := drawOf("seed", "secret", shoppersFrom(1, entrants))
	tickets := l.Line.Tickets(line)
	require.NoError(t, CheckDraw(DrawResult{Seed: "seed", SeedHash: hashSeed("seed"), Tickets: entrants}, tickets))

	key, leads := sortKey("seed", tickets), map[uint32]bool{}
	for _, ticket := range tickets {
		leads[scoreOf(key, ticket).lead()] = true
	}
	assert.Less(t, len(leads), entrants-2, "the draw must have some ties")
}

func TestCheckDrawFindsEachWayOfBendingTheResult(t *testing.T) {
	l, line := drawOf("seed", "secret", shoppersFrom(1, 50))
	result, tickets := DrawResult{Seed: "seed", SeedHash: hashSeed("seed"), Tickets: 50}, l.Line.Tickets(line)
	require.NoError(t, CheckDraw(result, tickets))

	for name, bend := range map[string]func(*DrawResult, []Ticket) []Ticket{
		"another seed":        func(r *DrawResult, t []Ticket) []Ticket { r.SeedHash = hashSeed("promised"); return t },
		"two swapped":         func(_ *DrawResult, t []Ticket) []Ticket { t[9], t[10] = t[10], t[9]; return t },
		"one replaced":        func(_ *DrawResult, t []Ticket) []Ticket { t[49] = l.Line.Ticket(99); return t },
		"one dropped":         func(_ *DrawResult, t []Ticket) []Ticket { return t[1:] },
		"dropped, recounted":  func(r *DrawResult, t []Ticket) []Ticket { r.Tickets--; return t[1:] },
		"listed twice, alone": func(r *DrawResult, t []Ticket) []Ticket { r.Tickets = 2; return []Ticket{t[0], t[0]} },
	} {
		bent := result
		bentTickets := bend(&bent, slices.Clone(tickets))
		assert.Error(t, CheckDraw(bent, bentTickets), name)
	}
}
