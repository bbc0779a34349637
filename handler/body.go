package handler

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/seckill/seckill/model"
)

// Limits on a body, in bytes.
const (
	maxCrowdBody    = 8 << 10 // from anyone who has not shown a key
	maxBody         = 64 << 10
	maxSessionsBody = 8 << 20
)

// readOnly takes a field that a GET answers and a client may send back.
type readOnly struct{}

func (*readOnly) UnmarshalJSONFrom(in *jsontext.Decoder) error { return in.SkipValue() }

func (c *call) rawBody(limit int64) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, limit))
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, model.ErrTooLarge
	} else if err != nil {
		return nil, model.Invalid("body", "did not arrive whole", "未完整送达")
	}
	return body, nil
}

// body reads JSON into a struct. Fields that the body lacks keep their values.
func (c *call) body(into any) error {
	limit := int64(maxCrowdBody)
	if c.trusted {
		limit = maxBody
	}
	body, err := c.rawBody(limit)
	if err != nil {
		return err
	}
	return c.decode(body, into)
}

func (c *call) decode(body []byte, into any) error {
	// Windows editors begin a file with a byte order mark, and some save UTF-16.
	body, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	// Some clients send null for no body. Decoding it would wipe the defaults in into.
	if text := bytes.TrimSpace(body); err == nil && len(text) > 0 && string(text) != "null" {
		err = json.Unmarshal(body, into, c.handler.decoding)
	}
	if err != nil {
		return explain(err)
	}
	return nil
}

// explain names the field that could not be read, and why.
func explain(err error) error {
	field := func(at jsontext.Pointer) string { return cmp.Or(strings.TrimPrefix(string(at), "/"), "body") }
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return model.Invalid(field(syntax.JSONPointer), "is not valid JSON in UTF-8: "+syntax.Err.Error(), "不是有效的 UTF-8 JSON（"+syntax.Err.Error()+"）")
	}
	wrong, ok := errors.AsType[*json.SemanticError](err)
	switch {
	case !ok:
		return model.Unreadable("body", err)
	case errors.Is(err, json.ErrUnknownName):
		return model.Invalid(field(wrong.JSONPointer), "is not a field of this route", "不是该接口的字段")
	case wrong.Err != nil:
		return model.Unreadable(field(wrong.JSONPointer), wrong.Err)
	}
	want := cmp.Or(jsonKinds[wrong.GoType.Kind()], "a number")
	return model.Invalid(field(wrong.JSONPointer), "must be "+want, "类型错误")
}

var jsonKinds = map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Struct: "an object"}
