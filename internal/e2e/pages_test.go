package e2e

import (
	"image/color"
	"net/http"
	"regexp"
	"testing"
	"time"

	"github.com/boombuler/barcode/qr"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

func TestPagesComeWithAStrictPolicyAndAssetsThatNeedFetchingOnce(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	for _, path := range []string{"/", "/console"} {
		page := site.Get(path, "")
		policy := page.Header.Get("Content-Security-Policy")
		assert.Contains(t, policy, "default-src 'none'")
		assert.NotContains(t, policy, "unsafe")
		links := regexp.MustCompile(`(?:src|href)="(.*?)"`).FindAllStringSubmatch(string(page.Body), -1)
		require.NotEmpty(t, links)
		for _, link := range links {
			assert.Contains(t, site.Get("/"+link[1], "").Header.Get("Cache-Control"), "immutable", link[1])
		}
	}
	assert.Equal(t, "no-store", site.Get("/assets/another-release/icon.svg", "").Header.Get("Cache-Control"))
	site.Get("/assets/another-release/shop.html", "").Refused(http.StatusNotFound, "NOT_FOUND")
}

func TestAHandedOverTokenStaysTextAndIsNeverTakenFromAURL(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, func(c *config.Config) { c.CORSOrigins = []string{"*"} })
	form := []string{"Content-Type", "application/x-www-form-urlencoded"}
	assert.Contains(t, string(site.Post("/", "", `token="><b>`, form...).Body), `content="&#34;&gt;&lt;b&gt;"`)
	assert.NotContains(t, string(site.Get("/?token=secret", "").Body), "secret")
	site.Post("/", "", "token=x", append(form, "Origin", "https://stranger.example")...).Refused(http.StatusForbidden, "NOT_CONFIGURED")
}

func TestSiteTellsAPageHowToShowTimesAndMoney(t *testing.T) {
	t.Parallel()
	type facts struct {
		Now                            time.Time
		TimeZone, Currency, PhoneLogin string
		MinorDigits                    int
	}
	site := apptest.Start(t, func(c *config.Config) { c.Currency, c.SMS = "KWD", "" })
	got := apptest.Data[facts](site.Get("/site", ""))
	assert.WithinDuration(t, time.Now(), got.Now, time.Minute)
	assert.Equal(t, facts{got.Now, "Asia/Shanghai", "KWD", "off", 3}, got)
}

func TestAnOrdersQRCodeHoldsItsRedeemCodeOnlyOncePaid(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	sale := site.Sale(2, nil)
	unpaid, paid := site.Unpaid(sale), site.Paid(sale)
	for text, order := range map[string]apptest.Ticket{unpaid.ID: unpaid, paid.RedeemCode: paid} {
		want, err := qr.Encode(text, qr.M, qr.Auto)
		require.NoError(t, err)
		rows := apptest.Data[[]string](site.Get("/voucher-order/"+order.ID+"/qr", order.Token))
		require.Len(t, rows, want.Bounds().Dy())
		for y, row := range rows {
			for x := range want.Bounds().Dx() {
				require.Equal(t, want.At(x, y) == color.Black, row[x] == '1', "%s at %d,%d", text, x, y)
			}
		}
	}
}
