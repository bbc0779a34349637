package handler

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/text/width"

	"github.com/seckill/seckill/model"
)

// decoding reads numbers and times as people type them, and refuses misspelt fields.
func decoding(zone *time.Location) json.Options {
	return json.JoinOptions(json.RejectUnknownMembers(true), json.WithUnmarshalers(json.JoinUnmarshalers(
		typed(parseWhole),
		typed(func(_, text string) (float64, error) { return parseDecimal(text) }),
		typed(func(field, text string) (time.Time, error) { return parseMoment(field, text, zone) }),
		json.UnmarshalFromFunc(decodeRedeemShops),
	)))
}

// typed reads a value with or without quotes.
func typed[Value any](parse func(field, text string) (Value, error)) *json.Unmarshalers {
	return json.UnmarshalFromFunc(func(in *jsontext.Decoder, value *Value) error {
		if in.PeekKind() == jsontext.KindNull {
			return in.SkipValue()
		}
		text, err := scalar(in)
		if err == nil {
			*value, err = parse(in.StackPointer().LastToken(), text)
		}
		return err
	})
}

func scalar(in *jsontext.Decoder) (string, error) {
	if kind := in.PeekKind(); kind != jsontext.KindString && kind != jsontext.KindNumber {
		return "", cmp.Or(in.SkipValue(), errors.New("must be a number or a string"))
	}
	token, err := in.ReadToken()
	return token.String(), err
}

// typedText is a string that a client may send as a bare number, such as a phone or an account's ID.
type typedText string

func (t *typedText) UnmarshalJSONFrom(in *jsontext.Decoder) error {
	text, err := scalar(in)
	*t = typedText(text)
	return err
}

// parseInteger refuses "80.00" too: whoever types that means major units.
func parseInteger(text string) (int64, error) {
	n, err := strconv.ParseInt(strings.TrimSpace(width.Fold.String(text)), 10, 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, errors.New("is too large")
	} else if err != nil {
		return 0, errors.New("must be a whole number in digits alone, such as 8000 (money is in minor units)")
	}
	return n, nil
}

var moneyField = regexp.MustCompile(`(Value|Price|^amount)$`)

// parseWhole also takes "100.0", as spreadsheets and pandas write a count, except for money.
func parseWhole(field, text string) (int64, error) {
	if whole, ok := strings.CutSuffix(text, ".0"); ok && !moneyField.MatchString(field) {
		text = whole
	}
	return parseInteger(text)
}

func parseDecimal(text string) (float64, error) {
	n, err := strconv.ParseFloat(strings.TrimSpace(width.Fold.String(text)), 64)
	if err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
		return 0, errors.New("must be a number, such as 120.15")
	}
	return n, nil
}

// ends matches the fields in which a date alone includes that whole day.
var ends = regexp.MustCompile(`^to$|[eE]ndTime$`)

func parseMoment(field, text string, zone *time.Location) (time.Time, error) {
	if ends.MatchString(field) {
		return model.ParseEndTime(text, zone)
	}
	return model.ParseTime(text, zone)
}
