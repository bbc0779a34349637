package model

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// typedTimes maps what a time is in Shanghai to ways of typing it.
var typedTimes = map[string][]string{
	"2027-01-11 10:00:00": {
		"2027-01-11T10:00:00+08:00", "2027-01-11T02:00:00Z", "2027-01-11t02:00z", "2027-01-10T21:00:00-05:00",
		"2027-01-11T10:00:00", "2027-01-11T10:00", "2027-01-11 10:00:00", "2027-01-11 10:00", "2027/1/11 10:00",
		"2027.1.11 10.00", "2027. 1. 11. 10:00", "  2027 - 01 - 11 \t 10 : 00\r\n", "\ufeff2027–01–11\u00a010:00\u200e",
		"2027年1月11日 10:00", "2027年1月11日10点", "2027 年 1 月 11 号 上午 10 点整", "2027年01月11日 10时00分00秒",
		"２０２７／１／１１\u3000１０：００", "二〇二七年一月十一日十点", "2027年1月11日（周一）10:00", "2027年1月11日 星期一 10:00",
		"Jan 11, 2027 10:00 AM", "January 11th, 2027 at 10am", "11 Jan 2027, 10:00", "11-Jan-2027 10:00", "20270111 10:00",
		"Mon, 11 Jan 2027 02:00:00 GMT", "2027-01-11T10:00:00 08:00", "2027-01-11 10:00 08:00", "2027-01-11 10:00:00 0800",
		"2027-01-11 10:00 +0800", "2027-01-11 10:00+08", "2027-01-11 10:00 UTC+8", "2027-01-11 10:00 GMT 8",
		"2027-01-11T07:30 05:30", "2027-01-11T07:30:00.000 05:30", "2027-01-10 21:00 -05:00",
	},
	"2027-01-11 10:30:00": {"2027年1月11日 10点30分", "2027年1月11日10点半", "2027-1-11 早上十点三十", "2027-01-11 10:30 a.m."},
	"2027-01-11 10:05:00": {"2027年1月11日十点零五分"},
	"2027-01-11 15:00:00": {"2027年1月11日 下午3点", "2027/1/11 下午 3:00:00", "2027-01-11 3:00\u202fPM", "2027-01-11 3pm", "2027-01-11 下午15:00"},
	"2027-01-11 14:00:00": {"2027年1月11日下午两点", "2027年1月11日中午2点"},
	"2027-01-11 12:00:00": {"2027-01-11 12:00 PM", "2027年1月11日中午12点"},
	"2027-01-11 20:00:00": {"2027年1月11日晚8点", "2027年1月11日 晚上8:00", "2027年1月11日二十点"},
	"2027-01-11 00:00:00": {
		"2027-01-11", "2027年1月11日", "Jan 11, 2027", "2027.01.11", "20270111", "2027-01-11 00:00", "2027-01-11 12:00 AM",
		"2027-01-10 24:00", "2027年1月10日晚上12点", "2027年1月11日凌晨0点", "2027年1月11日零点",
	},
	"2027-12-25 00:00:00":     {"25/12/2027", "12/25/2027", "25.12.2027"},
	"2027-09-03 00:00:00":     {"Sept. 3, 2027", "Friday, 3rd of September 2027"},
	"2028-02-29 00:00:00":     {"2028-02-29"},
	"2027-01-11 10:00:00.999": {"2027-01-11T10:00:00.9999999+08:00", "2027-01-11 10:00:00,999"},
	"2027-01-11 10:00:00.5":   {"2027-01-11 10:00:00.5"},
	"9999-12-31 23:59:59":     {"9999-12-31 23:59:59"},
}

var refusedTimes = map[error][]string{
	errTimeForm: {
		"", "tomorrow", "10:00", "1月11日", "27-01-11", "1799632800", "2027-01-11 10", "2027-01-11 10:", "2027-01-11 0000",
		"2027-01-11 10.5", "2027-01-11+10:00", "2027-01-11 10:00 CST", "2027-01-111", "2027-01-11 10:00 or so", strings.Repeat("1", 999),
	},
	errDayOrMonth: {"01/11/2027", "1.11.2027 10:00"},
	errNoSuchDate: {"2027-02-29", "2027-13-01", "2027-00-10", "2027-01-00", "Foo 11, 2027", "13/13/2027"},
	errNoSuchTime: {"2027-01-11 25:00", "2027-01-11 24:01", "2027-01-11 10:60", "2027-01-11 23:59:60"},
	errDayPeriod:  {"2027-01-11 15:00 AM", "2027年1月11日上午12点", "2027年1月11日晚上1点", "2027年1月11日 上午3:00 PM"},
	errWeekday:    {"Tue, 11 Jan 2027", "2027年1月11日 周日"},
	errTimeRange:  {"2027-01-11 09:00-11:00", "2027-01-11 09:00 11:00", "2027年1月11日 下午3:00-5:00"},
	errOffset:     {"2027-01-11T10:00:00+15:00", "2027-01-11T10:00:00+08:60"},
	errYear:       {"1969-12-31 10:00", "0001-01-01T00:00:00Z", "10000-01-01 10:00", "9999-12-31T23:59:59Z"},
}

func zoneNamed(t testing.TB, name string) *time.Location {
	t.Helper()
	zone, err := time.LoadLocation(name)
	require.NoError(t, err)
	return zone
}

func TestTimesAreReadAsPeopleTypeThem(t *testing.T) {
	zone := zoneNamed(t, "Asia/Shanghai")
	for wall, texts := range typedTimes {
		want, err := time.ParseInLocation(time.DateTime, wall, zone)
		require.NoError(t, err)
		for _, text := range texts {
			got, err := ParseTime(text, zone)
			if assert.NoError(t, err, text) {
				assert.Equal(t, want.UTC(), got, text)
			}
		}
	}
}

func TestBadTimesAreRefusedWithTheirCause(t *testing.T) {
	zone := zoneNamed(t, "Asia/Shanghai")
	for want, texts := range refusedTimes {
		for _, text := range texts {
			_, err := ParseTime(text, zone)
			assert.ErrorIs(t, err, want, text)
		}
	}
}

func TestAnEndDateIncludesItsWholeDay(t *testing.T) {
	for _, c := range []struct{ zone, text, want string }{
		{"Asia/Shanghai", "2027-12-31", "2027-12-31T16:00:00Z"},
		{"Asia/Shanghai", "2027-12-31 00:00", "2027-12-30T16:00:00Z"},
		{"Asia/Shanghai", "2027-12-31 UTC", "2028-01-01T00:00:00Z"},
		{"America/New_York", "2027-03-14", "2027-03-15T04:00:00Z"}, // 23 hours long
		{"America/Havana", "2024-03-09", "2024-03-10T05:00:00Z"},   // midnight is skipped
		{"America/Havana", "2024-11-02", "2024-11-03T04:00:00Z"},   // midnight comes twice
		{"America/Santiago", "2024-04-06", "2024-04-07T04:00:00Z"}, // the last hour comes twice
	} {
		got, err := ParseEndTime(c.text, zoneNamed(t, c.zone))
		require.NoError(t, err, c)
		assert.Equal(t, c.want, got.Format(time.RFC3339), c)
	}
}

func TestTimesThatAClockChangeSkipsOrRepeatsNeedAnOffset(t *testing.T) {
	zone := zoneNamed(t, "America/New_York")
	for text, cause := range map[string]string{"2027-03-14 02:30": "skip", "2027-11-07 01:30": "repeat"} {
		_, err := ParseTime(text, zone)
		assert.ErrorContains(t, err, cause)
	}
	for text, want := range map[string]string{
		"2027-03-14 01:59": "06:59", "2027-03-14 03:00": "07:00", "2027-11-07 02:00": "07:00", "2027-11-07T01:30-05:00": "06:30",
	} {
		got, err := ParseTime(text, zone)
		require.NoError(t, err, text)
		assert.Equal(t, want, got.Format("15:04"), text)
	}
}

func TestWithoutAZoneOnlyTimesWithAnOffsetAreRead(t *testing.T) {
	for _, text := range []string{"2027-01-11 10:00", "2027-01-11"} {
		_, err := ParseEndTime(text, nil)
		assert.ErrorContains(t, err, "SECKILL_TIME_ZONE")
	}
	got, err := ParseTime("2027-01-11T10:00:00+08:00", nil)
	require.NoError(t, err)
	assert.Equal(t, time.Date(2027, 1, 11, 2, 0, 0, 0, time.UTC), got)
}

func FuzzParseTime(f *testing.F) {
	for _, texts := range typedTimes {
		f.Add(texts[0])
	}
	for _, texts := range refusedTimes {
		f.Add(texts[0])
	}
	zone := zoneNamed(f, "America/New_York")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := ParseTime(text, zone)
		if err != nil {
			require.ErrorContains(t, err, "like ", "every refusal gives an example")
			return
		}
		again, err := ParseTime(got.Format(time.RFC3339Nano), nil)
		require.NoError(t, err)
		require.Equal(t, got, again)
		if standard, err := time.Parse(time.RFC3339, text); err == nil {
			require.Equal(t, standard.UTC().Truncate(time.Millisecond), got)
		}
	})
}
