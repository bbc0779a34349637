//go:build linux

package faults

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync/atomic"
	"time"
)

const price = 8000

// shelf always has one sale on it. Staff publish the next when it has been drawn, or has sold out twice with a restock between.
type shelf struct {
	terms
	share     int // percent of visits
	followUps int // percent of its orders that are paid, and that are cancelled
	current   atomic.Pointer[sale]
}

type sale struct {
	*shelf
	id         int64
	turnedAway atomic.Int64
}

func (c *crowd) openShop() {
	scarce := int64(*crowdSize)
	c.shelves = []*shelf{
		{share: 86, followUps: 1, terms: terms{stock: 100_000_000, limit: 5, keyed: true}},
		{share: 5, followUps: 10, terms: terms{stock: scarce, limit: 1}},
		{share: 4, followUps: 20, terms: terms{stock: scarce, limit: 1, line: waitingList}},
		{share: 2, terms: terms{stock: scarce / 4, limit: 1, line: draw, lasts: 2 * time.Second, expires: true}},
		{share: 3, followUps: 20, terms: terms{stock: scarce, limit: 2, keyed: true, expires: true}},
	}
	c.shop = c.manage("/shop", `{"name":"Noodle house"}`)
	for _, s := range c.shelves {
		c.publish(s)
		c.keepDoing(func() { c.tend(s) })
	}
}

// mainSale never sells out, so it shows at any moment whether an instance can sell.
func (c *crowd) mainSale() int64 { return c.shelves[0].current.Load().id }

func (c *crowd) pickSale(dice *rand.Rand) *sale {
	roll := dice.IntN(100)
	for _, s := range c.shelves {
		if roll -= s.share; roll < 0 {
			return s.current.Load()
		}
	}
	panic("the shelves' shares are less than 100")
}

func (c *crowd) publish(s *shelf) {
	var more string
	if s.expires {
		more = `,"payWithinSeconds":1`
	}
	if s.line == draw {
		more += `,"mode":"draw"`
	}
	// With its beginning given, a short sale is still valid when an outage has delayed it past its end.
	begin := time.Now()
	id := c.manage("/voucher/seckill", fmt.Sprintf(`{"shopId":%d,"title":"100 for 80","payValue":%d,"actualValue":10000,"stock":%d,"perUserLimit":%d,"beginTime":%q,"endTime":%q%s}`,
		c.shop, price, s.stock, s.limit, begin.Format(time.RFC3339Nano), begin.Add(cmp.Or(s.lasts, 2*time.Hour)).Format(time.RFC3339Nano), more))
	c.note(id, s.terms)
	s.current.Store(&sale{shelf: s, id: id})
}

func (c *crowd) tend(s *shelf) {
	sale := s.current.Load()
	if s.line == draw {
		if c.watchDraw(sale.id); !c.leaving.Load() {
			c.publish(s)
		}
		return
	}
	soldOut := func() bool {
		for sale.turnedAway.Store(0); sale.turnedAway.Load() < s.stock/4 && !c.leaving.Load(); {
			c.rest(retryPause)
		}
		return !c.leaving.Load()
	}
	if !soldOut() {
		return
	}
	restocked := s.terms
	restocked.restocked = s.stock / 2
	c.manage(fmt.Sprintf("/admin/vouchers/%d/stock", sale.id), fmt.Sprintf(`{"expectedTotal":%d,"total":%d}`, s.stock, s.stock+restocked.restocked))
	c.note(sale.id, restocked)
	if soldOut() {
		c.publish(s)
	}
}

// watchDraw waits for a draw to be made, and records its result.
func (c *crowd) watchDraw(voucher int64) {
	for try := 0; c.ctx.Err() == nil; try++ {
		var d drawing
		path := fmt.Sprintf("/voucher/%d/draw", voucher)
		if c.read(try, path, &d) && d.DrawTime != "" && c.read(try, path+"/tickets", &d.tickets) {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.drawings[voucher] = append(c.drawings[voucher], d)
			return
		}
		c.rest(retryPause)
	}
}

// read asks the instance whose turn it is.
func (c *crowd) read(turn int, path string, into any) bool {
	return json.Unmarshal(c.send(turn%len(c.instances), http.MethodGet, path, http.Header{"Authorization": {ownerKey}}, nil).Data, into) == nil
}

func (c *crowd) note(voucher int64, t terms) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sales[voucher] = t
}

// manage repeats a staff call, at each instance in turn, until it is answered. It returns the ID in the answer, if any.
func (c *crowd) manage(path, body string) int64 {
	wish := c.numbers.Add(1)
	for try := int(wish); ; try++ {
		a := c.asOwner(try%len(c.instances), path, fmt.Sprint("staff-", wish), body)
		if (a.status == 0 || a.status == http.StatusServiceUnavailable) && c.rest(retryPause) {
			continue
		}
		if a.Code != ok {
			c.mu.Lock()
			defer c.mu.Unlock()
			c.mishaps = append(c.mishaps, fmt.Sprintf("%s %s: %d %s", path, body, a.status, a.Code))
		}
		id, _ := strconv.ParseInt(string(a.Data), 10, 64)
		return id
	}
}

func (c *crowd) asOwner(instance int, path, key, body string) answer {
	return c.send(instance, http.MethodPost, path, http.Header{"Authorization": {ownerKey}, idempotencyKey: {key}}, []byte(body))
}

// takeID draws on the series that orders use.
func (c *crowd) takeID(instance int) {
	made := call{action: takeID, instance: instance, span: span{from: now()}}
	a := c.asOwner(instance, "/admin/ids", "", `{"prefix":"order","count":1}`)
	var ids []json.RawMessage
	if json.Unmarshal(a.Data, &ids) == nil && len(ids) == 1 {
		made.order = parseID(ids[0])
	}
	made.status, made.outcome = a.status, a.Code
	c.record(&made)
	c.rest(20 * time.Millisecond)
}
