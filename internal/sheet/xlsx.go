package sheet

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxRows is the most that Excel shows of one worksheet. Further rows go on to another.
const maxRows = 1 << 20

// xlsxWriter sends each row as it comes. The xlsx libraries keep a workbook in memory or in
// temporary files, and send nothing until its last row.
type xlsxWriter struct {
	archive  *zip.Writer
	out      *bufio.Writer // keeps its first error for Flush
	headings []Cell
	decimals int

	maxRows, rows, sheets int
}

// NewXLSX begins a workbook of at most 26 columns, which shows amounts with some decimals.
func NewXLSX(out io.Writer, headings []string, decimals int) (Writer, error) {
	w := &xlsxWriter{archive: zip.NewWriter(out), decimals: decimals, maxRows: maxRows}
	w.archive.RegisterCompressor(zip.Deflate, func(out io.Writer) (io.WriteCloser, error) { return flate.NewWriter(out, flate.BestSpeed) })
	for _, heading := range headings {
		w.headings = append(w.headings, Text(heading))
	}
	return w, w.beginSheet()
}

func (w *xlsxWriter) Write(row []Cell) error {
	if w.rows == w.maxRows {
		if err := w.endSheet(); err != nil {
			return err
		}
		if err := w.beginSheet(); err != nil {
			return err
		}
	}
	w.rows++
	line := strconv.Itoa(w.rows)
	w.put(`<row r="`, line, `">`)
	for column, cell := range row {
		if cell.kind != blank {
			w.put(`<c r="`, string(rune('A'+column)), line)
			w.putValue(cell)
		}
	}
	_, err := w.out.WriteString("</row>")
	return err
}

// escapeLike matches text that Excel would read as the code of a character.
var escapeLike = regexp.MustCompile(`_(x[[:xdigit:]]{4})`)

// putValue names a style by its place in styles.
func (w *xlsxWriter) putValue(cell Cell) {
	switch cell.kind {
	case number:
		w.put(`"><v>`, cell.text, "</v></c>")
	case amount:
		w.put(`" s="2"><v>`, cell.text, "</v></c>")
	case moment:
		w.put(`" s="3"><v>`, strconv.FormatFloat(serialDay(cell.time), 'f', -1, 64), "</v></c>")
	default:
		text := cell.text
		if strings.Contains(text, "_x") {
			text = escapeLike.ReplaceAllString(text, "_x005F_$1")
		}
		w.put(`" s="1" t="inlineStr"><is><t xml:space="preserve">`)
		_ = xml.EscapeText(w.out, []byte(text))
		w.put("</t></is></c>")
	}
}

// serialDay counts days as spreadsheets do: from 1899-12-30, in no zone.
func serialDay(t time.Time) float64 {
	const unixEpoch = 25569
	_, offset := t.Zone()
	return unixEpoch + float64(t.Unix()+int64(offset))/(24*60*60)
}

func (w *xlsxWriter) put(pieces ...string) {
	for _, piece := range pieces {
		_, _ = w.out.WriteString(piece)
	}
}

func (w *xlsxWriter) beginSheet() error {
	w.sheets, w.rows = w.sheets+1, 0
	part, err := w.archive.Create(fmt.Sprintf("xl/worksheets/sheet%d.xml", w.sheets))
	if err != nil {
		return err
	}
	w.out = bufio.NewWriterSize(part, 32<<10)
	w.put(xml.Header, fmt.Sprintf(worksheetStart, len(w.headings)))
	return w.Write(w.headings)
}

func (w *xlsxWriter) endSheet() error {
	w.put("</sheetData></worksheet>")
	return w.out.Flush()
}

func (w *xlsxWriter) Close() error {
	if err := w.endSheet(); err != nil {
		return err
	}
	for _, p := range workbookParts(w.sheets, w.decimals) {
		part, err := w.archive.Create(p.name)
		if err != nil {
			return err
		}
		if _, err := io.WriteString(part, xml.Header+p.content); err != nil {
			return err
		}
	}
	return w.archive.Close()
}

// Abandon has nothing to do: no program opens a workbook that lacks the parts which Close adds.
func (w *xlsxWriter) Abandon() {}
