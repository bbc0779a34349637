package handler

import (
	"cmp"
	"image/color"
	"strconv"

	"github.com/boombuler/barcode/qr"
)

// ownOrderQR is what a shopper shows a till: the redeem code, or the order's ID while it has none.
// It answers rows of modules, 1 for dark, so that a page can draw it at any size.
func (h *Handler) ownOrderQR(c *call) error {
	order, err := h.service.OwnOrder(c.ctx(), c.userID, c.id)
	if err != nil {
		return err
	}
	code, err := qr.Encode(cmp.Or(viewOwnOrder(order).RedeemCode, strconv.FormatInt(order.ID, 10)), qr.M, qr.Auto)
	if err != nil {
		return err
	}
	rows := make([]string, code.Bounds().Dy())
	for y := range rows {
		row := make([]byte, code.Bounds().Dx())
		for x := range row {
			row[x] = '0'
			if code.At(x, y) == color.Black {
				row[x] = '1'
			}
		}
		rows[y] = string(row)
	}
	return c.reply(rows, nil)
}
