package model

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzACursorIsRefusedOrIsTheOneThatWasWritten(f *testing.F) {
	for _, seed := range []string{
		"", ".", "0.0", "0.1", "1a2d0c5e8b0.96f3a2b00000001", "1A2D0C5E8B0.1", "01.1", "-1.1", "1.-1", "+1.1", "1_0.1", "0x1.1",
		" 1.1", "1.1\n", "1.1.1", "e677d21fdbff.1", "e677d21fdc00.1", "7fffffffffffffff.7fffffffffffffff", "1.8000000000000000", "１.１", "\xff.1",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cursor, err := ParseCursor(text)
		if err != nil {
			assert.Zero(t, cursor)
			return
		}
		assert.Equal(t, text, cursor.String())
		assert.NotZero(t, cursor.ID, "it would start from the first page again")
		_, err = cursor.Time.MarshalText()
		assert.NoError(t, err, "a time that no database takes")
	})
}

func FuzzEveryRowHasACursorThatLeadsBackToIt(f *testing.F) {
	f.Add(int64(0), int64(1))
	f.Add(int64(1799169915123), int64(679_000_000_000_000_001))
	f.Add(int64(-1), int64(math.MaxInt64))
	f.Fuzz(func(t *testing.T, millis, id int64) {
		cursor := Cursor{time.UnixMilli(millis).UTC(), id}
		if year := cursor.Time.Year(); year < 1 || year > 9999 || id == 0 {
			t.Skip("no row has this place")
		}
		read, err := ParseCursor(cursor.String())
		require.NoError(t, err)
		assert.Equal(t, cursor, read)
	})
}
