// Package sheet writes a table of any length as CSV or xlsx, row by row, so that a spreadsheet
// shows each value as it was: no digit is lost and no text is run.
package sheet

import (
	"strconv"
	"strings"
	"time"
)

// Writer takes the rows under a table's headings.
type Writer interface {
	Write(row []Cell) error
	// Close completes the file.
	Close() error
	// Abandon leaves a file that nobody can take for complete.
	Abandon()
}

type kind int8

const (
	blank kind = iota
	words
	identifier
	number
	amount
	moment
)

// Cell is one value. The zero Cell is blank.
type Cell struct {
	kind kind
	text string
	time time.Time
}

// Text is anything that a person wrote.
func Text(text string) Cell { return filled(words, text) }

// ID is text that a spreadsheet must not take for a number or a date.
func ID(text string) Cell { return filled(identifier, text) }

// Number is a whole number of up to 15 digits.
func Number(n int64) Cell { return filled(number, strconv.FormatInt(n, 10)) }

// Amount is money in minor units, shown in major ones.
func Amount(minor int64, decimals int) Cell {
	digits, negative := strings.CutPrefix(strconv.FormatInt(minor, 10), "-")
	if decimals > 0 {
		digits = strings.Repeat("0", max(0, decimals+1-len(digits))) + digits
		digits = digits[:len(digits)-decimals] + "." + digits[len(digits)-decimals:]
	}
	if negative {
		digits = "-" + digits
	}
	return filled(amount, digits)
}

// Time is shown to the second, as the clocks of its location read.
func Time(t time.Time) Cell { return Cell{kind: moment, time: t} }

func filled(kind kind, text string) Cell {
	if text == "" {
		return Cell{}
	}
	return Cell{kind: kind, text: text}
}
