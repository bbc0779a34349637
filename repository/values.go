package repository

import (
	"strconv"
	"time"
)

// values writes rows in parentheses, for the statements that a crowd waits on. Numbers and times need no
// escaping and go in place, at a fraction of the cost of a placeholder each. Text is always an argument.
type values struct {
	sql  []byte
	args []any

	lastTime time.Time
	lastText []byte
}

// row begins the next row.
func (v *values) row(first int64, more ...int64) {
	if len(v.sql) > 0 {
		v.sql = append(v.sql, "),"...)
	}
	v.sql = strconv.AppendInt(append(v.sql, '('), first, 10)
	for _, n := range more {
		v.sql = strconv.AppendInt(append(v.sql, ','), n, 10)
	}
}

func (v *values) text(text string) {
	v.sql, v.args = append(v.sql, ",?"...), append(v.args, text)
}

func (v *values) time(d *dialect, t *time.Time) {
	if t == nil {
		v.sql = append(v.sql, ",NULL"...)
		return
	}
	if v.lastText == nil || !t.Equal(v.lastTime) {
		v.lastTime, v.lastText = *t, t.UTC().AppendFormat(v.lastText[:0], ",'"+d.timeLayout+"'")
	}
	v.sql = append(v.sql, v.lastText...)
}

func (v *values) String() string { return string(v.sql) + ")" }

// inList is the right side of IN, for one number or more.
func inList(numbers []int64) string {
	var list values
	list.row(numbers[0], numbers[1:]...)
	return list.String()
}
