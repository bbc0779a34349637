package loadgen

import (
	"cmp"
	"fmt"
	"time"

	"github.com/seckill/seckill/model"
)

const (
	maxShoppers    = 1_000_000
	maxConnections = 10_000
	maxRate        = 1_000_000
	maxDuration    = time.Hour // a test shopper's token lasts two

	spareFiles = 80 // for the process's other work: in the demo, the embedded database
)

// Plan is the size of a sale.
type Plan struct {
	Shoppers    int `json:"shoppers"` // each tries to buy once
	Stock       int `json:"stock"`
	Connections int `json:"connections"`
	// Rate is the arrivals a second. With 0, a connection sends its next shopper when the last was answered.
	Rate int `json:"rate,omitzero"`
	// ShopID is the shop that sells. With 0, the voucher and the shoppers are marked as a test.
	ShopID int64 `json:"-"`
}

// Validate names, as its flag, the first size that is out of range.
func (p Plan) Validate() error {
	return cmp.Or(
		model.CheckRange("--shoppers", p.Shoppers, 1, maxShoppers),
		model.CheckRange("--stock", p.Stock, 1, model.MaxCount),
		model.CheckRange("--connections", p.Connections, 1, maxConnections),
		model.CheckRange("--rate", p.Rate, 0, maxRate),
		p.checkDuration(),
	)
}

func (p Plan) checkDuration() error {
	if p.Rate > 0 && p.due(p.Shoppers) > maxDuration {
		return fmt.Errorf("--rate: %d shoppers at %d a second would take more than an hour", p.Shoppers, p.Rate)
	}
	return nil
}

func (p Plan) isTest() bool { return p.ShopID == 0 }

// due is when a shopper arrives, at a fixed rate.
func (p Plan) due(shopper int) time.Duration {
	return time.Duration(shopper) * time.Second / time.Duration(p.Rate)
}

// MostConnections is how many this process's limit on open files has room for, when each takes so many files.
func MostConnections(filesEach int) int {
	return max(1, (openFilesLimit()-spareFiles)/filesEach)
}
