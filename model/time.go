package model

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"
)

const maxTimeBytes = 200

var (
	errTimeForm   = errors.New("not a date and time; write it like 2027-01-11 10:00")
	errNoSuchDate = errors.New("the calendar has no such day; write it like 2027-01-11")
	errNoSuchTime = errors.New("a day has no such time; write it like 2027-01-11 15:30")
	errDayOrMonth = errors.New("ambiguous, since either the day or the month could come first; write it like 2027-01-11")
	errWeekday    = errors.New("the date falls on another weekday; write it like 2027-01-11 10:00")
	errDayPeriod  = errors.New("the hour is ambiguous in that part of the day; use 24 hours, like 2027-01-11 15:30")
	errTimeRange  = errors.New("ambiguous, since it could be a range or an offset; write one time, like 2027-01-11T10:00:00-05:00")
	errOffset     = errors.New("no zone has that offset; write it like 2027-01-11T10:00:00+08:00")
	errYear       = errors.New("outside the years 1970 to 9999; write it like 2027-01-11 10:00")
	errNoZone     = errors.New("no time zone is known; set SECKILL_TIME_ZONE, or add an offset, like 2027-01-11T10:00:00+08:00")
)

// ParseTime reads a time as people type it in English or Chinese, and returns it in UTC to
// the millisecond. Text without an offset is read in zone, and is refused if zone is nil.
// A date alone means the start of that day.
func ParseTime(text string, zone *time.Location) (time.Time, error) {
	return parseTypedTime(text, zone, 0)
}

// ParseEndTime is ParseTime for an exclusive end: a date alone includes that whole day.
func ParseEndTime(text string, zone *time.Location) (time.Time, error) {
	return parseTypedTime(text, zone, 1)
}

func parseTypedTime(text string, zone *time.Location, daysAfterBareDate int) (time.Time, error) {
	if len(text) > maxTimeBytes {
		return time.Time{}, errTimeForm
	}
	text = strings.Join(strings.Fields(strings.ToLower(foldTyped(text))), " ")
	date, rest, err := cutDate(text)
	if err != nil {
		return time.Time{}, err
	}
	clock, err := readClock(rest)
	if err != nil {
		return time.Time{}, err
	}
	typedIn := cmp.Or(clock.zone, zone)
	if typedIn == nil {
		return time.Time{}, errNoZone
	}

	var t time.Time
	if clock.given {
		t, err = onlyInstant(date.Add(clock.sinceMidnight), typedIn)
	} else {
		t = startOfDate(date.AddDate(0, 0, daysAfterBareDate), typedIn)
	}
	if err != nil {
		return time.Time{}, err
	}
	// Answers show the time in zone, where RFC 3339 has four digits for the year.
	if t.Year() < 1970 || max(t.Year(), t.In(cmp.Or(zone, time.UTC)).Year()) > 9999 {
		return time.Time{}, errYear
	}
	return t.Truncate(time.Millisecond), nil
}

// wallReadings takes a wall time, written as UTC, at the zone's offsets of the day
// before and the day after. The two differ only around a change of the clocks.
func wallReadings(wall time.Time, zone *time.Location) (before, after time.Time) {
	atOffsetOf := func(t time.Time) time.Time {
		_, offset := t.In(zone).Zone()
		return wall.Add(-time.Duration(offset) * time.Second)
	}
	return atOffsetOf(wall.AddDate(0, 0, -1)), atOffsetOf(wall.AddDate(0, 0, 1))
}

func showsWall(t, wall time.Time, zone *time.Location) bool {
	_, offset := t.In(zone).Zone()
	return wall.Sub(t) == time.Duration(offset)*time.Second
}

func onlyInstant(wall time.Time, zone *time.Location) (time.Time, error) {
	before, after := wallReadings(wall, zone)
	fitsBefore, fitsAfter := showsWall(before, wall, zone), showsWall(after, wall, zone)
	switch {
	case fitsBefore && (!fitsAfter || before.Equal(after)):
		return before, nil
	case fitsAfter && !fitsBefore:
		return after, nil
	}
	change := "skip"
	if fitsBefore {
		change = "repeat"
	}
	return time.Time{}, fmt.Errorf("the clocks in %s %s that time; add an offset, like %s",
		zone, change, before.In(zone).Format(time.RFC3339))
}

// startOfDate is a day's first instant, which exists even where the clocks skip or repeat midnight.
func startOfDate(date time.Time, zone *time.Location) time.Time {
	before, after := wallReadings(date, zone)
	if !showsWall(before, date, zone) && showsWall(after, date, zone) {
		return after
	}
	return before
}
