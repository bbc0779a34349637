package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/seckill/seckill/internal/apptest"
)

// callers is a set of kinds of caller.
type callers int

const (
	nobody callers = 1 << iota
	revokedKey
	ownShopper
	otherShopper
	theOwner
	ownManager
	ownCashier
	otherManager
	otherCashier
	sessionsKey

	everyone    = sessionsKey<<1 - 1
	anyShopper  = ownShopper | otherShopper
	ownManagers = theOwner | ownManager
	ownTills    = ownManagers | ownCashier
	anyManager  = ownManagers | otherManager
	anyTill     = ownTills | otherManager | otherCashier
)

var callerNames = map[callers]string{
	nobody: "nobody", revokedKey: "a revoked key", ownShopper: "the shopper", otherShopper: "another shopper",
	theOwner: "the owner", ownManager: "the shop's manager", ownCashier: "the shop's cashier",
	otherManager: "another shop's manager", otherCashier: "another shop's cashier", sessionsKey: "a sessions key",
}

type accessRule struct {
	admits  callers
	prepare func(*walk) visit
}

// visit is a request to a route.
type visit struct {
	id      any // for the path's parameter
	query   string
	body    any
	headers []string
	// refusal is the code that an admitted caller gets, where success would take a long set-up.
	refusal string
}

func TestEveryRouteAdmitsJustItsCallers(t *testing.T) {
	t.Parallel()
	w := newWalk(t)
	var served []string
	for _, route := range w.Servers[0].Handler.Routes() {
		served = append(served, route.Method+" "+route.Path)
	}
	ruled := slices.Sorted(maps.Keys(accessRules))
	assert.ElementsMatch(t, served, ruled, "each route (list A) needs a row in accessRules (list B)")

	for _, route := range ruled {
		rule := accessRules[route]
		w.logIn()
		// Those refused share a request, which must leave no trace.
		v, before := rule.prepare(w), w.traces()
		for caller := range callerNames {
			if rule.admits&caller == 0 {
				w.expectRefusal(route, rule, caller, w.send(route, caller, v))
			}
		}
		assert.Equal(t, before, w.traces(), "a refused %s changed something", route)
		for caller, name := range callerNames {
			if rule.admits&caller != 0 {
				if !strings.HasPrefix(route, http.MethodGet) {
					v = rule.prepare(w)
				}
				answer := w.send(route, caller, v)
				assert.True(t, answer.Code == v.refusal && (answer.Code != "" || answer.Status < 400),
					"%s by %s: %d %s", route, name, answer.Status, answer.Body)
			}
		}
	}
}

// walk is a shop with orders and refunds, and one caller of each kind.
type walk struct {
	*apptest.Site
	t           *testing.T
	shop        int64
	credentials map[callers]string
	phones      int
	// secrets are texts, each with the only callers who may ever be shown it.
	secrets map[string]callers
}

const walkShopper = "the-shopper-of-the-walk"

func newWalk(t *testing.T) *walk {
	site := apptest.Start(t)
	shop, other := site.Shop(), site.Shop()
	w := &walk{Site: site, t: t, shop: shop, secrets: map[string]callers{walkShopper: ownTills}}
	revoked := w.spareKey()
	site.Call(http.MethodDelete, fmt.Sprint("/admin/keys/", revoked.ID), owner, nil).OK()
	w.credentials = map[callers]string{
		revokedKey: revoked.Key, theOwner: owner, sessionsKey: site.Key("sessions", 0),
		ownManager: site.Key("manager", shop), ownCashier: site.Key("cashier", shop),
		otherManager: site.Key("manager", other), otherCashier: site.Key("cashier", other),
	}
	for _, key := range w.credentials {
		w.secrets[key] = 0
	}
	w.logIn()
	w.order("pay", "refund")
	w.Sale(1, JSON{"shopId": shop, "title": "An-offer-that-is-not-listed", "status": 2})
	w.secrets["An-offer-that-is-not-listed"] = ownManagers
	return w
}

// logIn is needed again after the route that logs out.
func (w *walk) logIn() {
	tokens := apptest.Data[[]string](w.Post("/admin/sessions", owner, JSON{"externalIds": []string{walkShopper, "another"}}))
	w.credentials[ownShopper], w.credentials[otherShopper] = tokens[0], tokens[1]
}

func (w *walk) spareKey() apptest.NewKey {
	return apptest.Data[apptest.NewKey](w.Post("/admin/keys", owner, JSON{"name": "spare", "role": "owner"}))
}

func (w *walk) order(actions ...string) apptest.Order {
	token := w.credentials[ownShopper]
	id := apptest.Data[string](w.Buy(w.Sale(1, JSON{"shopId": w.shop}), token))
	for _, action := range actions {
		w.Act(id, action, owner).OK()
	}
	order := w.Order(id, token)
	w.secrets[id] = ownShopper | ownTills
	if code := order.RedeemCode; code != "" {
		w.secrets[code], w.secrets[strings.ReplaceAll(code, "-", "")] = ownShopper, ownShopper
	}
	return order
}

// traces is the newest of all that staff and shoppers have done.
func (w *walk) traces() string {
	return string(w.Get("/admin/audit?limit=1", owner).OK().Body) + string(w.Get("/admin/orders?limit=1", owner).OK().Body)
}

func (w *walk) send(route string, caller callers, v visit) apptest.Answer {
	method, path, _ := strings.Cut(route, " ")
	if parameter := strings.IndexAny(path, ":*"); parameter >= 0 {
		name, _, _ := strings.Cut(path[parameter:], "/")
		path = strings.Replace(path, name, fmt.Sprint(v.id), 1)
	}
	answer := w.Call(method, path+"?"+v.query, w.credentials[caller], v.body, v.headers...)
	body := string(answer.Body)
	for secret, readers := range w.secrets {
		assert.False(w.t, readers&caller == 0 && strings.Contains(body, secret), "%s shows %s to %s", route, secret, callerNames[caller])
	}
	return answer
}

// expectRefusal wants 401 for a caller who has not the right kind of credential, and otherwise a code that says no.
func (w *walk) expectRefusal(route string, rule accessRule, caller callers, answer apptest.Answer) {
	want := []string{"403 FORBIDDEN", "404 ORDER_NOT_FOUND", "404 REFUND_NOT_FOUND", "409 WRONG_SHOP"}
	if caller&(nobody|revokedKey) != 0 || (caller&anyShopper == 0) != (rule.admits&anyShopper == 0) {
		want = []string{"401 UNAUTHORIZED"}
	}
	assert.Contains(w.t, want, fmt.Sprint(answer.Status, " ", answer.Code), "%s by %s", route, callerNames[caller])
}
