package model

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Limits on input that several entities share.
const (
	MaxMoney     = 10_000_000_000 // minor units
	MaxCount     = 1_000_000_000
	MaxReference = 128 // bytes in an Idempotency-Key or a transaction ID
)

// Invalid refuses input, naming the field.
func Invalid(field, english, chinese string) *Error {
	return coded(KindInvalid, "INVALID_INPUT", field+": "+english, field+"："+chinese).With(Details{Field: field})
}

// Unreadable refuses text that a parser could not read.
func Unreadable(field string, cause error) *Error {
	return Invalid(field, cause.Error(), "格式错误（"+cause.Error()+"）")
}

// Missing refuses input that lacks a field.
func Missing(field string) *Error {
	return Invalid(field, "is required", "不能为空")
}

// CheckRange refuses a number outside least..most.
func CheckRange[N int | int64 | float64](field string, n, least, most N) error {
	if n >= least && n <= most {
		return nil
	}
	return Invalid(field, fmt.Sprintf("must be between %v and %v", least, most), fmt.Sprintf("必须在 %v 到 %v 之间", least, most))
}

// CheckReference refuses an identifier from another system that we could not store exactly.
func CheckReference(field, text string) error {
	if len(text) > MaxReference {
		return Invalid(field, fmt.Sprintf("must be at most %d bytes", MaxReference), fmt.Sprintf("不能超过 %d 个字节", MaxReference))
	}
	return checkText(field, text, MaxReference)
}

func checkOptionalRange(field string, n *int64, least, most int64) error {
	if n == nil {
		return nil
	}
	return CheckRange(field, *n, least, most)
}

func checkText(field, text string, most int) error {
	if utf8.RuneCountInString(text) > most {
		return Invalid(field, fmt.Sprintf("must be at most %d characters", most), fmt.Sprintf("不能超过 %d 个字符", most))
	}
	control := func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }
	if !utf8.ValidString(text) || strings.ContainsFunc(text, control) {
		return Invalid(field, "must be UTF-8 text without control characters", "必须是不含控制字符的 UTF-8 文本")
	}
	return nil
}

func checkRequiredText(field, text string, most int) error {
	if strings.TrimSpace(text) == "" {
		return Missing(field)
	}
	return checkText(field, text, most)
}

func checkOrder(beginField, endField string, begin, end *time.Time) error {
	if begin == nil || end == nil || end.After(*begin) {
		return nil
	}
	return Invalid(endField, "must be after "+beginField, "必须晚于 "+beginField)
}
