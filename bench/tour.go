//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"time"
)

// tour times the routes and commands that the trials leave out, on a database with a history.
type tour struct {
	*site
	stops []stop
}

type stop struct{ name, figure string }

func (t *tour) note(name, format string, figures ...any) {
	t.stops = append(t.stops, stop{name, fmt.Sprintf(format, figures...)})
	log.Println(t.stops[len(t.stops)-1])
}

func printTours(small, large []stop) {
	fmt.Println("\n| | 10,000 orders | 10 million orders |\n|---|---|---|")
	for i, s := range small {
		fmt.Printf("| %s | %s | %s |\n", s.name, s.figure, large[i].figure)
	}
}

func (b *bench) tour(h history) []stop {
	db := h.open(b)
	defer db.Close()
	began := time.Now()
	t := &tour{site: b.open(1, db.env...)}
	defer t.stop()
	t.note("Start, to the first answer", "%d ms", time.Since(began).Milliseconds())
	t.reads()
	t.exports()
	t.orderLives()
	t.controls()
	t.crowds()
	began = time.Now()
	t.verify()
	t.note("`seckill verify`", "%.1f s", time.Since(began).Seconds())
	return t.stops
}

// alone notes the median time of one caller's calls: 21 of them, or as many as fit in three seconds.
func (t *tour) alone(name string, do func(i int)) {
	var took []float64
	for began := time.Now(); len(took) < loneCalls && time.Since(began) < 3*time.Second; {
		start := time.Now()
		do(len(took))
		took = append(took, time.Since(start).Seconds()*1000)
	}
	t.note(name, "%.1f ms", spreadOf(len(took), func(i int) float64 { return took[i] }).median)
}

const loneCalls = 21

func (t *tour) download(credential, path string) {
	if status := t.fetch(t.servers[0], credential, http.MethodGet, path, nil, io.Discard); status != http.StatusOK {
		panic(fmt.Errorf("GET %s: status %d", path, status))
	}
}

func (t *tour) reads() {
	shopper := staff[[]string](t.site, http.MethodPost, "/admin/sessions", sessions{[]string{"old-0000007"}})[0]
	for _, path := range []string{
		"/user/me", "/voucher-order", "/voucher/50", "/voucher/list/51", "/shop/51", "/shop-type/list",
		"/shop/of/type?typeId=2&x=120.05&y=30.05", "/shop/of/name?name=99",
		"/admin/shops", "/admin/vouchers", "/admin/vouchers?shopId=51", "/admin/vouchers/50/stats", "/admin/refunds", "/admin/audit", "/admin/webhooks",
		"/admin/orders", "/admin/orders?voucherId=50", "/admin/orders?shopId=51", "/admin/orders?externalId=old-0000007",
		"/admin/orders?from=2025-01-01&to=2025-01-01", "/admin/orders?status=4", "/admin/orders?status=6", "/admin/orders?status=6&shopId=51",
	} {
		credential := shopper
		if strings.HasPrefix(path, "/admin/") {
			credential = ownerKey
		}
		t.alone("`GET "+path+"`", func(int) { t.download(credential, path) })
	}
}

func (t *tour) exports() {
	for _, format := range []string{"csv", "xlsx"} {
		t.alone("Export 9,500 orders as "+format, func(int) {
			t.download(ownerKey, "/admin/exports/orders?from=2025-01-01T00:05:00Z&to=2025-01-01T08:00:00Z&format="+format)
		})
	}
}

func (t *tour) controls() {
	var id int64
	t.alone("Publish a sale", func(int) { id = t.publish() })
	t.alone("Pause or resume it", func(i int) {
		staff[json.RawMessage](t.site, http.MethodPost, fmt.Sprintf("/admin/vouchers/%d/%s", id, []string{"pause", "resume"}[i%2]), nil)
	})
	t.alone("Log in 10,000 shoppers", func(int) { t.logIn(10_000) })
}
