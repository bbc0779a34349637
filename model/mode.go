package model

import (
	"cmp"
	"errors"
	"strings"
	"time"
)

// Mode is how a seckill voucher finds its buyers.
type Mode string

// The modes.
const (
	ModeRush Mode = "rush" // first come, first served, with a waiting list once sold out
	ModeDraw Mode = "draw" // everyone who enters in the window has the same chance
)

// How long after its winners a draw goes on serving the others.
const (
	DefaultClaimWithinSeconds = 24 * 3600
	MaxClaimWithinSeconds     = 30 * 24 * 3600
)

// Allotment is the part of a sale that says who gets its units.
type Allotment struct {
	Mode               Mode  `json:"mode"`
	ClaimWithinSeconds int64 `json:"claimWithinSeconds,omitzero"`
}

// UnmarshalText reads a mode as people type it.
func (m *Mode) UnmarshalText(text []byte) error {
	*m = Mode(strings.ToLower(strings.TrimSpace(foldTyped(string(text)))))
	if *m != "" && *m != ModeRush && *m != ModeDraw {
		return errors.New(`must be "rush" or "draw"`)
	}
	return nil
}

// settleAllotment fills in the defaults, and refuses what the voucher's mode would silently lose.
func (v *Voucher) settleAllotment() error {
	a := &v.Sale.Allotment
	switch {
	case v.Type == Ordinary && a.Mode != "":
		return OnlyForSeckill("mode")
	case a.Mode != ModeDraw && a.ClaimWithinSeconds != 0:
		return Invalid("claimWithinSeconds", `is only for mode "draw"`, "仅适用于抽签（mode 为 draw）")
	case v.Type == Ordinary:
		return nil
	case a.Mode != ModeDraw:
		a.Mode = ModeRush
		return nil
	case *v.PerUserLimit != 1:
		return Invalid("perUserLimit", "must be 1 in a draw, where each shopper has one ticket", "抽签时必须为 1")
	}
	a.ClaimWithinSeconds = cmp.Or(a.ClaimWithinSeconds, DefaultClaimWithinSeconds)
	return cmp.Or(
		CheckRange("claimWithinSeconds", a.ClaimWithinSeconds, 1, MaxClaimWithinSeconds),
		checkOrder("endTime", "useEndTime", &v.Sale.EndTime, v.UseEndTime), // or no winner would get an order
	)
}

// drawClosed reports whether the sale is a draw that takes no more entries.
func (s *Sale) drawClosed(now time.Time) bool {
	return s.Mode == ModeDraw && !now.Before(s.EndTime)
}

// checkEdit refuses a draft that would change the rules on those who have entered.
func (s *Sale) checkEdit(d Draft, now time.Time) error {
	switch {
	case s.Mode != "" && d.Mode != s.Mode:
		return Invalid("mode", "cannot change once the voucher is published", "发布后不能修改")
	case s.drawClosed(now) && (!d.BeginTime.Equal(s.BeginTime) || !d.EndTime.Equal(s.EndTime) || d.Allotment != s.Allotment):
		return ErrDrawClosed
	}
	return nil
}
