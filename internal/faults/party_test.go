//go:build linux

package faults

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
)

const (
	partySize   = 40
	partyVisits = 160 // then new shoppers take their places
)

// party is some shoppers who take turns at one connection.
type party struct {
	*crowd
	dice   *rand.Rand
	home   int
	roams  bool // retries go to the next instance
	visits int

	door   sync.Mutex // a double click shares what follows
	first  int64      // the number of the first shopper
	tokens []string
	login  span
}

func (p *party) chance(percent int) bool { return p.dice.IntN(100) < percent }

// visit is one shopper's try at one sale, and what they then do with the order.
func (p *party) visit() {
	if p.visits%partyVisits == 0 && !p.logIn(p.home, p.newShoppers()) && p.tokens == nil {
		p.rest(retryPause)
		return
	}
	p.visits++
	sale := p.pickSale(p.dice)
	purchase := call{action: buy, shopper: p.first + p.dice.Int64N(partySize), voucher: sale.id, instance: p.home, wish: p.numbers.Add(1)}
	if sale.line == draw {
		purchase.action = enter
	}
	patient := p.chance(50)
	var clicks sync.WaitGroup
	if p.roams && p.chance(5) {
		again := purchase
		again.instance = (p.home + 1) % len(p.instances)
		clicks.Go(func() { p.insist(again, sale, patient) })
	}
	purchase = p.insist(purchase, sale, patient)
	clicks.Wait()
	switch {
	case purchase.action == buy && purchase.outcome == ok:
		p.sold.Add(1)
		p.follow(purchase, sale)
	case purchase.outcome == "SOLD_OUT":
		sale.turnedAway.Add(1)
		if sale.line == waitingList {
			p.insist(call{action: enter, shopper: purchase.shopper, voucher: sale.id, instance: p.home, wish: p.numbers.Add(1)}, sale, patient)
		}
	}
}

// follow may pay for an order, cancel it, or do both at once.
func (p *party) follow(purchase call, sale *sale) {
	var steps sync.WaitGroup
	for _, next := range []action{pay, cancel} {
		if p.chance(sale.followUps) {
			step := call{action: next, shopper: purchase.shopper, voucher: sale.id, order: purchase.order, instance: p.home, wish: p.numbers.Add(1)}
			steps.Go(func() { p.insist(step, sale, true) })
		}
	}
	steps.Wait()
}

// insist repeats a call until its answer is final. Unless patient, it gives up on being told that nothing was
// stored, which puts that word to the test.
func (p *party) insist(c call, sale *sale, patient bool) call {
	for ; ; c.try++ {
		made := p.attempt(c, sale)
		if made.status == http.StatusUnauthorized {
			p.logIn(c.instance, p.first)
		}
		patient = patient || made.doubtful()
		if made.final() || !p.rest(retryPause+time.Duration(c.wish%50)*time.Millisecond) || !patient {
			return made
		}
		if p.roams {
			c.instance = (c.instance + 1) % len(p.instances)
		}
	}
}

func (p *party) attempt(c call, sale *sale) call {
	p.door.Lock()
	header := http.Header{"Authorization": {p.tokens[c.shopper-p.first]}}
	c.login, c.from = p.login, now()
	p.door.Unlock()

	var a answer
	switch c.action {
	case buy:
		if sale.keyed {
			header[idempotencyKey] = []string{c.key()}
		}
		a = p.send(c.instance, http.MethodPost, fmt.Sprint("/voucher-order/seckill/", c.voucher), header, nil)
		if c.order = a.OrderID; a.Code == ok {
			c.order = parseID(a.Data)
		}
	case enter:
		var entry struct{ Ticket string }
		a = p.send(c.instance, http.MethodPost, fmt.Sprintf("/voucher/%d/entry", c.voucher), header, nil)
		_ = json.Unmarshal(a.Data, &entry) // a refusal has none
		c.order, c.ticket = a.OrderID, entry.Ticket
	case cancel:
		a = p.send(c.instance, http.MethodPost, fmt.Sprintf("/voucher-order/%d/cancel", c.order), header, nil)
	case pay:
		notice := fmt.Appendf(nil, `{"orderId":"%d","transactionId":%q,"amount":%d}`, c.order, c.key(), price)
		var receipt struct{ Outcome string }
		if a = p.send(c.instance, http.MethodPost, "/payments/notify", sign(c.key(), notice), notice); json.Unmarshal(a.Data, &receipt) == nil {
			a.Code = receipt.Outcome
		}
	}
	c.status, c.outcome = a.status, a.Code
	p.record(&c)
	return c
}

func (p *party) newShoppers() (first int64) { return p.numbers.Add(partySize) - partySize + 1 }

// logIn gets tokens for the shoppers from first on, who then are the party.
func (p *party) logIn(instance int, first int64) bool {
	names := make([]string, partySize)
	for n := range names {
		names[n] = strconv.FormatInt(first+int64(n), 10)
	}
	list, _ := json.Marshal(names)
	asked := now()
	var tokens []string
	if json.Unmarshal(p.asOwner(instance, "/admin/sessions", "", fmt.Sprintf(`{"externalIds":%s}`, list)).Data, &tokens) != nil {
		return false
	}
	p.door.Lock()
	defer p.door.Unlock()
	p.tokens, p.login = tokens, span{asked, now()}
	if p.first != first { // only between visits, when nobody reads it
		p.first = first
	}
	return true
}

// parseID returns 0, which no order has, for anything but an ID.
func parseID(quoted []byte) int64 {
	text, _ := strconv.Unquote(string(quoted))
	id, _ := strconv.ParseInt(text, 10, 64)
	return id
}

var signer, _ = standardwebhooks.NewWebhook(paymentSecret)

func sign(id string, notice []byte) http.Header {
	sent := time.Now()
	signature, _ := signer.Sign(id, sent, notice)
	return http.Header{"Webhook-Id": {id}, "Webhook-Timestamp": {strconv.FormatInt(sent.Unix(), 10)}, "Webhook-Signature": {signature}}
}
