package cli

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/loadgen"
	"github.com/seckill/seckill/internal/teststore"
)

func assertEmptyFolder(t *testing.T, path string) {
	t.Helper()
	files, err := os.ReadDir(path)
	require.NoError(t, err)
	assert.Empty(t, files)
}

func TestTheDemoSellsOutWithFewOpenFilesAndTouchesNoConfiguredStore(t *testing.T) {
	t.Parallel()
	needs(t, "sh")
	store := httptest.NewUnstartedServer(nil)
	store.Config.ConnState = func(net.Conn, http.ConnState) { t.Error("the demo called a configured store") }
	store.Start()
	defer store.Close()
	cfg, addr, temp := config.Default(), store.Listener.Addr().String(), t.TempDir()
	cfg.MySQLDSN, cfg.Redis.Addrs, cfg.HTTPAddr = "root@tcp("+addr+")/shop", []string{addr}, addr
	cfg.WebhookURL, cfg.WebhookSecret = store.URL, apptest.PaymentSecret

	demo := launch(t, append(teststore.Env(cfg), "TMPDIR="+temp), "sh", "-c", `ulimit -n 256 && exec "$0" demo`, program(t))
	report := demo.succeeds()
	for _, want := range []string{
		`1,000 shoppers for 100 units`, `ORDERED +100\n`, `SOLD_OUT +900\n`, `\d answers a second`, `p99 \d`,
		`100 acknowledged, 100 stored, 0 lost`, `\d{18} is second 20\d\d-.*Z, sequence \d+`, `The books balance \(vouchers: 1, orders: 100\)`,
	} {
		assert.Regexp(t, want, report)
	}
	assert.Contains(t, demo.stderr.String(), "ulimit -n")
	assert.NotContains(t, report, "sk_")
	assertEmptyFolder(t, temp)
	assertEmptyFolder(t, demo.cmd.Dir)
}

func TestAVisitorOfTheServingDemoGetsFromLoginToRedemption(t *testing.T) {
	t.Parallel()
	needs(t)
	temp := t.TempDir()
	demo := launch(t, []string{"TMPDIR=" + temp}, program(t), "demo", "--serve", "--shoppers", "20", "--stock", "5")
	key := demo.prints(`Owner key +(\S+)\n`)
	site := apptest.Connect(t, demo.prints(`Console +(\S+)/console`))

	phone := demo.prints(`such as (\d+)`)
	site.Post("/user/code?phone="+phone, "", nil).OK()
	token := apptest.Data[string](site.Post("/user/login", "", apptest.JSON{"phone": phone, "code": demo.prints(`Login code .*: (\d{6})`)}))
	var coffee int64
	for _, shop := range apptest.Data[[]struct{ ID int64 }](site.Get("/admin/shops", key)) {
		vouchers := apptest.Data[[]apptest.Voucher](site.Get(fmt.Sprint("/voucher/list/", shop.ID), ""))
		assert.NotEmpty(t, vouchers)
		for _, voucher := range vouchers {
			if strings.HasPrefix(voucher.Title, "Free coffee") {
				coffee = voucher.ID
			}
		}
	}
	assert.Equal(t, "sold_out", apptest.Data[apptest.Voucher](site.Get("/voucher/1", "")).State, "the rushed sale is still on show")
	site.Redeem(site.Order(apptest.Data[string](site.Buy(coffee, token)), token).RedeemCode, key).OK()

	demo.terminate().succeeds()
	assertEmptyFolder(t, temp)
}

func TestBenchFindsTheConfiguredServiceAndReportsInJSON(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	cfg := site.Config
	cfg.HTTPAddr = strings.TrimPrefix(site.URLs[0], "http://127.0.0.1")

	var report loadgen.Report
	bench := seckill(t, cfg, "bench", "--shoppers", "30", "--stock", "20", "--connections", "4", "--rate", "1000", "--json")
	require.NoError(t, json.Unmarshal([]byte(bench.succeeds()), &report))
	assert.Empty(t, bench.stderr.String())
	assert.Equal(t, loadgen.Plan{Shoppers: 30, Stock: 20, Connections: 4, Rate: 1000}, report.Plan)
	assert.Equal(t, map[string]int{"ORDERED": 20, "SOLD_OUT": 10}, report.Outcomes)
	assert.True(t, report.Balanced)
	assert.Len(t, site.OrderIDs(report.VoucherID), report.Orders.Stored)

	assert.Contains(t, seckill(t, cfg, "bench", "--url", site.URLs[0]+"/wrong").fails(), "is not the URL of a seckill service")
	cfg.AdminKey = ""
	assert.Contains(t, seckill(t, cfg, "bench").fails(), "set SECKILL_ADMIN_KEY")
}
