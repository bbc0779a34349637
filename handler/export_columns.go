package handler

import (
	"strconv"

	"github.com/seckill/seckill/internal/sheet"
	"github.com/seckill/seckill/model"
)

type column[Row any] struct {
	heading string
	cell    func(*Row) sheet.Cell
}

func orderColumns(l locale) []column[model.OrderDetail] {
	type row = model.OrderDetail
	return []column[row]{
		{l.say("Order ID", "订单号"), func(o *row) sheet.Cell { return longID(o.ID) }},
		{l.say("Status", "状态"), func(o *row) sheet.Cell { return l.word(statusWords[o.Status]) }},
		{l.amountHeading(), func(o *row) sheet.Cell { return sheet.Amount(o.Amount, l.decimals) }},
		{l.say("Voucher", "优惠券"), func(o *row) sheet.Cell { return sheet.Text(o.Title) }},
		{l.say("Voucher ID", "优惠券 ID"), func(o *row) sheet.Cell { return shortID(o.VoucherID) }},
		{l.say("Shop ID", "店铺 ID"), func(o *row) sheet.Cell { return shortID(o.ShopID) }},
		{l.say("User ID", "用户 ID"), func(o *row) sheet.Cell { return longID(o.UserID) }},
		{l.say("External ID", "外部 ID"), func(o *row) sheet.Cell { return sheet.ID(o.ExternalID) }},
		{l.say("Pay type", "支付方式"), func(o *row) sheet.Cell { return l.word(payTypeWords[o.PayType]) }},
		{l.say("Transaction ID", "交易号"), func(o *row) sheet.Cell { return sheet.ID(o.TransactionID) }},
		{l.say("Created", "下单时间"), func(o *row) sheet.Cell { return l.time(&o.CreateTime) }},
		{l.say("Paid", "支付时间"), func(o *row) sheet.Cell { return l.time(o.PayTime) }},
		{l.say("Redeemed", "核销时间"), func(o *row) sheet.Cell { return l.time(o.UseTime) }},
		{l.say("Redeemed in shop", "核销店铺 ID"), func(o *row) sheet.Cell { return shortID(o.RedeemShopID) }},
		{l.say("Cancelled", "取消时间"), func(o *row) sheet.Cell { return l.time(o.CancelTime) }},
		{l.say("Refunded", "退款时间"), func(o *row) sheet.Cell { return l.time(o.RefundTime) }},
	}
}

func paymentColumns(l locale) []column[model.Payment] {
	type row = model.Payment
	return []column[row]{
		{l.say("Payment ID", "收款 ID"), func(p *row) sheet.Cell { return shortID(p.ID) }},
		{l.say("Received", "收款时间"), func(p *row) sheet.Cell { return l.time(&p.CreateTime) }},
		{l.amountHeading(), func(p *row) sheet.Cell { return sheet.Amount(p.Amount, l.decimals) }},
		{l.say("Outcome", "结果"), func(p *row) sheet.Cell { return l.word(outcomeWords[p.Outcome]) }},
		{l.say("Pay type", "支付方式"), func(p *row) sheet.Cell { return l.word(payTypeWords[p.PayType]) }},
		{l.say("Transaction ID", "交易号"), func(p *row) sheet.Cell {
			if p.TransactionID == nil {
				return sheet.Cell{}
			}
			return sheet.ID(*p.TransactionID)
		}},
		{l.say("Order ID", "订单号"), func(p *row) sheet.Cell { return longID(p.OrderID) }},
		{l.say("Voucher ID", "优惠券 ID"), func(p *row) sheet.Cell { return shortID(p.VoucherID) }},
		{l.say("Shop ID", "店铺 ID"), func(p *row) sheet.Cell { return shortID(p.ShopID) }},
	}
}

func refundColumns(l locale) []column[model.Refund] {
	type row = model.Refund
	return []column[row]{
		{l.say("Refund ID", "退款 ID"), func(r *row) sheet.Cell { return shortID(r.ID) }},
		{l.say("Owed", "产生时间"), func(r *row) sheet.Cell { return l.time(&r.CreateTime) }},
		{l.say("Settled", "退还时间"), func(r *row) sheet.Cell { return l.time(r.SettleTime) }},
		{l.amountHeading(), func(r *row) sheet.Cell { return sheet.Amount(r.Amount, l.decimals) }},
		{l.say("Reason", "原因"), func(r *row) sheet.Cell { return l.word(reasonWords[r.Reason]) }},
		{l.say("Pay type", "支付方式"), func(r *row) sheet.Cell { return l.word(payTypeWords[r.PayType]) }},
		{l.say("Transaction ID", "交易号"), func(r *row) sheet.Cell { return sheet.ID(r.TransactionID) }},
		{l.say("Order ID", "订单号"), func(r *row) sheet.Cell { return longID(r.OrderID) }},
		{l.say("Voucher ID", "优惠券 ID"), func(r *row) sheet.Cell { return shortID(r.VoucherID) }},
		{l.say("Shop ID", "店铺 ID"), func(r *row) sheet.Cell { return shortID(r.ShopID) }},
	}
}

type wording struct{ english, chinese string }

var (
	statusWords = map[model.Status]wording{
		model.Unpaid: {"unpaid", "未支付"}, model.Paid: {"paid", "已支付"}, model.Redeemed: {"redeemed", "已核销"},
		model.Cancelled: {"cancelled", "已取消"}, model.Refunding: {"refunding", "退款中"}, model.Refunded: {"refunded", "已退款"},
	}
	payTypeWords = map[model.PayType]wording{1: {"balance", "余额"}, 2: {"Alipay", "支付宝"}, 3: {"WeChat", "微信"}, model.PayOther: {"other", "其他"}}
	outcomeWords = map[model.PaymentOutcome]wording{
		model.OutcomePaid: {"paid", "已支付"}, model.OutcomeRefundDue: {"refund due", "应退款"}, model.OutcomeUndone: {"undone", "已撤销"},
	}
	reasonWords = map[model.RefundReason]wording{
		model.ReasonOrderRefund: {"order refund", "订单退款"}, model.ReasonLate: {"late payment", "逾期支付"},
		model.ReasonSecondPayment: {"second payment", "重复支付"}, model.ReasonWrongAmount: {"wrong amount", "金额不符"},
		model.ReasonUnknownOrder: {"unknown order", "订单不存在"},
	}
)

// longID is for IDs that a spreadsheet would round, or show with an exponent.
func longID(id int64) sheet.Cell { return sheet.ID(strconv.FormatInt(id, 10)) }

func shortID(id int64) sheet.Cell {
	if id == 0 {
		return sheet.Cell{}
	}
	return sheet.Number(id)
}
