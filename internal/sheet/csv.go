package sheet

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
	"time"
)

// Incomplete is the last row of a CSV file that was abandoned.
const Incomplete = "EXPORT FAILED: this file is incomplete. 导出失败，文件不完整。"

// formula matches wherever a cell could begin with one: in some locales a semicolon or a tab parts cells.
var formula = regexp.MustCompile(`(^|[;\t\r\n])([\s"]*[=+\-@＝＋－＠])`)

type csvWriter struct {
	out    *csv.Writer
	record []string
}

// NewCSV begins a CSV file.
func NewCSV(out io.Writer, headings []string) (Writer, error) {
	// Without the byte order mark Excel reads the file in the machine's code page.
	if _, err := io.WriteString(out, "\uFEFF"); err != nil {
		return nil, err
	}
	w := &csvWriter{out: csv.NewWriter(out)}
	w.out.UseCRLF = true
	return w, w.out.Write(headings)
}

func (w *csvWriter) Write(row []Cell) error {
	w.record = w.record[:0]
	for _, cell := range row {
		w.record = append(w.record, csvField(cell))
	}
	return w.out.Write(w.record)
}

func csvField(cell Cell) string {
	switch cell.kind {
	case words:
		return defuse(cell.text)
	case identifier:
		return defuse(cell.text) + "\t" // which no spreadsheet reads as a number, and programs trim
	case moment:
		return cell.time.Format(time.DateTime)
	default:
		return cell.text
	}
}

func defuse(text string) string {
	if !strings.ContainsAny(text, "=+-@＝＋－＠") { // most text, and far cheaper
		return text
	}
	return formula.ReplaceAllString(text, "$1'$2")
}

func (w *csvWriter) Close() error {
	w.out.Flush()
	return w.out.Error()
}

func (w *csvWriter) Abandon() {
	_ = w.out.Write([]string{Incomplete}) // the reader may be gone
	w.out.Flush()
}
