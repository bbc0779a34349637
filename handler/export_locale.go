package handler

import (
	"cmp"
	"time"

	"github.com/seckill/seckill/internal/sheet"
)

// locale is how the reader of an export wants words, times and money.
type locale struct {
	chinese  bool
	zone     *time.Location
	currency string
	decimals int
}

func (c *call) locale() locale {
	o := c.handler.options
	return locale{chinese: prefersChinese(c.GetHeader("Accept-Language")), zone: cmp.Or(o.Zone, time.UTC), currency: o.Currency, decimals: minorDigits(o.Currency)}
}

func (l locale) say(english, chinese string) string {
	if l.chinese {
		return chinese
	}
	return english
}

func (l locale) word(w wording) sheet.Cell { return sheet.Text(l.say(w.english, w.chinese)) }

func (l locale) amountHeading() string { return l.say("Amount", "金额") + " (" + l.currency + ")" }

func (l locale) time(t *time.Time) sheet.Cell {
	if t == nil {
		return sheet.Cell{}
	}
	return sheet.Time(t.In(l.zone))
}
