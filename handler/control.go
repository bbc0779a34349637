package handler

import "github.com/seckill/seckill/model"

func (h *Handler) steer(action model.Action) serve {
	return func(c *call) error { return c.done(h.service.Steer(c.ctx(), c.key, c.id, action)) }
}

func (h *Handler) restock(c *call) error {
	var form struct {
		ExpectedTotal *int64 `json:"expectedTotal"`
		Total         *int64 `json:"total"`
	}
	switch err := c.body(&form); {
	case err != nil:
		return err
	case form.ExpectedTotal == nil:
		return model.Missing("expectedTotal")
	case form.Total == nil:
		return model.Missing("total")
	}
	return c.done(h.service.Restock(c.ctx(), c.key, c.id, *form.ExpectedTotal, *form.Total))
}

// void cannot be undone, so its caller must say which is meant: a misplaced dryRun voids nothing.
func (h *Handler) void(c *call) error {
	var form struct {
		DryRun *bool `json:"dryRun"`
	}
	switch err := c.body(&form); {
	case err != nil:
		return err
	case form.DryRun == nil:
		return model.Invalid("dryRun", `is required: send {"dryRun":true} to preview, or {"dryRun":false} to void`, "不能为空：true 为预览，false 为作废")
	case *form.DryRun:
		return c.reply(h.service.PreviewVoid(c.ctx(), c.key, c.id))
	}
	return c.reply(h.service.Void(c.Request.Context(), c.key, c.id))
}
