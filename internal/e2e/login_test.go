package e2e

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
	"github.com/seckill/seckill/internal/config"
	"github.com/seckill/seckill/model"
)

const aMobile = "13800138000"

// phoneLogin is a site whose login codes can be read, and whose quotas can be moved on without waiting.
type phoneLogin struct {
	*apptest.Site
	t *testing.T
}

func (p phoneLogin) ask(phone string, headers ...string) apptest.Answer {
	return p.Post("/user/code?phone="+url.QueryEscape(phone), "", nil, headers...)
}

func (p phoneLogin) code(phone string) string {
	p.ask(phone).OK()
	codes := regexp.MustCompile(`Login code for \S+ (\d{6})`).FindAllStringSubmatch(p.Console.String(), -1)
	return codes[len(codes)-1][1]
}

func (p phoneLogin) try(phone, code string) apptest.Answer {
	return p.Post("/user/login", "", JSON{"phone": phone, "code": code})
}

func (p phoneLogin) setUses(quota string, uses int) {
	require.NoError(p.t, p.Servers[0].Redis.Set(p.t.Context(), "seckill:quota:"+quota, uses, time.Hour).Err())
}

func (p phoneLogin) aMinutePasses(phone string) { p.setUses("code-minute:"+phone, 0) }

func whoIs(site *apptest.Site, token string) model.User {
	return apptest.Data[model.User](site.Get("/user/me", token))
}

func TestEverySpellingOfAPhoneLogsInToOneAccountUntilLogout(t *testing.T) {
	t.Parallel()
	site := phoneLogin{apptest.Start(t), t}
	first := apptest.Data[string](site.try(aMobile, site.code(aMobile)))
	user := whoIs(site.Site, first)
	assert.GreaterOrEqual(t, user.ID, int64(1e12))

	for _, typed := range []string{"+86 138 0013 8000", " 86 138-0013-8000", "１３８００１３８０００"} {
		site.aMinutePasses(aMobile)
		token := apptest.Data[string](site.try(typed, " "+site.code(typed)+" "))
		assert.Equal(t, user, whoIs(site.Site, "Bearer "+token), typed)
		site.Post("/user/logout", token, nil).OK()
		site.Get("/user/me", token).Refused(http.StatusUnauthorized, "UNAUTHORIZED")
	}
	assert.Equal(t, user, whoIs(site.Site, first), "a logout ends only its own token")

	const abroad = "+44 7700 900123"
	assert.NotEqual(t, user.ID, whoIs(site.Site, apptest.Data[string](site.try(abroad, site.code(abroad)))).ID)
	assert.NotContains(t, site.Console.String(), aMobile)
	assert.NotContains(t, site.Console.String(), "7700900123")
}

func TestABarePlusNeverTurnsAnAmericanPhoneIntoAMainlandOne(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	assert.Contains(t, site.Post("/user/code?phone=+14155552671", "", nil).Refused(http.StatusBadRequest, "INVALID_INPUT").ErrorMsg, "%2B")
	site.Get("/admin/orders?phone=+14155552671", owner).Refused(http.StatusBadRequest, "INVALID_INPUT")
	for typed, sentTo := range map[string]string{"%2B14155552671": "+14****2671", "%2013955552671": "139****2671", "+8613755552671": "137****2671"} {
		site.Post("/user/code?phone="+typed, "", nil).OK()
		assert.Contains(t, site.Console.String(), sentTo)
	}
}

func TestALoginCodeWorksOnceForItsPhoneWithinFiveTriesAndFiveMinutes(t *testing.T) {
	t.Parallel()
	site := phoneLogin{apptest.Start(t), t}
	miss := func(times int) {
		for range times {
			site.try(aMobile, "wrong").Refused(http.StatusOK, "WRONG_CODE")
		}
	}
	code := site.code(aMobile)
	life, err := site.Servers[0].Redis.TTL(t.Context(), "seckill:login-code:"+aMobile).Result()
	require.NoError(t, err)
	assert.True(t, life > 0 && life <= 5*time.Minute, life)

	site.try("13900139000", code).Refused(http.StatusOK, "WRONG_CODE")
	miss(4)
	racing := apptest.AtOnce(10, func(int) apptest.Answer { return site.try(aMobile, code) })
	assert.Equal(t, map[string]int{"OK": 1, "WRONG_CODE": 9}, apptest.Outcomes(racing))

	site.aMinutePasses(aMobile)
	code = site.code(aMobile)
	miss(5)
	site.try(aMobile, code).Refused(http.StatusOK, "WRONG_CODE")
}

func TestSendingCodesIsLimitedForEachPhoneAndOverall(t *testing.T) {
	t.Parallel()
	site := phoneLogin{apptest.Start(t), t}
	waitAfter := func(refused apptest.Answer) int {
		seconds, err := strconv.Atoi(refused.Refused(http.StatusTooManyRequests, "RATE_LIMITED").Header.Get("Retry-After"))
		require.NoError(t, err)
		return seconds
	}
	racing := apptest.AtOnce(10, func(int) apptest.Answer { return site.ask(aMobile) })
	assert.Equal(t, map[string]int{"OK": 1, "RATE_LIMITED": 9}, apptest.Outcomes(racing))
	assert.LessOrEqual(t, waitAfter(site.ask("+86"+aMobile)), 60)
	for range 9 {
		site.aMinutePasses(aMobile)
		site.ask(aMobile).OK()
	}
	site.aMinutePasses(aMobile)
	assert.Greater(t, waitAfter(site.ask(aMobile)), 23*3600, "ten a day")

	site.setUses("code-all:", 2999)
	site.ask("13900139001").OK()
	waitAfter(site.ask("13900139002"))
	site.setUses("code-all:", 0)
	site.ask("13900139002").OK()
}

func TestAForwardedAddressCountsOnlyFromATrustedProxy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		proxies []string
		want    map[string]int
	}{{nil, map[string]int{"OK": 1, "RATE_LIMITED": 2}}, {[]string{"127.0.0.1"}, map[string]int{"OK": 3}}} {
		site := phoneLogin{apptest.Start(t, func(cfg *config.Config) { cfg.TrustedProxies = c.proxies }), t}
		site.setUses("code-address:127.0.0.1", 1199)
		assert.Equal(t, c.want, apptest.Outcomes(apptest.AtOnce(3, func(i int) apptest.Answer {
			return site.ask(fmt.Sprint("1390013900", i), "X-Forwarded-For", fmt.Sprint("192.0.2.", i))
		})))
	}
}

func TestCodesGoSignedToTheOperatorsSenderAndAFailedOneCostsNothing(t *testing.T) {
	t.Parallel()
	signer, err := standardwebhooks.NewWebhook(apptest.PaymentSecret)
	require.NoError(t, err)
	var calls atomic.Int64
	codes := make(chan string, 2)
	sender := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.NoError(t, signer.Verify(body, r.Header))
		codes <- regexp.MustCompile(`^\{"phone":"`+aMobile+`","code":"(\d{6})","expiresInSeconds":300\}$`).ReplaceAllString(string(body), "$1")
		if calls.Add(1) == 1 {
			w.WriteHeader(http.StatusInternalServerError)
		}
	}))
	defer sender.Close()
	site := phoneLogin{apptest.Start(t, func(c *config.Config) { c.SMS, c.SMSSecret = sender.URL, apptest.PaymentSecret }), t}

	site.ask(aMobile).Refused(http.StatusServiceUnavailable, "UNAVAILABLE")
	site.try(aMobile, <-codes).Refused(http.StatusOK, "WRONG_CODE")
	site.ask(aMobile).OK()
	site.try(aMobile, <-codes).OK()
}

func TestWithoutASenderPhoneLoginNamesTheSettingAndSessionsStillWork(t *testing.T) {
	t.Parallel()
	site := phoneLogin{apptest.Start(t, func(c *config.Config) { c.SMS = "" }), t}
	assert.Contains(t, site.ask(aMobile).Refused(http.StatusOK, "NOT_CONFIGURED").ErrorMsg, "SECKILL_SMS")

	open := func(externalIDs ...any) (users []int64) {
		for _, token := range apptest.Data[[]string](site.Post("/admin/sessions", owner, JSON{"externalIds": externalIDs})) {
			users = append(users, whoIs(site.Site, token).ID)
		}
		return users
	}
	users := open("ab", "AB", "ab ", "账号🍜", "账号🍰", "42")
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(users))), 6)
	assert.Equal(t, []int64{users[5], users[3], users[0]}, open(42, "账号🍜", "ab"))
}

func TestATokenThatAnotherProgramWroteCanBuy(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	require.NoError(t, site.Servers[0].Redis.HSet(t.Context(), "login:token:foreign", "id", "7", "nickName", "昵称").Err())
	assert.Equal(t, model.User{ID: 7, NickName: "昵称"}, whoIs(site, "foreign"))
	assert.EqualValues(t, 7, site.Order(apptest.Data[string](site.Buy(site.Sale(1, nil), "foreign")), "foreign").UserID)
}
