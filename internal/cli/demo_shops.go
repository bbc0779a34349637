package cli

import (
	"context"
	"time"

	"github.com/seckill/seckill/internal/loadgen"
	"github.com/seckill/seckill/model"
)

// The demo's shops are made up.
var (
	demoNoodles = model.Shop{Name: "Demo Noodle House 示例面馆", TypeID: 1, Area: "Old Town", Address: "1 Example Street", OpenHours: "10:00-22:00"}
	demoCafe    = model.Shop{Name: "Demo Café 示例咖啡", TypeID: 1, Area: "Riverside", Address: "2 Example Street", OpenHours: "07:30-19:00"}
	demoBakery  = model.Shop{Name: "Demo Bakery 示例烘焙", TypeID: 1, Area: "Riverside", Address: "3 Example Street", OpenHours: "06:30-18:00"}
)

// openDemoShops publishes a voucher of each kind that a visitor can meet. The café has had its rush.
func openDemoShops(ctx context.Context, client *loadgen.Client, cafe int64) error {
	bakery, err := client.Create(ctx, "/shop", demoBakery)
	if err != nil {
		return err
	}
	noodles, err := client.Create(ctx, "/shop", demoNoodles)
	if err != nil {
		return err
	}
	soon, end := time.Now().Add(2*time.Minute), time.Now().AddDate(0, 0, 7)
	for _, offer := range []loadgen.Offer{
		{ShopID: cafe, Stock: 50, EndTime: end, Terms: model.Terms{
			Title: "Free coffee 免费咖啡", SubTitle: "Nothing to pay, so the redeem code comes at once", ActualValue: 2500,
		}},
		{ShopID: noodles, Stock: 3, BeginTime: soon, EndTime: end, Terms: model.Terms{
			Title: "Dinner for two 双人晚餐", SubTitle: "Only three", PayValue: 6600, ActualValue: 16800,
		}},
		{ShopID: bakery, Stock: 20, EndTime: end, Terms: model.Terms{
			Title: "Half-price cake 半价蛋糕", SubTitle: "Pay at the till within ten minutes", PayValue: 6000, ActualValue: 12000,
			PerUserLimit: new(int64(2)), PayWithinSeconds: new(int64(600)),
		}},
		{ShopID: bakery, Stock: 2, EndTime: time.Now().Add(10 * time.Minute), Mode: model.ModeDraw, Terms: model.Terms{
			Title: "Baking class 烘焙课", SubTitle: "Two seats, by a draw", PayValue: 100, ActualValue: 30000,
		}},
		{ShopID: noodles, Terms: model.Terms{
			Title: "50 for 45 代金券", SubTitle: "Always on offer; pay at the till", PayValue: 4500, ActualValue: 5000,
		}},
	} {
		if _, err := client.Publish(ctx, offer); err != nil {
			return err
		}
	}
	return nil
}
