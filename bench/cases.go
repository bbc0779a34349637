//go:build linux

package main

import (
	"fmt"
	"net/http"
	"time"
)

// A trial is one thing to time.
type trial struct {
	name string
	run  func(*bench) sample
}

var trials = []trial{
	{"bare", bare(load{paths: []string{purchase(1)}})},
	{"wins", rush{}.run},
	{"peer-wins", peer(10_000_000)},
	{"peer-sold-out", peer(0)},
	{"sold-out", unchanging("SOLD_OUT", func(s *site) load {
		return load{paths: []string{purchase(s.publish(func(v *sale) { v.Stock = 1000 }))}}
	})},
	{"not-open", unchanging("NOT_STARTED", func(s *site) load {
		return load{paths: []string{purchase(s.publish(func(v *sale) { v.BeginTime = time.Now().Add(time.Hour) }))}}
	})},
	{"repeat", unchanging("LIMIT_REACHED", func(s *site) load {
		return load{paths: []string{purchase(s.publish())}, shoppers: 20_000}
	})},
	{"list", unchanging("", func(s *site) load {
		for range 3 {
			s.publish()
		}
		return load{method: http.MethodGet, paths: []string{fmt.Sprint("/voucher/list/", s.shopID)}}
	})},
	{"100-vouchers", rush{vouchers: 100}.run},
	{"mysql", rush{on: func(b *bench) store { return b.empty(mySQL) }}.run},
	{"free", rush{terms: func(v *sale) { v.PayValue = 0 }}.run},
	{"keys", rush{terms: func(v *sale) { v.PerUserLimit = 3 }, load: load{keys: true}}.run},
	{"time-to-pay", rush{terms: func(v *sale) { v.PayWithinSeconds = 900 }}.run},
	{"2-instances", rush{instances: 2}.run},
	{"3-instances", rush{instances: 3}.run},
	{"draw", rush{draw: true}.run},
	{"dashboard", rush{meanwhile: pollDashboard}.run},
	{"dead-webhook", withDeadReceiver},
	{"10-million", rush{on: large.open}.run},
	{"embedded", rush{on: (*bench).embedded}.run},
	{"lone-insert", bare(load{paths: []string{"/insert/1"}, connections: 1})},
	{"lone-buyer", rush{load: load{connections: 1}}.run},
}

// A comparison sets a trial against another of the same round.
type comparison struct {
	title, trial, against string
	measure               measure
}

var comparisons = []comparison{
	{"Every buyer wins", "wins", "peer-wins", rate},
	{"Every buyer wins", "wins", "bare", rate},
	{"Every buyer wins", "wins", "bare", p99},
	{"Sold out", "sold-out", "peer-sold-out", rate},
	{"Sold out", "sold-out", "bare", rate},
	{"Not yet open", "not-open", "bare", rate},
	{"Repeat buyers", "repeat", "bare", rate},
	{"A shop's voucher list", "list", "bare", rate},
	{"100 vouchers at once", "100-vouchers", "wins", rate},
	{"MySQL 8.4 with its binary log", "mysql", "wins", rate},
	{"A free voucher", "free", "wins", rate},
	{"A limit of 3, with keys", "keys", "wins", rate},
	{"A time to pay", "time-to-pay", "wins", rate},
	{"Two instances", "2-instances", "wins", rate},
	{"Three instances", "3-instances", "wins", rate},
	{"Entering a draw", "draw", "wins", rate},
	{"A dashboard that polls", "dashboard", "wins", rate},
	{"A webhook receiver that hangs", "dead-webhook", "wins", rate},
	{"10 million orders stored", "10-million", "wins", rate},
	{"The embedded stores", "embedded", "wins", rate},
	{"A lone buyer", "lone-buyer", "lone-insert", medianLatency},
}
