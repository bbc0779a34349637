package e2e

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

// dialRaw connects and sends text, which need not be a whole request.
func dialRaw(t *testing.T, url, text string) net.Conn {
	conn, err := net.Dial("tcp", strings.TrimPrefix(url, "http://"))
	require.NoError(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	_, err = io.WriteString(conn, text)
	require.NoError(t, err)
	return conn
}

// untilClosed reads until the server hangs up, in good order or not.
func untilClosed(t *testing.T, conn net.Conn) string {
	require.NoError(t, conn.SetReadDeadline(time.Now().Add(time.Minute)))
	answer, err := io.ReadAll(conn)
	require.NotErrorIs(t, err, os.ErrDeadlineExceeded)
	return string(answer)
}

var stalledRequests = map[string]string{
	"silent":      "",
	"slow header": "GET /healthz HTTP/1.1\r\nHost: sh",
	"slow body":   "POST /user/login HTTP/1.1\r\nHost: shop\r\nContent-Length: 100\r\n\r\n{",
}

func TestAClientThatStallsIsDisconnected(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	var stalled []net.Conn
	for _, text := range stalledRequests {
		stalled = append(stalled, dialRaw(t, site.URLs[0], text))
	}
	for _, conn := range stalled {
		assert.NotContains(t, untilClosed(t, conn), `"success":true`)
	}
}

func TestStaffGetInWhileOthersHoldEveryConnection(t *testing.T) {
	t.Parallel()
	const most = 4
	for name, text := range map[string]string{"idle": "GET /healthz HTTP/1.1\r\nHost: shop\r\n\r\n", "slow body": stalledRequests["slow body"]} {
		t.Run(name, func(t *testing.T) {
			site := apptest.Start(t, withMetrics, func(c *config.Config) { c.MaxConnections, c.PurchaseTimeout = most, time.Second })
			for range most + 2 {
				dialRaw(t, site.URLs[0], text)
			}
			staff := apptest.Connect(t, site.URLs[0])
			staff.Control(staff.Sale(1, nil), "pause").OK()
			assert.EqualValues(t, most, scrapeMetrics(t, site)["seckill_connections"])
		})
	}
}

func TestHugeHeadersAndBodiesAreRefused(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	assert.Equal(t, http.StatusRequestHeaderFieldsTooLarge, site.Get("/healthz", "", "Cookie", strings.Repeat("x", 32<<10)).Status)
	site.Get("/healthz", "", "Cookie", strings.Repeat("x", 8<<10)).OK()
	for lines, status := range map[int]string{100: "200 OK", 200: "400 Bad Request"} {
		request := "GET /healthz HTTP/1.1\r\nHost: shop\r\nConnection: close\r\n" + strings.Repeat("A: b\r\n", lines) + "\r\n"
		assert.Contains(t, untilClosed(t, dialRaw(t, site.URLs[0], request)), status)
	}
	site.Post("/shop", apptest.OwnerKey, `{"name":"Noodle house"}`+strings.Repeat("\n", 6000)).OK()

	body := `{"name":"Noodle house"}` + strings.Repeat(" ", 9<<10)
	site.Post("/user/login", "", body).Refused(http.StatusRequestEntityTooLarge, "TOO_LARGE")
	site.Post("/payments/notify", "", body).Refused(http.StatusRequestEntityTooLarge, "TOO_LARGE")
	site.Post("/shop", apptest.OwnerKey, body).OK()
	site.Post("/shop", apptest.OwnerKey, body+strings.Repeat(" ", 64<<10)).Refused(http.StatusRequestEntityTooLarge, "TOO_LARGE")
}

func TestMadeUpVouchersNeverReachThePurchaseQueue(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, withMetrics)
	sale, token := site.Sale(1, nil), site.Shopper()
	answers := apptest.AtOnce(200, func(i int) apptest.Answer { return site.Buy(sale+1+int64(i), token) })
	assert.Equal(t, map[string]int{"VOUCHER_NOT_FOUND": 200}, apptest.Outcomes(answers))
	assert.Zero(t, scrapeMetrics(t, site)[`seckill_batch_size_sum{queue="purchases"}`])

	site.Buy(sale, token).OK()
	site.Get(fmt.Sprint("/voucher/", sale+1<<14), "").Refused(http.StatusNotFound, "VOUCHER_NOT_FOUND")
	site.Buy(site.Sale(1, nil), token).OK() // its ID was made up a moment ago
}

func TestRealKeysWorkAmongMadeUpOnes(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	keys := []string{site.Key("owner", 0), site.Key("sessions", 0), "sk_madeup"}
	for i, answer := range apptest.AtOnce(90, func(i int) apptest.Answer { return site.Get("/admin/me", keys[i%3]) }) {
		assert.Contains(t, string(answer.Body), []string{`"role":"owner"`, `"role":"sessions"`, "UNAUTHORIZED"}[i%3])
	}
}
