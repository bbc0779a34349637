package handler

import (
	"cmp"

	"github.com/seckill/seckill/model"
)

// realVoucher keeps made-up voucher IDs out of the queues of a route that a crowd calls.
func (h *Handler) realVoucher(route serve) serve {
	return func(c *call) error {
		if exists, err := h.service.VoucherExists(c.Request.Context(), c.arrived, c.id); !exists {
			return cmp.Or[error](err, model.ErrVoucherNotFound)
		}
		return route(c)
	}
}

// realSeller does the same for the list of a shop's vouchers.
func (h *Handler) realSeller(route serve) serve {
	return func(c *call) error {
		if sells, err := h.service.ShopHasVouchers(c.Request.Context(), c.arrived, c.id); !sells {
			return c.reply([]voucherView{}, err)
		}
		return route(c)
	}
}
