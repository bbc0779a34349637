package handler

import (
	"context"
	"time"

	"github.com/seckill/seckill/model"
)

type voucherView struct {
	*model.Voucher
	*model.Sale
	State model.State `json:"state"`
}

func viewVoucher(v *model.Voucher, now time.Time) voucherView {
	view := voucherView{Voucher: v, State: v.State(now)}
	if v.Type == model.Seckill {
		view.Sale = &v.Sale
	}
	return view
}

func viewVoucherNow(v model.Voucher) voucherView { return viewVoucher(&v, time.Now()) }

func (h *Handler) listedVoucher(ctx context.Context, id int64) (any, error) {
	v, now, err := h.service.ListedVoucher(ctx, id)
	if err != nil {
		return nil, err
	}
	return viewVoucher(v, now), nil
}

func (h *Handler) listedVouchers(ctx context.Context, shopID int64) (any, error) {
	vouchers, err := h.service.ListedVouchers(ctx, shopID)
	return views(vouchers, viewVoucherNow), err
}

func (h *Handler) voucher(c *call) error {
	v, now, err := h.service.Voucher(c.ctx(), c.key, c.id)
	if err != nil {
		return err
	}
	return c.reply(viewVoucher(v, now), nil)
}

func (h *Handler) vouchers(c *call) error {
	q := c.query()
	shopID := q.id("shopId")
	return list(c, q, viewVoucherNow, func(paging model.Paging) (model.Page[model.Voucher], error) {
		return h.service.Vouchers(c.ctx(), c.key, shopID, paging)
	})
}

func (h *Handler) stats(c *call) error {
	return c.reply(h.service.Stats(c.ctx(), c.key, c.id))
}
