//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

const (
	ownerKey      = "the-key-of-the-benchmark"
	signingSecret = "whsec_dGhlLXNlY3JldC1vZi10aGUtYmVuY2htYXJr"
)

// site is seckill with its default settings, on some stores.
type site struct {
	*bench
	env     []string
	servers []*server
	logins  logins
	shopID  int64
}

// logins are shoppers in random order, and a file of their tokens for wrk.
type logins struct {
	tokens []string
	file   string
}

func (b *bench) open(instances int, env ...string) *site {
	s := &site{bench: b, env: append(env, "SECKILL_ADMIN_KEY="+ownerKey, "SECKILL_PAYMENT_SECRET="+signingSecret), logins: b.logins}
	for range instances {
		s.servers = append(s.servers, b.start(func(port string) *exec.Cmd { return s.command("serve", "--http-addr", "127.0.0.1:"+port) }))
	}
	s.shopID = staff[int64](s, http.MethodPost, "/shop", struct {
		Name string `json:"name"`
	}{"Benchmark"})
	return s
}

func (s *site) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(s.ctx, s.seckill, args...)
	cmd.Dir, cmd.Env = s.dir, append(os.Environ(), s.env...)
	return cmd
}

func (s *site) stop() {
	for _, server := range s.servers {
		server.stop()
	}
}

func (s *site) verify() {
	if report, err := s.command("verify").CombinedOutput(); err != nil {
		panic(fmt.Errorf("verify: %w\n%s", err, report))
	}
}

type sessions struct {
	ExternalIDs []string `json:"externalIds"`
}

func (s *site) logIn(shoppers int) (l logins) {
	for len(l.tokens) < shoppers {
		var request sessions
		for i := range 10_000 {
			request.ExternalIDs = append(request.ExternalIDs, strconv.Itoa(len(l.tokens)+i))
		}
		l.tokens = append(l.tokens, staff[[]string](s, http.MethodPost, "/admin/sessions", request)...)
	}
	rand.Shuffle(len(l.tokens), func(i, j int) { l.tokens[i], l.tokens[j] = l.tokens[j], l.tokens[i] })
	file := must(os.CreateTemp(s.dir, "tokens"))
	must(file.WriteString(strings.Join(l.tokens, "\n") + "\n"))
	check(file.Close())
	l.file = file.Name()
	return l
}

// sale is a seckill voucher to publish.
type sale struct {
	ShopID           int64     `json:"shopId"`
	Title            string    `json:"title"`
	PayValue         int64     `json:"payValue"`
	ActualValue      int64     `json:"actualValue"`
	Stock            int64     `json:"stock"`
	BeginTime        time.Time `json:"beginTime,omitzero"`
	EndTime          time.Time `json:"endTime"`
	PerUserLimit     int64     `json:"perUserLimit,omitzero"`
	PayWithinSeconds int64     `json:"payWithinSeconds,omitzero"`
	Mode             string    `json:"mode,omitzero"`
}

// publish opens a sale that nobody can buy out, after each change to its terms.
func (s *site) publish(changes ...func(*sale)) int64 {
	v := sale{ShopID: s.shopID, Title: "100 for 80", PayValue: 8000, ActualValue: 10000, Stock: 10_000_000, EndTime: time.Now().AddDate(0, 0, 7)}
	for _, change := range changes {
		change(&v)
	}
	return staff[int64](s, http.MethodPost, "/voucher/seckill", v)
}
