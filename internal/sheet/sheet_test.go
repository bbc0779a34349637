package sheet

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
)

var morning = time.Date(2027, 1, 11, 10, 0, 59, 999e6, time.FixedZone("", 8*3600))

func TestCSVKeepsIDsWholeAndTextInert(t *testing.T) {
	for _, c := range []struct {
		cell Cell
		want string
	}{
		{ID("682031234567890123"), "682031234567890123\t"},
		{ID("007"), "007\t"},
		{ID("=1+1"), "'=1+1\t"},
		{Text(`代金券 🍜, "8-fold" a=b`), `代金券 🍜, "8-fold" a=b`},
		{Text("=1+1"), "'=1+1"},
		{Text("+1"), "'+1"},
		{Text("-20%"), "'-20%"},
		{Text("@SUM(A1)"), "'@SUM(A1)"},
		{Text("＝1"), "'＝1"},
		{Text(" \t=1"), "' \t=1"},
		{Text(`a;=1;"=2"`), `a;'=1;'"=2"`},
		{Text("a\n=1"), "a\n'=1"},
		{Amount(8000, 2), "80.00"},
		{Amount(-5, 2), "-0.05"},
		{Amount(0, 3), "0.000"},
		{Amount(500, 0), "500"},
		{Time(morning), "2027-01-11 10:00:59"},
		{ID(""), ""},
	} {
		var file bytes.Buffer
		w, err := NewCSV(&file, []string{"值", "n"})
		require.NoError(t, err)
		require.NoError(t, w.Write([]Cell{c.cell, Number(1)}))
		require.NoError(t, w.Close())
		rows, err := csv.NewReader(&file).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"\uFEFF值", "n"}, {c.want, "1"}}, rows)
	}
}

func TestXLSXShowsEachValueAsItWas(t *testing.T) {
	texts := []string{"682031234567890123", "=1+1", ` <b>&"代金券" 🍜 `, "two\nlines", "_x0041_"}
	row := []Cell{Amount(-8050, 2), {}, Time(morning), Number(7)}
	for _, text := range texts {
		row = append(row, Text(text))
	}
	var file bytes.Buffer
	w, err := NewXLSX(&file, strings.Split("abcdefghi", ""), 2)
	require.NoError(t, err)
	require.NoError(t, w.Write(row))
	require.NoError(t, w.Close())

	book, err := excelize.OpenReader(&file)
	require.NoError(t, err)
	rows, err := book.GetRows("Sheet1")
	require.NoError(t, err)
	assert.Equal(t, append([]string{"-80.50", "", "2027-01-11 10:00:59", "7"}, texts...), rows[1])
	for _, cell := range []string{"E2", "F2"} {
		kind, err := book.GetCellType("Sheet1", cell)
		require.NoError(t, err)
		assert.Equal(t, excelize.CellTypeInlineString, kind)
	}
}

func TestXLSXGoesOnInAnotherSheetWhenOneIsFull(t *testing.T) {
	assert.Equal(t, excelize.TotalRows, maxRows)
	var file bytes.Buffer
	w, err := NewXLSX(&file, []string{"n"}, 0)
	require.NoError(t, err)
	w.(*xlsxWriter).maxRows = 3
	for n := range int64(4) {
		require.NoError(t, w.Write([]Cell{Number(n)}))
	}
	require.NoError(t, w.Close())

	book, err := excelize.OpenReader(&file)
	require.NoError(t, err)
	var sheets [][][]string
	for _, name := range book.GetSheetList() {
		rows, err := book.GetRows(name)
		require.NoError(t, err)
		sheets = append(sheets, rows)
	}
	assert.Equal(t, [][][]string{{{"n"}, {"0"}, {"1"}}, {{"n"}, {"2"}, {"3"}}}, sheets)
}
