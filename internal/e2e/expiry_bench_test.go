package e2e

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/model"
	"github.com/seckill/seckill/service"
)

// BenchmarkExpiryWave times purchases of a voucher before and while 100,000 of its orders expire together.
func BenchmarkExpiryWave(b *testing.B) {
	const wave = 100_000
	for b.Loop() {
		site := apptest.Start(b, func(c *config.Config) { c.PurchaseTimeout = config.Default().PurchaseTimeout })
		buyers := &serviceBuyers{b: b, site: site, tokens: site.Shoppers(10_000), voucher: site.Sale(100*wave, JSON{"perUserLimit": 1000, "payWithinSeconds": 3600})}
		buyers.buyUntil(500, 0, func() bool { return buyers.last.Load() >= wave })
		due, began := buyers.last.Load(), time.Now()
		calm := buyers.buyUntil(20, 10*time.Millisecond, func() bool { return time.Since(began) > 2*time.Second })

		site.RunOutTimeToPay(buyers.voucher)
		began = time.Now()
		during := buyers.buyUntil(20, 10*time.Millisecond, func() bool { return site.Stats(buyers.voucher).Cancelled >= due })
		b.ReportMetric(time.Since(began).Seconds(), "wave-s")
		reportWaits(b, "calm", calm)
		reportWaits(b, "wave", during)
	}
}

// BenchmarkExpiryLateness is how long after their time the orders of a running sale expire.
func BenchmarkExpiryLateness(b *testing.B) {
	for b.Loop() {
		site := apptest.Start(b)
		buyers := &serviceBuyers{b: b, site: site, tokens: site.Shoppers(10_000), voucher: site.Sale(10_000, JSON{"payWithinSeconds": 1})}
		buyers.buyUntil(4, 10*time.Millisecond, func() bool { return buyers.last.Load() >= 900 })
		site.AwaitNoneUnpaid(buyers.voucher)
		var late []time.Duration
		for _, o := range apptest.Data[[]struct{ PayDeadline, CancelTime time.Time }](site.Get("/admin/orders?limit=1000", owner)) {
			late = append(late, o.CancelTime.Sub(o.PayDeadline))
		}
		reportWaits(b, "late", late)
	}
}

// serviceBuyers call the service without HTTP, each time as the next shopper.
type serviceBuyers struct {
	b       *testing.B
	site    *apptest.Site
	voucher int64
	tokens  []string
	last    atomic.Int64
}

// buyUntil has n buyers buy and rest in turn, and returns how long each purchase took.
func (s *serviceBuyers) buyUntil(n int, rest time.Duration, enough func() bool) []time.Duration {
	var stop atomic.Bool
	var running sync.WaitGroup
	waits := make([][]time.Duration, n)
	for i := range n {
		instance := s.site.Servers[i%len(s.site.Servers)].Service
		running.Go(func() {
			for ; !stop.Load(); time.Sleep(rest) {
				began := time.Now()
				visit := service.Visit{Arrived: began, Token: s.tokens[s.last.Add(1)%int64(len(s.tokens))], VoucherID: s.voucher}
				_, err := instance.Buy(s.b.Context(), visit, model.Seckill, "")
				assert.NoError(s.b, err)
				waits[i] = append(waits[i], time.Since(began))
			}
		})
	}
	for !s.b.Failed() && !enough() {
		time.Sleep(50 * time.Millisecond)
	}
	stop.Store(true)
	running.Wait()
	return slices.Concat(waits...)
}

func reportWaits(b *testing.B, name string, waits []time.Duration) {
	slices.Sort(waits)
	for label, at := range map[string]int{"p50": len(waits) / 2, "p99": len(waits) * 99 / 100, "max": len(waits) - 1} {
		b.ReportMetric(waits[at].Seconds()*1000, name+"-"+label+"-ms")
	}
}
