package handler

import (
	"github.com/seckill/seckill/model"
)

var errNoPaymentSecret = model.NotConfigured(model.KindForbidden, "SECKILL_PAYMENT_SECRET")

func (h *Handler) receivePayment(c *call) error {
	if h.payments == nil {
		return errNoPaymentSecret
	}
	body, err := c.rawBody(maxCrowdBody)
	if err != nil {
		return err
	}
	if h.payments.Verify(body, c.Request.Header) != nil {
		return model.ErrBadSignature
	}
	c.trusted = true
	form := struct {
		OrderID       int64     `json:"orderId"`
		TransactionID typedText `json:"transactionId"`
		Amount        int64     `json:"amount"`
		PayType       int64     `json:"payType"`
	}{PayType: int64(model.PayOther)}
	if err := c.decode(body, &form); err != nil {
		return err
	}
	outcome, err := h.service.ReceivePayment(c.ctx(), model.Notice{
		OrderID: form.OrderID, TransactionID: string(form.TransactionID), Amount: form.Amount, PayType: model.PayType(form.PayType),
	})
	return c.reply(struct {
		Outcome model.PaymentOutcome `json:"outcome"`
	}{outcome}, err)
}

func (h *Handler) markPaid(c *call) error {
	form := struct {
		PayType int64 `json:"payType"`
	}{int64(model.PayOther)}
	if err := c.body(&form); err != nil {
		return err
	}
	return c.reply(h.service.MarkPaid(c.ctx(), c.key, c.id, model.PayType(form.PayType)))
}
