package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
)

// asPublished is a voucher as shoppers read it, without what differs between two that were published alike.
func asPublished(site *apptest.Site, published apptest.Answer) JSON {
	voucher := apptest.Data[JSON](site.Get(fmt.Sprint("/voucher/", apptest.Data[int64](published)), ""))
	maps.DeleteFunc(voucher, func(field string, _ any) bool { return field == "id" || field == "createTime" || field == "updateTime" })
	return voucher
}

func TestAVoucherAsPeopleTypeAndEditorsSaveItEqualsTheCleanOne(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	site.Shop()
	const clean = `{
		"shopId": 1, "title": "代金券 🍜", "payValue": 8000, "actualValue": 10000, "stock": 100,
		"beginTime": "2088-01-11T10:00:00+08:00", "endTime": "2088-01-13T00:00:00+08:00"
	}
	`
	want := asPublished(site, site.Post("/voucher/seckill", owner, clean))
	assert.Equal(t, []any{"代金券 🍜", "2088-01-11T10:00:00+08:00", "not_started"}, []any{want["title"], want["beginTime"], want["state"]})

	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	inUTF16 := func(order unicode.Endianness) string {
		text, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(with("\n", "\r\n"))
		require.NoError(t, err)
		return text
	}
	bodies := []string{
		"\ufeff" + with("\n", "\r\n"), inUTF16(unicode.LittleEndian), inUTF16(unicode.BigEndian),
		with("代金券 🍜", `\u4ee3\u91d1\u5238 \ud83c\udf5c`),
		with("8000", `"8000"`, "100,", `" １００ ",`, `"shopId": 1`, `"shopId": "1"`),
		with("100,", "100.0,"),
		with("{", `{"type": 1, "status": 1, "id": 9, "subTitle": null, "perUserLimit": null,`),
		with("2088-01-13T00:00:00+08:00", "2088-01-12"),
	}
	for _, typed := range []string{"2088-01-11T02:00:00Z", "2088-01-11T10:00:00", "2088-01-11 10:00", "2088/1/11 10:00", "2088年1月11日 10:00"} {
		bodies = append(bodies, with("2088-01-11T10:00:00+08:00", typed))
	}
	for _, body := range bodies {
		assert.Equal(t, want, asPublished(site, site.Post("/voucher/seckill?&unknown=1", owner, body)), "%q", body)
	}

	inGBK, err := simplifiedchinese.GBK.NewEncoder().String(with(" 🍜", ""))
	require.NoError(t, err)
	assert.Contains(t, site.Post("/voucher/seckill", owner, inGBK).Refused(http.StatusBadRequest, "INVALID_INPUT").ErrorMsg, "UTF-8")
}

func TestTextUpToItsLimitComesBackWhole(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	text := func(length int) string {
		const awkward = "面𠮷 '\"\\?%<b>\n👩‍🍳"
		return awkward + strings.Repeat("🍜", length-len([]rune(awkward)))
	}
	assertHolds := func(path string, want JSON) {
		assert.Subset(t, apptest.Data[JSON](site.Get(path, "")), want)
	}
	shop := JSON{"name": text(128), "area": text(128), "address": text(255), "images": text(1024), "openHours": text(32), "x": -120.149192, "y": 30.316078}
	id := apptest.Data[int64](site.Post("/shop", owner, shop))
	assertHolds(fmt.Sprint("/shop/", id), shop)
	site.Call(http.MethodPut, "/shop", owner, JSON{"id": id, "name": "新名字"}).OK()
	shop["name"] = "新名字"
	assertHolds(fmt.Sprint("/shop/", id), shop)

	terms := JSON{"title": text(255), "subTitle": text(255), "rules": text(1024), "payValue": 1e10}
	assertHolds(fmt.Sprint("/voucher/", site.Sale(1_000_000_000, terms)), terms)
}

func TestBadInputNamesItsFieldAndChangesNothing(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop, shopper := site.Shop(), site.Shopper()
	site.Sale(5, JSON{"shopId": shop})
	everything := func() string {
		return fmt.Sprintf("%s%s%s", site.Get("/admin/shops", owner).OK().Data, site.Get("/admin/vouchers", owner).OK().Data, site.Get("/admin/audit", owner).OK().Data)
	}
	before := everything()
	refuses := func(field, method, path, credential string, body any) {
		t.Helper()
		english, chinese := site.Call(method, path, credential, body), site.Call(method, path, credential, body, "Accept-Language", "zh")
		assert.Equal(t, []any{http.StatusBadRequest, "INVALID_INPUT", field}, []any{english.Status, english.Code, english.Field}, "%s %.200v: %s", path, body, english.Body)
		assert.True(t, strings.HasPrefix(english.ErrorMsg, field+": "), english.ErrorMsg)
		assert.Regexp(t, `\p{Han}`, chinese.ErrorMsg)
	}
	long := func(length int) string { return strings.Repeat("券", length) }

	for field, values := range map[string][]any{
		"shopId":           {nil, 999, -1, "one", true},
		"title":            {nil, " ", long(256), 5, []int{}, "a\x00b"},
		"subTitle":         {long(256)},
		"rules":            {long(1025)},
		"payValue":         {nil, -1, 80.5, json.Number("80.0"), "80.00", "", "8,000", 10_000_000_001, json.Number("9223372036854775808"), json.Number("1e400"), JSON{}},
		"actualValue":      {nil, -1},
		"stock":            {nil, 0, -1, 1_000_000_001, 1 << 32, "many"},
		"perUserLimit":     {0, -1, 1001},
		"payWithinSeconds": {0, -1, 1 << 40},
		"beginTime":        {"01/11/2087", "tomorrow", "2087-02-30", 1800000000},
		"endTime":          {nil, "2088-01-01T10:00:00+08:00", "2087-01-01", "10000-01-01"},
		"type":             {0},
		"status":           {0, 257},
		"stocks":           {100},
	} {
		for _, value := range values {
			body := JSON{"shopId": shop, "title": "t", "payValue": 1, "actualValue": 2, "stock": 3, "beginTime": "2088-01-01 10:00", "endTime": "2089-01-01"}
			body[field] = value
			refuses(field, http.MethodPost, "/voucher/seckill", owner, body)
		}
	}
	refuses("stock", http.MethodPost, "/voucher", owner, JSON{"shopId": shop, "title": "t", "payValue": 1, "actualValue": 2, "stock": 3})
	refuses("endTime", http.MethodPost, "/voucher/seckill", owner, JSON{"shopId": shop, "title": "t", "payValue": 1, "actualValue": 2, "stock": 3, "endTime": "2020-01-01"})

	for field, value := range (JSON{"name": long(129), "address": long(256), "x": 181, "y": "north", "avgPrice": -1, "shopName": "typo"}) {
		body := JSON{"id": shop, "name": "Renamed"}
		body[field] = value
		refuses(field, http.MethodPost, "/shop", owner, body)
		refuses(field, http.MethodPut, "/shop", owner, body)
	}
	for body, field := range map[string]string{
		``: "name", `null`: "name", `{"name":"a"`: "body", `{"name":"a"} {}`: "body", `[]`: "body", `name=a`: "body", `{'name':'a'}`: "body",
		`{"name":"a","name":"b"}`: "name", `{"name":"\ud83c"}`: "name",
	} {
		refuses(field, http.MethodPost, "/shop", owner, body)
	}
	refuses("payValue", http.MethodPost, "/voucher/seckill", owner, `null`)
	site.Post("/shop", owner, JSON{"name": long(30_000)}).Refused(http.StatusRequestEntityTooLarge, "TOO_LARGE")
	site.Call(http.MethodPut, "/shop", owner, JSON{"id": 999, "name": "Nowhere"}).Refused(http.StatusNotFound, "SHOP_NOT_FOUND")

	for _, id := range []string{"0", "-1", "abc", "1.0", "1%20OR%201", "9223372036854775808"} {
		for _, path := range []string{"/shop/", "/voucher/", "/voucher/list/", "/voucher-order/"} {
			refuses("id", http.MethodGet, path+id, shopper, nil)
		}
		refuses("id", http.MethodPost, "/voucher-order/seckill/"+id, shopper, nil)
	}
	refuses("phone", http.MethodPost, "/user/code?phone=1380013800", "", nil)
	refuses("code", http.MethodPost, "/user/login", "", JSON{"phone": "13800138000"})
	refuses("externalIds", http.MethodPost, "/admin/sessions", owner, JSON{"externalIds": make([]int, 10_001)})
	refuses("externalIds", http.MethodPost, "/admin/sessions", owner, JSON{"externalIds": "one"})
	refuses("externalIds/1", http.MethodPost, "/admin/sessions", owner, JSON{"externalIds": []string{"fine", long(129)}})
	refuses("count", http.MethodPost, "/admin/ids", owner, JSON{"count": 10_001})
	refuses("prefix", http.MethodPost, "/admin/ids", owner, JSON{"prefix": "two words"})

	assert.Equal(t, before, everything())
}

func TestWithNoZoneATimeWithoutAnOffsetNamesTheSetting(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t, func(c *config.Config) { c.TimeZone = nil })
	refused := site.Post("/voucher/seckill", owner, JSON{"endTime": "2088-01-11 10:00"}).Refused(http.StatusBadRequest, "INVALID_INPUT")
	assert.Contains(t, refused.ErrorMsg, "SECKILL_TIME_ZONE")
	assert.Contains(t, string(site.Get(fmt.Sprint("/voucher/", site.Sale(1, JSON{"endTime": "2088-01-11 10:00+08:00"})), "").Data), `"2088-01-11T02:00:00Z"`)
}

func TestPublishingAgainWithTheSameKeyMakesNoSecondVoucher(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	publish := func(changes JSON) apptest.Answer {
		body := JSON{"shopId": shop, "title": "Lunch", "payValue": 1, "actualValue": 2, "stock": 3, "endTime": "2089-01-01", "useEndTime": "2089-02-01", "mode": "draw"}
		maps.Copy(body, changes)
		return site.Post("/voucher/seckill", owner, body, "Idempotency-Key", "lunch")
	}
	copies := apptest.AtOnce(10, func(int) apptest.Answer { return publish(nil) })
	listed := apptest.Data[[]apptest.Voucher](site.Get(fmt.Sprint("/voucher/list/", shop), ""))
	require.Len(t, listed, 1)
	for _, answer := range copies {
		assert.Equal(t, listed[0].ID, apptest.Data[int64](answer))
	}
	for _, changes := range []JSON{{"title": "Dinner"}, {"stock": 30}, {"endTime": "2089-01-02"}, {"beginTime": "2088-01-01"}, {"mode": "rush"}, {"claimWithinSeconds": 60}} {
		publish(changes).Refused(http.StatusConflict, "IDEMPOTENCY_KEY_REUSED")
	}
}

func TestAShopsListShowsLiveStockAndSavingAVoucherBackMovesNothing(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	shop := site.Shop()
	list := func() []JSON { return apptest.Data[[]JSON](site.Get(fmt.Sprint("/voucher/list/", shop), "")) }
	assert.Equal(t, []JSON{}, list())
	site.Ordinary(JSON{"shopId": shop})
	voucher := site.Sale(3, JSON{"shopId": shop})
	site.Control(site.Sale(3, JSON{"shopId": shop}), "delist").OK()
	require.Len(t, list(), 2)
	assert.NotContains(t, list()[0], "endTime", "shop pages hide an ordinary voucher that has one")

	first := list()[1]
	for left := 2; left >= 0; left-- {
		stale := list()[1]
		assert.Equal(t, "on_sale", stale["state"])
		site.Buy(voucher, site.Shopper()).OK()
		site.Call(http.MethodPut, fmt.Sprint("/admin/vouchers/", voucher), owner, stale).OK()
		assert.Subset(t, list()[1], JSON{"stock": float64(left), "beginTime": first["beginTime"], "endTime": first["endTime"]})
	}
	assert.Equal(t, "sold_out", list()[1]["state"])
}
