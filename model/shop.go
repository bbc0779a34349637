package model

import (
	"cmp"
	"time"
)

// Shop publishes vouchers.
type Shop struct {
	ID         int64     `json:"id"`
	Name       string    `json:"name"`
	TypeID     int64     `json:"typeId,omitzero"`
	Images     string    `json:"images"` // comma-joined; shop pages split it even when it is empty
	Area       string    `json:"area,omitzero"`
	Address    string    `json:"address,omitzero"`
	X          float64   `json:"x,omitzero"` // longitude
	Y          float64   `json:"y,omitzero"` // latitude
	AvgPrice   *int64    `json:"avgPrice,omitzero"`
	Sold       int64     `json:"sold"`
	Comments   int64     `json:"comments"`
	Score      int64     `json:"score"`
	OpenHours  string    `json:"openHours,omitzero"`
	CreateTime time.Time `json:"createTime"`
	UpdateTime time.Time `json:"updateTime"`
}

// Validate names the first field that cannot be stored.
func (s *Shop) Validate() error {
	return cmp.Or(
		checkRequiredText("name", s.Name, 128),
		CheckRange("typeId", s.TypeID, 0, MaxCount),
		checkText("images", s.Images, 1024),
		checkText("area", s.Area, 128),
		checkText("address", s.Address, 255),
		Place{s.X, s.Y}.Validate(),
		checkOptionalRange("avgPrice", s.AvgPrice, 0, MaxMoney),
		CheckRange("sold", s.Sold, 0, MaxCount),
		CheckRange("comments", s.Comments, 0, MaxCount),
		CheckRange("score", s.Score, 0, MaxCount),
		checkText("openHours", s.OpenHours, 32),
	)
}

// Cursor is the shop's place in a list.
func (s Shop) Cursor() Cursor { return Cursor{s.CreateTime, s.ID} }
