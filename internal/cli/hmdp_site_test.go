package cli

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/internal/teststore"
)

// hmdpSite serves an adopted database on real stores. The embedded ones get the same shop and sale through the API.
func hmdpSite(t *testing.T) (site *apptest.Site, sale int64) {
	if teststore.Real() {
		s := hmdpStores(t)
		s.TrustedProxies = []string{"127.0.0.1"}
		return s.adopt(t), 2
	}
	site = apptest.Start(t, func(cfg *config.Config) { cfg.TrustedProxies = []string{"127.0.0.1"} })
	site.Post("/admin/shop-types", apptest.OwnerKey, apptest.JSON{"name": "面馆"}).OK()
	shop := apptest.Data[int64](site.Post("/shop", apptest.OwnerKey, apptest.JSON{"name": "巷口拌面", "typeId": 1, "x": 120.151234, "y": 30.331234}))
	site.Ordinary(apptest.JSON{"shopId": shop})
	return site, site.Sale(100, apptest.JSON{"shopId": shop})
}

// behindNginx runs the guide's own lines, with its two ports replaced.
func behindNginx(t *testing.T, seckillURL, javaURL string) *apptest.Site {
	guide, err := os.ReadFile("../../docs/hmdp.md")
	require.NoError(t, err)
	lines := regexp.MustCompile("(?s)```nginx\n(.*?)```").FindSubmatch(guide)[1]
	addr, file := teststore.FreeAddr(t), filepath.Join(t.TempDir(), "nginx.conf")
	require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, `daemon off; master_process off; pid pid; error_log stderr info; events {}
		http {
			access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
			server { listen %s; %s }
		}`, addr, strings.NewReplacer("http://127.0.0.1:8081", seckillURL, "http://127.0.0.1:8082", javaURL).Replace(string(lines))), 0o600))
	launch(t, nil, "nginx", "-p", filepath.Dir(file), "-c", file, "-e", "stderr").prints("getrlimit") // logged once it listens
	return apptest.Connect(t, "http://"+addr+"/api")
}

func TestTheGuidesNginxLinesServeTheShopPagesAndLeaveJavaOnlyItsOwnRoutes(t *testing.T) {
	t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	needs(t, "nginx")
	site, sale := hmdpSite(t)
	java := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { w.Header().Set("Java-Got", r.RequestURI) }))
	defer java.Close()
	pages := behindNginx(t, site.URLs[0], java.URL)

	pages.Post("/user/code?phone=13800000009", "", nil).OK()
	code := regexp.MustCompile(`Login code for .*: (\d+)`).FindStringSubmatch(site.Console.String())[1]
	token := apptest.Data[string](pages.Post("/user/login", "", apptest.JSON{"phone": "13800000009", "code": code}))
	assert.Contains(t, string(pages.Get("/user/me", token).OK().Data), "nickName")
	assert.Contains(t, string(pages.Get("/shop-type/list", "").OK().Data), "面馆")
	assert.Regexp(t, `巷口拌面.*"images":"".*"distance":353\.`, string(pages.Get("/shop/of/type?&typeId=1&current=1&sortBy=&x=120.149993&y=30.334229", "").OK().Data))
	assert.Contains(t, string(pages.Get("/shop/of/name?name=%E6%8B%8C", "").OK().Data), "巷口拌面")
	vouchers := apptest.Data[[]apptest.JSON](pages.Get("/voucher/list/1", ""))
	assert.NotContains(t, vouchers[0], "endTime", "the page would hide an ordinary voucher")
	assert.Subset(t, vouchers[1], apptest.JSON{"type": 1.0, "payValue": 8000.0, "stock": 100.0})
	assert.Regexp(t, `^\d{18,}$`, apptest.Data[string](pages.Buy(sale, token)))
	assert.Equal(t, "不能重复下单", pages.Buy(sale, token, "Accept-Language", "zh-CN,zh;q=0.9").Refused(http.StatusOK, "LIMIT_REACHED").ErrorMsg)
	pages.Post("/user/logout", token, nil).OK()
	pages.Buy(sale, token).Refused(http.StatusUnauthorized, "UNAUTHORIZED")

	for _, path := range []string{
		"/blog", "/blog/hot?current=2", "/blog/of/user?id=1&current=1", "/follow/2/true", "/upload/blog/delete?name=%2Fa.jpg", "/user/7", "/user/info/7", "/user/sign/count",
	} {
		assert.Equal(t, path, pages.Post(path, "", nil).Header.Get("Java-Got"))
	}
	// Tomcat would read each of these as a route that is now ours.
	for _, path := range []string{
		"/voucher-order/seckill/2", "//voucher-order/seckill/2", "/voucher/seckill", "/user/login",
		"/blog/../voucher-order/seckill/2", "/blog/%2e%2e/voucher-order/seckill/2", "/blog/..;/voucher-order/seckill/2",
	} {
		answer := pages.Post(path, "", nil)
		assert.Empty(t, answer.Header.Get("Java-Got"), path)
		assert.NotEmpty(t, answer.Code, path)
	}
}

func TestTheUsualJMeterPlanGetsExactlyTheStockWithOurTokens(t *testing.T) {
	t.Parallel()
	site, sale := hmdpSite(t)
	run := seckill(t, site.Config, "tokens", "--url", site.URLs[0])
	assert.Equal(t, "Wrote 1000 tokens to tokens.txt.\n", run.succeeds())
	file := filepath.Join(run.cmd.Dir, "tokens.txt")
	text, err := os.ReadFile(file)
	require.NoError(t, err)
	tokens := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	require.Len(t, tokens, 1000)

	alone := apptest.AtOnce(200, func(int) apptest.Answer { return site.Buy(sale, tokens[0]) })
	assert.Equal(t, map[string]int{"OK": 1, "LIMIT_REACHED": 199}, apptest.Outcomes(alone))
	crowd := apptest.AtOnce(len(tokens), func(i int) apptest.Answer { return site.Buy(sale, tokens[i]) })
	assert.Equal(t, map[string]int{"OK": 99, "LIMIT_REACHED": 1, "SOLD_OUT": 900}, apptest.Outcomes(crowd))

	assert.Contains(t, seckill(t, site.Config, "tokens", "--url", site.URLs[0], "--shoppers", "0", "--out", file).fails(), "--shoppers")
	kept, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, text, kept)
}
