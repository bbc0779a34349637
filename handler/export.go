package handler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/seckill/seckill/internal/sheet"
	"github.com/seckill/seckill/model"
)

var errHTTP10 = model.Invalid("format",
	"csv needs HTTP/1.1, since in HTTP/1.0 a file that was cut short looks whole; in nginx set proxy_http_version 1.1, or ask for xlsx",
	"csv 需要 HTTP/1.1（HTTP/1.0 无法识别不完整的文件）；请在 nginx 中设置 proxy_http_version 1.1，或改用 xlsx")

func (h *Handler) exportOrders(c *call) error {
	q := c.query()
	return export(q, "orders", orderColumns, q.orderFilter(), h.service.ExportOrders)
}

func (h *Handler) exportPayments(c *call) error {
	q := c.query()
	return export(q, "payments", paymentColumns, q.moneyFilter(), h.service.ExportPayments)
}

func (h *Handler) exportRefunds(c *call) error {
	q := c.query()
	return export(q, "refunds", refundColumns, q.moneyFilter(), h.service.ExportRefunds)
}

func (q *query) moneyFilter() model.MoneyFilter {
	return model.MoneyFilter{ShopID: q.id("shopId"), VoucherID: q.id("voucherId"), Period: q.period()}
}

func parseFormat(text string) (string, error) {
	format := strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), ".")
	if format != "csv" && format != "xlsx" {
		return "", errors.New("must be csv or xlsx")
	}
	return format, nil
}

// export answers with a file. Until the first page is read it can still refuse; after that it can only break off.
func export[Filter, Row any](
	q *query, name string, columns func(locale) []column[Row], filter Filter,
	read func(context.Context, model.Key, Filter, func([]Row) error) error,
) error {
	c, format := q.call, cmp.Or(param(q, "format", parseFormat), "csv")
	if q.err != nil {
		return q.err
	}
	if format == "csv" && !c.Request.ProtoAtLeast(1, 1) {
		return errHTTP10
	}
	locale := c.locale()
	table := columns(locale)
	var file sheet.Writer
	err := read(c.Request.Context(), c.key, filter, func(rows []Row) (err error) {
		if file == nil {
			headings := views(table, func(column column[Row]) string { return column.heading })
			if file, err = c.beginFile(name, format, headings, locale); err != nil {
				return err
			}
			c.Writer.Flush()
		}
		return writeRows(file, table, rows)
	})
	if err == nil {
		err = file.Close()
	}
	if err == nil || file == nil {
		return err
	}
	c.handler.options.Log.Warn("export broke off", "route", c.FullPath(), "error", err)
	file.Abandon()
	c.Writer.Flush()
	panic(http.ErrAbortHandler) // drops the connection without the last chunk, so the download fails
}

func (c *call) beginFile(name, format string, headings []string, l locale) (sheet.Writer, error) {
	c.Header("Content-Disposition", fmt.Sprintf(`attachment; filename="%s-%s.%s"`, name, c.arrived.In(l.zone).Format("20060102-150405"), format))
	c.Header("Cache-Control", "no-store")
	c.Header("X-Content-Type-Options", "nosniff")
	if format == "xlsx" {
		c.Header("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
		return sheet.NewXLSX(c.Writer, headings, l.decimals)
	}
	c.Header("Content-Type", "text/csv; charset=utf-8")
	return sheet.NewCSV(c.Writer, headings)
}

func writeRows[Row any](file sheet.Writer, table []column[Row], rows []Row) error {
	cells := make([]sheet.Cell, len(table))
	for i := range rows {
		for j, column := range table {
			cells[j] = column.cell(&rows[i])
		}
		if err := file.Write(cells); err != nil {
			return err
		}
	}
	return nil
}
