package service

import (
	"hash/maphash"
	"time"

	"golang.org/x/time/rate"
)

// What one shopper may send to one instance.
const (
	shopperRate  = 50 // a second
	shopperBurst = 500
)

// pacer limits each shopper in fixed memory. Shoppers share buckets, but each has two and needs room in
// only one, so a greedy shopper slows another only if both of theirs coincide.
type pacer struct {
	seed    maphash.Seed
	buckets [2][1 << 14]*rate.Limiter
}

func newPacer() *pacer {
	p := &pacer{seed: maphash.MakeSeed()}
	for row := range p.buckets {
		for i := range p.buckets[row] {
			p.buckets[row][i] = rate.NewLimiter(shopperRate, shopperBurst)
		}
	}
	return p
}

func (p *pacer) allow(userID int64, now time.Time) bool {
	hash, size := maphash.Comparable(p.seed, userID), uint64(len(p.buckets[0]))
	first, second := p.buckets[0][hash%size].AllowN(now, 1), p.buckets[1][hash/size%size].AllowN(now, 1)
	return first || second
}
