//go:build linux

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"time"
)

const warmUp = time.Second

func purchase(voucherID int64) string { return fmt.Sprint("/voucher-order/seckill/", voucherID) }

// rush is a crowd in which every request wins. Its zero fields mean one voucher, on one instance and an empty MariaDB.
type rush struct {
	load
	on        func(*bench) store
	terms     func(*sale)
	vouchers  int
	instances int
	env       []string
	draw      bool                           // shoppers enter a draw and buy nothing
	meanwhile func(s *site, voucherID int64) // runs over and over beside the crowd
}

// run counts a request only if it was answered and its row is in the database.
func (r rush) run(b *bench) sample {
	db := r.store(b)
	defer db.Close()
	s := b.open(cmp.Or(r.instances, 1), append(db.env, r.env...)...)
	defer s.stop()
	if db.dsn == "" { // the embedded Redis has logins of its own
		s.logins = s.logIn(b.shoppers)
	}
	table, path := "tb_voucher_order", purchase
	if r.draw {
		table, path = "tb_entry", func(id int64) string { return fmt.Sprintf("/voucher/%d/entry", id) }
	}
	var result sample
	for _, d := range []time.Duration{warmUp, b.duration} {
		var ids []int64
		r.paths = nil
		for i := range cmp.Or(r.vouchers, 1) {
			ids = append(ids, s.publish(r.set))
			r.paths = append(r.paths, path(ids[i]))
		}
		stop := func() {}
		if r.meanwhile != nil {
			stop = repeat(100*time.Millisecond, func() { r.meanwhile(s, ids[0]) })
		}
		result = b.drive(s.servers, s.logins, r.load, d)
		stop()
		result.done = min(result.done, b.rows(db, table, ids[0]))
	}
	if !db.lasting { // the tour verifies those, once
		s.verify()
	}
	return result
}

func (r rush) store(b *bench) store {
	if r.on == nil {
		return b.empty(mariaDB)
	}
	return r.on(b)
}

func (r rush) set(v *sale) {
	if r.draw {
		v.Mode, v.Stock = "draw", 1000
	}
	if r.terms != nil {
		r.terms(v)
	}
}

// repeat does something over and over in the background, with a rest before each time.
func repeat(rest time.Duration, do func()) (stop func()) {
	stopping := make(chan struct{})
	go func() {
		for {
			select {
			case <-stopping:
				return
			case <-time.After(rest):
				do()
			}
		}
	}()
	return func() { stopping <- struct{}{} }
}

// unchanging is a crowd that stores nothing, and all of which gets the answer with a code, or with none a success.
func unchanging(code string, prepare func(*site) load) func(*bench) sample {
	return func(b *bench) sample {
		db := b.empty(mariaDB)
		defer db.Close()
		s := b.open(1, db.env...)
		defer s.stop()
		l := prepare(s)
		// Until the warm-up has bought all that can be bought.
		for before := int64(-1); before != b.rows(db, "tb_voucher_order", 0); b.drive(s.servers, s.logins, l, warmUp) {
			before = b.rows(db, "tb_voucher_order", 0)
		}
		result := b.drive(s.servers, s.logins, l, b.duration)
		shopper := s.logins.tokens[cmp.Or(l.shoppers, b.shoppers)-1]
		if last := call[json.RawMessage](b, s.servers[0], shopper, cmp.Or(l.method, http.MethodPost), l.paths[0], nil); last.Code != code {
			panic(fmt.Errorf("the answer was %q, not %q", last.Code, code))
		}
		s.verify()
		return result
	}
}

func pollDashboard(s *site, voucherID int64) {
	for _, path := range []string{"/admin/vouchers/%d", "/admin/vouchers/%d/stats", "/admin/orders?voucherId=%d"} {
		staff[json.RawMessage](s, http.MethodGet, fmt.Sprintf(path, voucherID), nil)
	}
}

// withDeadReceiver sends the webhooks to a port that takes connections and never answers.
func withDeadReceiver(b *bench) sample {
	silent := must(new(net.ListenConfig).Listen(b.ctx, "tcp", "127.0.0.1:0"))
	defer silent.Close()
	return rush{env: []string{"SECKILL_WEBHOOK_URL=http://" + silent.Addr().String(), "SECKILL_WEBHOOK_SECRET=" + signingSecret}}.run(b)
}
