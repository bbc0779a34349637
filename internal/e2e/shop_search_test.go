package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

type foundShop struct {
	Name     string
	Images   *string
	Distance *float64
}

func shopNames(site *apptest.Site, path string) []string {
	names := []string{}
	for _, shop := range apptest.Data[[]foundShop](site.Get(path, "")) {
		names = append(names, shop.Name)
	}
	return names
}

func TestTheOwnerKeepsTheShopTypesThatShoppersSee(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	listed := func() string { return string(site.Get("/shop-type/list", "").OK().Data) }
	assert.Equal(t, "[]", listed())

	food := apptest.Data[int64](site.Post("/admin/shop-types", owner, JSON{"name": "美食", "icon": "/food.png", "sort": 2}))
	spa := apptest.Data[int64](site.Post("/admin/shop-types", owner, JSON{"name": "Spa", "sort": "3"}))
	site.Call(http.MethodPut, fmt.Sprint("/admin/shop-types/", spa), owner, JSON{"id": food, "sort": 0}).OK()
	assert.JSONEq(t, fmt.Sprintf(`[{"id":%d,"name":"Spa","icon":"","sort":0},{"id":%d,"name":"美食","icon":"/food.png","sort":2}]`, spa, food), listed())
	assert.Equal(t, "name", site.Post("/admin/shop-types", owner, JSON{"name": " "}).Refused(http.StatusBadRequest, "INVALID_INPUT").Field)
	site.Call(http.MethodPut, fmt.Sprint("/admin/shop-types/", spa), owner, JSON{"sort": -1}).Refused(http.StatusBadRequest, "INVALID_INPUT")

	site.Post("/shop", owner, JSON{"name": "Noodle house", "typeId": food}).OK()
	remove := func(id int64) apptest.Answer {
		return site.Call(http.MethodDelete, fmt.Sprint("/admin/shop-types/", id), owner, nil)
	}
	remove(food).Refused(http.StatusConflict, "SHOP_TYPE_IN_USE")
	remove(spa).OK()
	remove(spa).Refused(http.StatusNotFound, "SHOP_TYPE_NOT_FOUND")
	assert.NotContains(t, listed(), "Spa")
}

func TestShopsOfATypeComeFiveAPageAndNearestFirstWithinFiveKilometres(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	for _, shop := range []JSON{
		{"name": "5.1 km north", "x": 120, "y": 30.046},
		{"name": "4.9 km south", "x": 120, "y": 29.956},
		{"name": "4.8 km east", "x": 120.05, "y": 30},
		{"name": "5.9 km north-east", "x": 120.04, "y": 30.04},
		{"name": "1.1 km north", "x": 120, "y": 30.01},
		{"name": "1.0 km west", "x": 119.99, "y": 30},
		{"name": "here", "x": 120, "y": 30},
		{"name": "here too", "x": 120, "y": 30},
		{"name": "over the date line", "x": -179.99, "y": -16.8},
	} {
		shop["typeId"] = 1
		site.Post("/shop", owner, shop).OK()
	}
	site.Post("/shop", owner, JSON{"name": "another type", "typeId": 2, "x": 120, "y": 30}).OK()

	assert.Equal(t, []string{"1.0 km west", "here", "here too", "over the date line"}, shopNames(site, "/shop/of/type?typeId=1&current=2"))
	assert.NotContains(t, string(site.Get("/shop/of/type?typeId=1", "").OK().Data), "distance")

	const near = "/shop/of/type?&typeId=1&sortBy=comments&x=120&y=30&current="
	assert.Equal(t, []string{"here", "here too", "1.0 km west", "1.1 km north", "4.8 km east"}, shopNames(site, near+"1"))
	assert.Equal(t, []string{"4.9 km south"}, shopNames(site, near+"2"))
	assert.Equal(t, "[]", string(site.Get(near+"3", "").OK().Data))
	first := apptest.Data[[]foundShop](site.Get(near, ""))
	for i, metres := range []float64{0, 0, 963, 1112, 4815} {
		require.NotNil(t, first[i].Distance)
		assert.InDelta(t, metres, *first[i].Distance, 1)
		assert.Equal(t, new(""), first[i].Images)
	}
	assert.Equal(t, []string{"over the date line"}, shopNames(site, "/shop/of/type?typeId=1&x=179.99&y=-16.8"))

	for query, field := range map[string]string{
		"": "typeId", "typeId=food": "typeId", "typeId=1&x=120": "y", "typeId=1&x=30&y=120": "y", "typeId=1&x=NaN&y=1": "x", "typeId=1&current=-1": "current",
	} {
		assert.Equal(t, field, site.Get("/shop/of/type?"+query, "").Refused(http.StatusBadRequest, "INVALID_INPUT").Field, query)
	}
}

func TestASearchByNameTakesItsTextLiterally(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	names := []string{"100% Juice", "1000 Juices", "a_b", "axb", "Wow!", `back\slash`, "Bob's?", "老王茶餐厅", "Nine", "Ten", "Eleven"}
	for _, name := range names {
		site.Post("/shop", owner, JSON{"name": name}).OK()
	}
	for part, want := range map[string][]string{
		"0%": {"100% Juice"}, "_": {"a_b"}, "!": {"Wow!"}, `\`: {`back\slash`}, "'s?": {"Bob's?"}, "茶餐": {"老王茶餐厅"},
		"juice": {"100% Juice", "1000 Juices"}, "pizza": {}, "": names[:10],
	} {
		assert.Equal(t, want, shopNames(site, "/shop/of/name?name="+url.QueryEscape(part)), part)
	}
	assert.Equal(t, []string{"老王茶餐厅"}, shopNames(site, "/shop/of/name?name="+url.QueryEscape("　茶餐 ")))
	assert.Equal(t, []string{"Eleven"}, shopNames(site, "/shop/of/name?current=2"))
	site.Get("/shop/of/name?name=%FF", "").Refused(http.StatusBadRequest, "INVALID_INPUT")
}
