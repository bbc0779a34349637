package e2e

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/seckill/seckill/internal/apptest"
)

// These serve pages and files, not the API.
var pageRoutes = []string{"GET /", "POST /", "GET /console", "GET /docs", "GET /assets/*file", "GET /openapi.yaml", "GET /openapi.json"}

func documentedRoutes() map[string]*openapi3.Operation {
	routes := map[string]*openapi3.Operation{}
	for path, item := range apptest.TheContract().Paths.Map() {
		for method, operation := range item.Operations() {
			routes[method+" "+strings.ReplaceAll(path, "{id}", ":id")] = operation
		}
	}
	return routes
}

func TestOpenAPIHasEveryRouteAndIsServedInBothForms(t *testing.T) {
	t.Parallel()
	site, documented := apptest.Start(t), documentedRoutes()
	for _, route := range site.Servers[0].Handler.Routes() {
		name := route.Method + " " + route.Path
		assert.True(t, documented[name] != nil || slices.Contains(pageRoutes, name), "handler/openapi.yaml lacks %s", name)
		delete(documented, name)
	}
	assert.Empty(t, slices.Collect(maps.Keys(documented)), "handler/openapi.yaml has routes that are not served")

	var forms []string
	for _, path := range []string{"/openapi.yaml", "/openapi.json"} {
		document, err := openapi3.NewLoader().LoadFromData(site.Get(path, "").Body)
		require.NoError(t, err)
		form, err := document.MarshalJSON()
		require.NoError(t, err)
		forms = append(forms, string(form))
	}
	assert.JSONEq(t, forms[0], forms[1])
}

func TestOpenAPINamesWhoMayCallEachRoute(t *testing.T) {
	t.Parallel()
	roles := map[string]callers{"owner": theOwner, "manager": ownManager, "cashier": ownCashier, "sessions": sessionsKey}
	const known = nobody | ownShopper | theOwner | ownManager | ownCashier | sessionsKey
	for route, operation := range documentedRoutes() {
		admits := known
		if security := *operation.Security; len(security) > 0 && security[0]["signature"] == nil {
			admits = 0
			for _, way := range security {
				switch needed, byKey := way["key"]; {
				case !byKey:
					admits |= ownShopper
				case len(needed) == 0:
					admits |= known &^ (nobody | ownShopper)
				default:
					admits |= roles[needed[0]]
				}
			}
		}
		assert.Equal(t, accessRules[route].admits&known, admits, route)
	}
}

func TestOpenAPIHasEveryRefusalCode(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("../../model/*.go")
	require.NoError(t, err)
	coded := map[any]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`coded\(\w+, "(\w+)"`).FindAllSubmatch(source, -1) {
			coded[string(match[1])] = true
		}
	}
	schema := apptest.TheContract().Components.Schemas["Code"].Value
	assert.ElementsMatch(t, slices.Collect(maps.Keys(coded)), schema.Enum, "the codes in model (A) and in handler/openapi.yaml (B)")
	for code := range coded {
		assert.Contains(t, schema.Extensions["x-enumDescriptions"], code)
	}
}

func TestOpenAPIStatesTheLimitsThatHold(t *testing.T) {
	t.Parallel()
	site := apptest.Start(t)
	voucher := JSON{"shopId": site.Shop(), "title": "a", "payValue": 1, "actualValue": 1, "stock": 1, "endTime": "2099-01-01"}
	draw := maps.Clone(voucher)
	draw["mode"] = "draw"
	for path, valid := range map[string]JSON{
		"/shop": {"name": "a"}, "/admin/shop-types": {"name": "a"}, "/admin/keys": {"name": "a", "role": "owner"}, "/admin/ids": {}, "/voucher/seckill": voucher,
	} {
		for field, schema := range documentedRoutes()["POST "+path].RequestBody.Value.Content.Get("application/json").Schema.Value.Properties {
			body := maps.Clone(valid)
			if field == "claimWithinSeconds" {
				body = maps.Clone(draw)
			}
			refusesField := func(value any) bool {
				body[field] = value
				answer := site.Post(path, owner, body)
				return answer.Field == field && !strings.Contains(answer.ErrorMsg, "there is no")
			}
			limit := func(last, beyond any) {
				assert.False(t, refusesField(last), "%s refuses a %s of %v", path, field, last)
				assert.True(t, refusesField(beyond), "%s takes a %s of %v", path, field, beyond)
			}
			s := schema.Value
			if s.MaxLength != nil {
				longest := strings.Repeat("券", int(*s.MaxLength))
				limit(longest, longest+"券")
			}
			if s.Max != nil {
				limit(int64(*s.Max), int64(*s.Max)+1)
				limit(int64(*s.Min), int64(*s.Min)-1)
			}
		}
	}
}

func TestTheContractCheckCatchesEachKindOfDeparture(t *testing.T) {
	t.Parallel()
	check := func(route string, status int, code, body string) error {
		method, path, _ := strings.Cut(route, " ")
		if code != "" {
			body = fmt.Sprintf(`{"success":false,"code":%q,"errorMsg":"no"}`, code)
		}
		header := http.Header{"Content-Type": {"application/json; charset=utf-8"}}
		return apptest.TheContract().Check(method, path, apptest.Answer{Success: code == "", Code: code, Status: status, Header: header, Body: []byte(body)})
	}
	const buy = "POST /voucher-order/seckill/1"
	assert.NoError(t, check(buy, 200, "", `{"success":true,"data":"1"}`))
	assert.NoError(t, check(buy, 200, "SOLD_OUT", ""))
	for departure, err := range map[string]error{
		"a wrong type":           check(buy, 200, "", `{"success":true,"data":1}`),
		"a missing field":        check("GET /user/me", 200, "", `{"success":true,"data":{"id":1,"icon":""}}`),
		"an unknown field":       check("GET /user/me", 200, "", `{"success":true,"data":{"id":1,"icon":"","nickName":"","phone":""}}`),
		"an unknown route":       check("GET /nowhere", 200, "", `{"success":true}`),
		"an unknown code":        check(buy, 200, "NO_LUCK", ""),
		"another route's code":   check(buy, 200, "WRONG_SHOP", ""),
		"a code's wrong status":  check(buy, 404, "SOLD_OUT", ""),
		"a 200 refusal to staff": check("POST /admin/vouchers/1/pause", 200, "STOPPED", ""),
	} {
		assert.Error(t, err, departure)
	}
}
