package model

import (
	"errors"
	"fmt"
	"time"
)

// Sizes of a page of a list.
const (
	DefaultPageSize = 50
	MaxPageSize     = 1000
)

// Cursor is the place of a row in a list that runs from new to old.
type Cursor struct {
	Time time.Time
	ID   int64
}

// Paging asks for the rows after a cursor. The zero cursor starts at the newest.
type Paging struct {
	After Cursor
	Limit int
}

// Page is part of a list. Next is zero on the last page.
type Page[Row any] struct {
	Rows []Row
	Next Cursor
}

// Period includes From and excludes To. A zero end is open.
type Period struct {
	From, To time.Time
}

// Validate refuses a period that ends before it begins.
func (p Period) Validate() error {
	if p.To.IsZero() {
		return nil
	}
	return checkOrder("from", "to", &p.From, &p.To)
}

func (c Cursor) String() string {
	if c.ID == 0 {
		return ""
	}
	return fmt.Sprintf("%x.%x", c.Time.UnixMilli(), c.ID)
}

// ParseCursor reads what String wrote.
func ParseCursor(text string) (Cursor, error) {
	var millis, id int64
	_, err := fmt.Sscanf(text, "%x.%x", &millis, &id)
	cursor := Cursor{time.UnixMilli(millis).UTC(), id}
	if year := cursor.Time.Year(); err != nil || id == 0 || year < 1 || year > 9999 || cursor.String() != text {
		return Cursor{}, errors.New("must be the nextCursor of an earlier answer")
	}
	return cursor, nil
}
