package model

import (
	"errors"
	"regexp"
	"strings"
)

var (
	phonePunctuation = strings.NewReplacer("(0)", "", " ", "", "-", "", ".", "", "(", "", ")", "")
	mainlandPhone    = regexp.MustCompile(`^(?:(?:\+|00)?86)?(1[3-9]\d{9})$`)
	foreignPhone     = regexp.MustCompile(`^(?:\+|00)(1[2-9]\d\d[2-9]\d{6}|(?:[2-79]\d|8[0-57-9])\d{5,13})$`)

	// 1 415 555 2671 has the digits of a mainland number; only the grouping tells them apart.
	northAmericanGroups = regexp.MustCompile(`^ *1[ (.-]+\d{3}[ ).-]+\d{3}[ .-]?\d{4} *$`)

	// The text leaves the number out, since errors reach logs.
	errPhone = errors.New("a phone is a mainland mobile number of 11 digits, such as 13800138000, " +
		"or starts with + and its country code, such as +44 7700 900123")
)

// ParsePhone returns the one spelling of a phone: 11 digits on the mainland, E.164 elsewhere.
// Pass text untrimmed, because a query string turns a leading + into a space.
func ParsePhone(text string) (string, error) {
	text = foldTyped(text)
	number := phonePunctuation.Replace(text)
	if m := mainlandPhone.FindStringSubmatch(number); m != nil && !northAmericanGroups.MatchString(text) {
		return m[1], nil
	}
	m := foreignPhone.FindStringSubmatch(number)
	if m == nil && strings.HasPrefix(text, " ") {
		m = foreignPhone.FindStringSubmatch("+" + number)
	}
	if m == nil {
		return "", errPhone
	}
	return "+" + m[1], nil
}

// MaskPhone hides at least four digits of a phone, as in 138****8000.
func MaskPhone(phone string) string {
	const mask, head, tail = "****", 3, 4
	digits := []rune(phone)
	spare := len(digits) - head - len(mask)
	if spare < 0 {
		return mask
	}
	return string(digits[:head]) + mask + string(digits[len(digits)-min(spare, tail):])
}
