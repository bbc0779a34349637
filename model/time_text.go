package model

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The patterns read lower-case text with single spaces.
var (
	weekdayPattern = regexp.MustCompile(
		`\(?(?:\b(sun|mon|tue|wed|thu|fri|sat)(?:s|r|rs|day|sday|nesday|rsday|urday)?\b\.?|(?:周|星期|礼拜)([日天一二三四五六]))\)?,? ?`)
	isoTPattern      = regexp.MustCompile(`(\d)t(\d)`)
	hanNumberPattern = regexp.MustCompile(`[一二三四五]?十[一二三四五六七八九]?|[〇零一二两三四五六七八九]`)

	datePatterns = []*regexp.Regexp{
		regexp.MustCompile(`^(?P<year>\d{4,5}) ?[-/.年 ] ?(?P<month>\d\d?|[a-z]{3,9}) ?[-/.月 ] ?(?P<day>\d\d?)(?: ?[日号號]|\b\.?)`),
		regexp.MustCompile(`^(?P<year>\d{4})(?P<month>\d\d)(?P<day>\d\d)\b`),
		regexp.MustCompile(`^(?P<month>[a-z]{3,9})[-. ]*(?P<day>\d\d?)(?:st|nd|rd|th)?[-, ]+(?P<year>\d{4})\b`),
		regexp.MustCompile(`^(?P<day>\d\d?)(?:st|nd|rd|th)?(?: of)?[- ]?(?P<month>[a-z]{3,9})[-., ]*(?P<year>\d{4})\b`),
		regexp.MustCompile(`^(?P<either>\d\d?) ?[-/.] ?(?P<or>\d\d?) ?[-/.] ?(?P<year>\d{4})\b`),
	}

	clockPattern = regexp.MustCompile(`^[, ]*(?:at |(?P<iso>t) ?)?(?:` +
		`(?P<period>凌晨|早上|早晨|上午|中午|下午|傍晚|晚上|早|晚)? ?(?P<hour>\d\d?) ?` +
		`(?:(?P<mark>[:.点點时時]) ?(?:(?P<minute>\d\d?)(?: ?[:.分] ?(?P<second>\d\d?)(?P<fraction>[.,]\d+)? ?秒?| ?分)?|(?P<half>半))? ?[整钟]?)?` +
		` ?(?:(?P<meridiem>[ap])\.? ?m\.?)?)?` +
		`(?P<zone> ?z| ?(?:utc|gmt)(?:(?: ?[-+] ?| )\d\d?(?::?\d\d)?)?| ?[-+] ?\d\d?(?::?\d\d)?| \d\d:?\d\d)?$`)
	offsetPattern = regexp.MustCompile(`(\d\d??):?(\d\d)?$`)
)

// dayPeriods gives the hours of the day that each word can stand beside.
var dayPeriods = map[string]struct{ first, last int }{
	"a": {0, 11}, "p": {12, 23},
	"凌晨": {0, 6}, "早上": {1, 11}, "早晨": {1, 11}, "早": {1, 11}, "上午": {0, 11},
	"中午": {11, 14}, "下午": {12, 23}, "傍晚": {16, 20}, "晚上": {17, 24}, "晚": {17, 24},
}

// timeParts holds the named groups of a match.
type timeParts map[string]string

func matchTimeParts(pattern *regexp.Regexp, text string) (parts timeParts, rest string) {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return nil, text
	}
	parts = timeParts{}
	for i, name := range pattern.SubexpNames() {
		parts[name] = match[i]
	}
	return parts, text[len(match[0]):]
}

// number is 0 for a part that is absent.
func (p timeParts) number(name string) int {
	n, _ := strconv.Atoi(p[name])
	return n
}

// cutDate reads the date that text starts with, as a midnight in UTC.
func cutDate(text string) (date time.Time, rest string, err error) {
	weekday := weekdayPattern.FindStringSubmatch(text)
	if weekday != nil {
		text = strings.TrimSpace(strings.Replace(text, weekday[0], " ", 1))
		text = strings.ReplaceAll(text, "  ", " ")
	}
	text = hanNumberPattern.ReplaceAllStringFunc(text, hanToDigits)
	text = isoTPattern.ReplaceAllString(text, "$1 t$2")
	for _, pattern := range datePatterns {
		parts, rest := matchTimeParts(pattern, text)
		if parts == nil {
			continue
		}
		date, err = parts.date()
		if err == nil && weekday != nil && !namesWeekday(weekday[1]+weekday[2], date.Weekday()) {
			err = errWeekday
		}
		return date, rest, err
	}
	return time.Time{}, "", errTimeForm
}

func (p timeParts) date() (time.Time, error) {
	year, month, day := p.number("year"), p.number("month"), p.number("day")
	if p["either"] != "" {
		month, day = min(p.number("either"), p.number("or")), max(p.number("either"), p.number("or"))
		if day <= 12 && day != month {
			return time.Time{}, errDayOrMonth
		}
	}
	for m := time.January; m <= time.December && month == 0; m++ {
		if len(p["month"]) >= 3 && strings.HasPrefix(strings.ToLower(m.String()), p["month"]) {
			month = int(m)
		}
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if int(date.Month()) != month || date.Day() != day {
		return time.Time{}, errNoSuchDate
	}
	return date, nil
}

func namesWeekday(name string, day time.Weekday) bool {
	han := []string{"日天", "一", "二", "三", "四", "五", "六"}
	return strings.EqualFold(name, day.String()[:3]) || strings.Contains(han[day], name)
}

// hanToDigits converts one Chinese digit, or a number with 十 in it.
func hanToDigits(han string) string {
	if strings.HasPrefix(han, "十") {
		han = "一" + han
	}
	if strings.HasSuffix(han, "十") {
		han += "零"
	}
	var digits string
	for _, r := range strings.NewReplacer("十", "", "〇", "零", "两", "二").Replace(han) {
		digits += strconv.Itoa(slices.Index([]rune("零一二三四五六七八九"), r))
	}
	return digits
}

// typedClock is what follows a date. The time and the zone may each be absent.
type typedClock struct {
	given         bool
	sinceMidnight time.Duration
	zone          *time.Location
}

func readClock(text string) (clock typedClock, err error) {
	parts, _ := matchTimeParts(clockPattern, text)
	if parts == nil {
		return clock, errTimeForm
	}
	if clock.given = parts["hour"] != ""; clock.given {
		if clock.sinceMidnight, err = parts.sinceMidnight(); err != nil {
			return clock, err
		}
	}
	zone := strings.TrimSpace(parts["zone"])
	if zone == "" {
		return clock, nil
	}
	if !clock.given && !strings.ContainsAny(zone, "tz") {
		return clock, errTimeForm // Digits after a date are more likely a time than an offset.
	}

	var offset time.Duration
	if m := offsetPattern.FindStringSubmatch(zone); m != nil {
		if offset, err = time.ParseDuration(m[1] + "h0" + m[2] + "m"); err != nil || offset > 14*time.Hour || m[2] > "59" {
			return clock, errOffset
		}
	}
	// 09:00-11:00 and 09:00 11:00 are as likely to be opening hours as a time and its offset.
	plainlyOffset := strings.ContainsAny(zone, "+tz") || parts["iso"]+parts["second"] != ""
	if !plainlyOffset && (offset > clock.sinceMidnight || parts["period"]+parts["meridiem"] != "") {
		return clock, errTimeRange
	}
	if strings.Contains(zone, "-") {
		offset = -offset
	}
	clock.zone = time.FixedZone("", int(offset.Seconds()))
	return clock, nil
}

func (p timeParts) sinceMidnight() (time.Duration, error) {
	hour, minute, second := p.number("hour"), p.number("minute"), p.number("second")
	word := p["period"] + p["meridiem"]
	bareHour := p["mark"] == "" && word == ""
	cutShort := (p["mark"] == ":" || p["mark"] == ".") && p["minute"] == ""
	decimalHour := p["mark"] == "." && len(p["minute"]) == 1
	if bareHour || cutShort || decimalHour {
		return 0, errTimeForm
	}
	if p["half"] != "" {
		minute = 30
	}
	if word != "" {
		period := dayPeriods[word]
		switch {
		case word == "a" && hour == 12:
			hour = 0
		case hour > 0 && hour < period.first:
			hour += 12
		}
		if period.last == 0 || hour < period.first || hour > period.last {
			return 0, errDayPeriod
		}
	}
	millis, _ := strconv.Atoi((strings.TrimLeft(p["fraction"], ".,") + "000")[:3])
	since := time.Duration(((hour*60+minute)*60+second)*1000+millis) * time.Millisecond
	if minute > 59 || second > 59 || since > 24*time.Hour {
		return 0, errNoSuchTime
	}
	return since, nil
}
