package e2e

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime/metrics"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/sheet"
	"github.com/seckill/seckill/internal/teststore"
)

var exportFormats = []string{"csv", "xlsx"}

// exported maps each heading to the cells under it.
type exported map[string][]string

func readExport(t *testing.T, format string, file []byte) exported {
	t.Helper()
	var rows [][]string
	var err error
	if format == "csv" {
		text, marked := bytes.CutPrefix(file, []byte("\uFEFF"))
		require.True(t, marked, "Excel needs the byte order mark: %.200s", file)
		rows, err = csv.NewReader(bytes.NewReader(text)).ReadAll()
	} else {
		book, openErr := excelize.OpenReader(bytes.NewReader(file))
		require.NoError(t, openErr)
		rows, err = book.GetRows("Sheet1")
	}
	require.NoError(t, err)
	table := exported{}
	for _, row := range rows[1:] {
		for i, cell := range row {
			table[rows[0][i]] = append(table[rows[0][i]], strings.TrimSuffix(cell, "\t"))
		}
	}
	return table
}

func TestExportsShowEachShopItsOwnOrdersPaymentsAndRefunds(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	voucher, manager := site.Sale(5, JSON{"shopId": shop, "title": "=代金券 🍜", "payValue": 8050}), site.Key("manager", shop)
	paid, undone, foreign := site.Paid(voucher), site.Unpaid(site.Sale(1, JSON{"shopId": shop, "payValue": 8050})), site.Paid(site.Sale(1, nil))
	site.Act(undone.ID, "pay", owner).OK()
	site.Act(undone.ID, "undo-payment", owner).OK()
	site.Notify(undone.ID, "000123", 5).OK()
	site.Act(foreign.ID, "refund", owner).OK()
	site.Notify("42", "stray", 100).OK()
	created := apptest.Data[struct{ CreateTime time.Time }](site.Get("/admin/orders/"+paid.ID, owner)).CreateTime

	for format, title := range map[string]string{"csv": "'=代金券 🍜", "xlsx": "=代金券 🍜"} {
		read := func(path, key string, headers ...string) exported {
			answer := site.Get("/admin/exports/"+path+"&format="+format, key, headers...)
			assert.Regexp(t, `^attachment; filename="\w+-\d{8}-\d{6}\.`+format+`"$`, answer.Header.Get("Content-Disposition"))
			return readExport(t, format, answer.Body)
		}
		orders := read("orders?", manager)
		assert.Equal(t, []string{undone.ID, paid.ID}, orders["Order ID"])
		assert.Equal(t, []string{"unpaid", "paid"}, orders["Status"])
		assert.Equal(t, []string{title, "80.50", "shopper-1", created.Format(time.DateTime)},
			[]string{orders["Voucher"][1], orders["Amount (CNY)"][1], orders["External ID"][1], orders["Created"][1]})
		assert.NotContains(t, strings.ReplaceAll(fmt.Sprint(orders), "-", ""), strings.ReplaceAll(paid.RedeemCode, "-", ""))
		assert.Equal(t, []string{"退款中"}, read("orders?status=5", owner, "Accept-Language", "zh-CN")["状态"])
		assert.Equal(t, []string{paid.ID}, read("orders?externalId=shopper-1", owner)["Order ID"])
		assert.Empty(t, read(fmt.Sprint("orders?voucherId=", foreign.VoucherID), manager))
		assert.Empty(t, read("orders?shopId=999", owner))

		payments := read("payments?from=2020-01-01&to=2099年1月1日", manager)
		assert.Equal(t, []string{"0.05", "-80.50", "80.50", "80.50"}, payments["Amount (CNY)"])
		assert.Equal(t, []string{"000123", "", "", "for-" + paid.ID}, payments["Transaction ID"])
		assert.Len(t, read("payments?", owner)["Order ID"], 6)
		assert.Empty(t, read("payments?to=2020-01-01", owner))

		assert.Equal(t, []string{"wrong amount"}, read("refunds?", manager)["Reason"])
		assert.Equal(t, []string{"42", foreign.ID, undone.ID}, read("refunds?", owner)["Order ID"])
		assert.Empty(t, read("refunds?from=2099-01-01", owner))
	}
	for _, name := range []string{"orders", "payments", "refunds"} {
		path := "/admin/exports/" + name
		site.Get(fmt.Sprint(path, "?shopId=", shop+1), manager).Refused(http.StatusForbidden, "FORBIDDEN")
		for query, field := range map[string]string{"?format=pdf": "format", "?from=2027-02-01&to=2027-01-01": "to", "?from=01/11/2027": "from"} {
			assert.Equal(t, field, site.Get(path+query, owner).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
		}
	}
}

func TestExportsLeaveOutTestVouchersAndTestShoppers(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	order := mixWithTestData(site)
	for name, want := range map[string][]string{"orders": {order}, "payments": nil, "refunds": nil} {
		assert.Equal(t, want, readExport(t, "csv", site.Get("/admin/exports/"+name, owner).Body)["Order ID"], name)
	}
}

const firstBulkOrder = 682_000_000_000_000_000

// siteWithOrders stores paid orders of one voucher, 128 to a moment, without keeping the books.
func siteWithOrders(t testing.TB, orders int) *apptest.Site {
	site := apptest.StartOn(t, apptest.Config(t))
	voucher, began := site.Sale(1, JSON{"title": "100元代金券"}), time.Now().UTC().Truncate(time.Second)
	const insert = `INSERT INTO tb_voucher_order (id, user_id, voucher_id, status, amount, pay_type, transaction_id, pay_time, create_time, update_time) `
	teststore.Exec(t, site.Config, insert+"VALUES (?, 1, ?, 2, 8000, 3, '4200001234202701110123456789', ?, ?, ?)", firstBulkOrder, voucher, began, began, began)
	for n := 1; n < orders; n *= 2 {
		later := "create_time"
		if n >= 128 && teststore.Real() {
			later = fmt.Sprintf("create_time + INTERVAL %d SECOND", n/128)
		} else if n >= 128 {
			later = fmt.Sprintf("datetime(create_time, '+%d seconds') || '+00:00'", n/128)
		}
		teststore.Exec(t, site.Config, insert+"SELECT id + ?, user_id + ?, voucher_id, status, amount, pay_type, transaction_id, pay_time, "+later+
			", update_time FROM tb_voucher_order ORDER BY id LIMIT ?", n, n, min(n, orders-n))
	}
	return site
}

func requestExport(t testing.TB, site *apptest.Site, query string) *http.Request {
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site.URLs[0]+"/admin/exports/orders?"+query, nil)
	require.NoError(t, err)
	request.Header.Set("Authorization", owner)
	request.Close = true
	return request
}

func TestExportsThatFailMidwayNeverLookComplete(t *testing.T) {
	t.Parallel()
	site := siteWithOrders(t, 1100)
	teststore.Exec(t, site.Config, "UPDATE tb_voucher_order SET status = 200 WHERE id = ?", firstBulkOrder) // the last row cannot be read
	for _, format := range exportFormats {
		response, err := http.DefaultClient.Do(requestExport(t, site, "format="+format))
		require.NoError(t, err)
		file, err := io.ReadAll(response.Body)
		assert.ErrorIs(t, err, io.ErrUnexpectedEOF)
		require.NoError(t, response.Body.Close())
		if format == "csv" {
			assert.True(t, bytes.HasSuffix(file, []byte(sheet.Incomplete+"\r\n")))
		} else {
			_, err := excelize.OpenReader(bytes.NewReader(file))
			assert.Error(t, err)
		}
	}
	site.Get("/admin/exports/orders?userId=1", owner).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")

	unframed, answer := requestExport(t, site, "format=csv"), httptest.NewRecorder()
	unframed.ProtoMinor = 0
	site.Servers[0].Handler.ServeHTTP(answer, unframed)
	assert.Contains(t, answer.Body.String(), "proxy_http_version")
}

// stalledReader takes nothing until it is released, as a socket does whose buffers are full.
type stalledReader struct {
	*httptest.ResponseRecorder
	stall func()
}

func (r stalledReader) Flush() { r.stall() }

func TestExportsHoldNoConnectionWhileTheirReadersStall(t *testing.T) {
	t.Parallel()
	const orders, downloads = 1030, 3 // two pages, and more readers than may query at once
	site := siteWithOrders(t, orders)
	var stalled, finished sync.WaitGroup
	stalled.Add(downloads)
	release, files := make(chan struct{}), make([]*httptest.ResponseRecorder, downloads)
	for i := range files {
		files[i] = httptest.NewRecorder()
		reader := stalledReader{files[i], sync.OnceFunc(func() { stalled.Done(); <-release })}
		finished.Go(func() { site.Servers[0].Handler.ServeHTTP(reader, requestExport(t, site, "")) })
	}
	stalled.Wait()
	if teststore.Real() {
		time.Sleep(4 * time.Second) // the server ends any session that is silent for 3
	}
	site.Unpaid(site.Sale(1, nil)) // newer than the exports, so in none of them
	close(release)
	finished.Wait()

	var want []string
	for n := orders - 1; n >= 0; n-- {
		want = append(want, fmt.Sprint(firstBulkOrder+n))
	}
	for _, file := range files {
		assert.Equal(t, want, readExport(t, "csv", file.Body.Bytes())["Order ID"])
	}
}

// BenchmarkExport reports the most memory that Go held, for the service and the reader together.
func BenchmarkExport(b *testing.B) {
	const orders = 1_100_000 // more than one worksheet holds
	site := siteWithOrders(b, orders)
	for _, query := range []string{"format=csv", "format=xlsx", "format=csv&shopId=1"} {
		b.Run(query, func(b *testing.B) {
			memory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
			var size int64
			for b.Loop() {
				response, err := http.DefaultClient.Do(requestExport(b, site, query))
				require.NoError(b, err)
				size, err = io.Copy(io.Discard, response.Body)
				require.NoError(b, err)
				require.NoError(b, response.Body.Close())
			}
			metrics.Read(memory) // counts what was given back to the system too, so it never falls
			b.ReportMetric(float64(memory[0].Value.Uint64())/1e6, "peak-MB")
			b.ReportMetric(float64(size)/1e6, "file-MB")
			b.ReportMetric(orders*float64(b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}
