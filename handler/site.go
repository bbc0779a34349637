package handler

import (
	"context"
	"time"

	"golang.org/x/text/currency"

	"github.com/seckill/seckill/service"
)

// siteView is what a page must know before it can show a price, a time or a login.
type siteView struct {
	Now         time.Time          `json:"now"`
	TimeZone    string             `json:"timeZone,omitzero"`
	Currency    string             `json:"currency"`
	MinorDigits int                `json:"minorDigits"`
	PhoneLogin  service.PhoneLogin `json:"phoneLogin"`
}

func (h *Handler) site(ctx context.Context, _ int64) (any, error) {
	now, err := h.service.Now(ctx)
	o := h.options
	return siteView{
		Now: now, TimeZone: zoneName(o.Zone, now), Currency: o.Currency, MinorDigits: minorDigits(o.Currency), PhoneLogin: h.service.PhoneLogin(),
	}, err
}

// minorDigits takes a code that the settings have checked.
func minorDigits(code string) int {
	digits, _ := currency.Standard.Rounding(currency.MustParseISO(code))
	return digits
}

// zoneName abbreviates the machine's own zone, whose name Go does not know.
func zoneName(zone *time.Location, now time.Time) string {
	switch zone {
	case nil:
		return ""
	case time.Local:
		return now.In(zone).Format("MST")
	default:
		return zone.String()
	}
}
