package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

func TestAnOutsiderVerifiesADrawWithItsURLAlone(t *testing.T) {
	site := apptest.Start(t)
	id, shoppers := site.DrawSale(2, nil), site.Shoppers(6)
	for _, shopper := range shoppers {
		site.Enter(id, shopper).OK()
	}
	voucher, noted := fmt.Sprint(site.URLs[0], "/voucher/", id), site.Draw(id).SeedHash
	_, err := execute("verify", "--draw", voucher+"/draw")
	assert.ErrorContains(t, err, "not made yet")

	site.CloseDraw(id)
	site.AwaitWinners(id)
	own := site.Entry(id, shoppers[0])
	for _, url := range []string{voucher + "/draw", " " + voucher + "/"} {
		out, err := execute("verify", "--draw", url, "--seed-hash", strings.ToUpper(noted), "--ticket", own.Ticket)
		require.NoError(t, err)
		for _, want := range []string{"all 6 tickets", "The first 2 won", "Staff closed the draw", fmt.Sprintf("rank %d.", own.Rank)} {
			assert.Contains(t, out, want)
		}
	}

	// A dishonest site moves the last ticket to the front.
	tickets := apptest.Data[[]string](site.Get(fmt.Sprintf("/voucher/%d/draw/tickets", id), ""))
	dishonest := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		swap := strings.NewReplacer(tickets[0], tickets[5], tickets[5], tickets[0])
		_, _ = swap.WriteString(w, string(site.Get(r.URL.RequestURI(), "").Body))
	}))
	defer dishonest.Close()
	for want, args := range map[string][]string{
		"rank 2 is out of the order": {"--draw", fmt.Sprint(dishonest.URL, "/voucher/", id)},
		"its seed hash is now":       {"--draw", voucher, "--seed-hash", strings.Repeat("0", 64)},
		"not in the draw":            {"--draw", voucher, "--ticket", strings.Repeat("0", 32)},
		"32 hex digits":              {"--draw", voucher, "--ticket", "mine"},
		"not sold by a draw":         {"--draw", fmt.Sprint(site.URLs[0], "/voucher/", site.Sale(1, nil))},
		"--draw: must be a URL":      {"--ticket", own.Ticket},
	} {
		_, err := execute(append([]string{"verify"}, args...)...)
		assert.ErrorContains(t, err, want)
	}
}
