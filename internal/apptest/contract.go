package apptest

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"

	"github.com/seckill/seckill/handler"
)

// Contract is the OpenAPI file, made strict: an object may have no field that the file does not name.
type Contract struct {
	*openapi3.T
	routes []route // those with a fixed segment before those with a parameter in its place
}

type route struct {
	pattern *regexp.Regexp
	item    *openapi3.PathItem
}

// TheContract panics if handler/openapi.yaml is not valid.
var TheContract = sync.OnceValue(func() *Contract {
	document, err := openapi3.NewLoader().LoadFromData(handler.OpenAPI)
	if err == nil {
		err = document.Validate(context.Background())
	}
	if err != nil {
		panic(fmt.Errorf("handler/openapi.yaml: %w", err))
	}
	c := &Contract{T: document}
	for _, path := range slices.Sorted(maps.Keys(document.Paths.Map())) { // "{" sorts after letters
		c.routes = append(c.routes, route{regexp.MustCompile("^" + strings.ReplaceAll(path, "{id}", "[^/]*") + "$"), document.Paths.Value(path)})
	}
	for _, schema := range document.Components.Schemas {
		seal(schema.Value)
	}
	for _, response := range document.Components.Responses {
		for _, media := range response.Value.Content {
			seal(media.Schema.Value)
		}
	}
	return c
})

// seal forbids further fields. That needs allOf merged, or each part would refuse the fields of the others.
func seal(s *openapi3.Schema) {
	for _, part := range s.AllOf {
		seal(part.Value)
		properties := maps.Clone(part.Value.Properties)
		maps.Copy(properties, s.Properties)
		s.Type, s.Properties, s.Required = part.Value.Type, properties, slices.Concat(s.Required, part.Value.Required)
	}
	s.AllOf = nil
	if len(s.Properties) > 0 {
		s.AdditionalProperties.Has = new(false)
	}
	for _, inner := range slices.Concat(s.OneOf, slices.Collect(maps.Values(s.Properties)), openapi3.SchemaRefs{s.Items}) {
		if inner != nil {
			seal(inner.Value)
		}
	}
}

// Check says how an answer in the envelope departs from the file.
func (c *Contract) Check(method, path string, a Answer) error {
	path, _, _ = strings.Cut(path, "?")
	operation := c.operation(method, path)
	response := c.Components.Responses["Refusal"]
	if operation != nil && a.Status == http.StatusOK {
		response = operation.Responses.Status(a.Status)
	}
	media := response.Value.Content.Get(a.Header.Get("Content-Type"))
	if media == nil {
		return fmt.Errorf("it has no answer of type %q", a.Header.Get("Content-Type"))
	}
	if err := matches(media.Schema.Value, a.Body); err != nil || a.Success || operation == nil {
		return err
	}
	if !slices.Contains(refusals(c.Extensions), a.Code) && !slices.Contains(refusals(operation.Extensions), a.Code) {
		return fmt.Errorf("%s is not in the x-refusals of %s", a.Code, operation.OperationID)
	}
	meanings, _ := c.Components.Schemas["Code"].Value.Extensions["x-enumDescriptions"].(map[string]any)
	if meaning := fmt.Sprint(meanings[a.Code]); !strings.Contains(meaning, strconv.Itoa(a.Status)) {
		return fmt.Errorf("%s has the status %d, but is described as %q", a.Code, a.Status, meaning)
	}
	return nil
}

func (c *Contract) operation(method, path string) *openapi3.Operation {
	for _, r := range c.routes {
		if operation := r.item.GetOperation(method); operation != nil && r.pattern.MatchString(path) {
			return operation
		}
	}
	return nil
}

// CheckWebhook says how the body of a webhook departs from the file.
func (c *Contract) CheckWebhook(body []byte) error {
	return matches(c.Webhooks["event"].Post.RequestBody.Value.Content.Get("application/json").Schema.Value, body)
}

func matches(schema *openapi3.Schema, body []byte) error {
	var value any
	if err := json.Unmarshal(body, &value); err != nil {
		return err
	}
	if schema.IsMatching(value) { // far cheaper than wording an error for each branch of a oneOf
		return nil
	}
	return schema.VisitJSON(value, openapi3.SetSchemaErrorMessageCustomizer(func(e *openapi3.SchemaError) string {
		if e.Origin != nil {
			return e.Origin.Error()
		}
		return fmt.Sprintf("at /%s: %s", strings.Join(e.JSONPointer(), "/"), e.Reason)
	}))
}

// refusals reads the x-refusals of the file, or of one operation.
func refusals(extensions map[string]any) (codes []string) {
	listed, _ := extensions["x-refusals"].([]any)
	for _, code := range listed {
		codes = append(codes, fmt.Sprint(code))
	}
	return codes
}
