package sheet

import (
	"fmt"
	"strings"
)

const (
	spreadsheetML = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	officeLinks   = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	mediaType     = "application/vnd.openxmlformats-officedocument.spreadsheetml."

	// The headings stay in view, and each column is wide enough for an order ID or a time.
	worksheetStart = `<worksheet xmlns="` + spreadsheetML + `"><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>` +
		`<cols><col min="1" max="%d" width="22" customWidth="1"/></cols><sheetData>`

	// In order: general, text (which stays text when someone edits it), amount, time.
	styles = `<styleSheet xmlns="` + spreadsheetML + `">` +
		`<numFmts count="2"><numFmt numFmtId="164" formatCode="%.*f"/><numFmt numFmtId="165" formatCode="yyyy\-mm\-dd\ hh:mm:ss"/></numFmts>` +
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>` +
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs><cellXfs count="4">` +
		`<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>` +
		`<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="164" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`<xf numFmtId="165" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>` +
		`</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`
)

type part struct{ name, content string }

// workbookParts are the files that make a workbook of some worksheets.
func workbookParts(sheets, decimals int) []part {
	eachSheet := func(format string) string {
		var all strings.Builder
		for n := 1; n <= sheets; n++ {
			fmt.Fprintf(&all, format, n)
		}
		return all.String()
	}
	links := func(content string) string {
		return `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">` + content + `</Relationships>`
	}
	return []part{
		{"xl/styles.xml", fmt.Sprintf(styles, decimals, 0.0)},
		{"xl/workbook.xml", `<workbook xmlns="` + spreadsheetML + `" xmlns:r="` + officeLinks + `"><bookViews><workbookView/></bookViews><sheets>` +
			eachSheet(`<sheet name="Sheet%[1]d" sheetId="%[1]d" r:id="rId%[1]d"/>`) + `</sheets></workbook>`},
		{"xl/_rels/workbook.xml.rels", links(`<Relationship Id="rId0" Type="` + officeLinks + `/styles" Target="styles.xml"/>` +
			eachSheet(`<Relationship Id="rId%[1]d" Type="`+officeLinks+`/worksheet" Target="worksheets/sheet%[1]d.xml"/>`))},
		{"_rels/.rels", links(`<Relationship Id="rId1" Type="` + officeLinks + `/officeDocument" Target="xl/workbook.xml"/>`)},
		{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
			`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
			`<Default Extension="xml" ContentType="application/xml"/>` +
			`<Override PartName="/xl/workbook.xml" ContentType="` + mediaType + `sheet.main+xml"/>` +
			`<Override PartName="/xl/styles.xml" ContentType="` + mediaType + `styles+xml"/>` +
			eachSheet(`<Override PartName="/xl/worksheets/sheet%d.xml" ContentType="`+mediaType+`worksheet+xml"/>`) + `</Types>`},
	}
}
