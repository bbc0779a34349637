// Package model holds the entities, their states, the coded errors and the pure rules.
package model

import (
	"errors"
	"fmt"
	"time"
)

// Kind sorts errors by what the caller can do about them.
type Kind int

// The kinds of error.
const (
	KindRefused Kind = iota // a rule of the business said no
	KindInvalid
	KindUnauthenticated
	KindForbidden
	KindNotFound
	KindWrongMethod
	KindTooLarge
	KindRateLimited
	KindUnavailable
	KindInternal
)

// Error is a refusal with a stable code, worded for people in both languages.
type Error struct {
	Kind    Kind
	Code    string
	English string
	Chinese string
	Details

	RetryAfter time.Duration
	Cause      error // for the log, never for the caller
}

// Details are the facts that some refusals carry.
type Details struct {
	Field      string     `json:"field,omitzero"`
	OrderID    int64      `json:"orderId,omitzero,string"`
	Status     Status     `json:"status,omitzero"`
	BeginTime  *time.Time `json:"beginTime,omitzero"`
	EndTime    *time.Time `json:"endTime,omitzero"`
	UseTime    *time.Time `json:"useTime,omitzero"`
	ShopID     int64      `json:"shopId,omitzero"`
	ShopName   string     `json:"shopName,omitzero"`
	TotalStock *int64     `json:"totalStock,omitzero"`
}

// Refusals of a purchase.
var (
	ErrVoucherNotFound = coded(KindNotFound, "VOUCHER_NOT_FOUND", "There is no such voucher", "优惠券不存在")
	ErrNotStarted      = coded(KindRefused, "NOT_STARTED", "The sale has not started", "秒杀尚未开始")
	ErrEnded           = coded(KindRefused, "ENDED", "The sale has ended", "秒杀已经结束")
	ErrPaused          = coded(KindRefused, "PAUSED", "The sale is paused", "秒杀已暂停")
	ErrSoldOut         = coded(KindRefused, "SOLD_OUT", "Sold out", "库存不足")
	ErrLimitReached    = coded(KindRefused, "LIMIT_REACHED", "You already hold as many as one shopper may", "不能重复下单")
	ErrOrderCancelled  = coded(KindRefused, "ORDER_CANCELLED", "The order made with this Idempotency-Key gave its unit back", "该订单已取消")
)

// Refusals later in an order's life.
var (
	ErrOrderNotFound       = coded(KindNotFound, "ORDER_NOT_FOUND", "There is no such order", "订单不存在")
	ErrWrongState          = coded(KindRefused, "WRONG_STATE", "The order's status does not allow that", "订单当前状态不允许此操作")
	ErrNotPaidAtTill       = coded(KindRefused, "NOT_PAID_AT_TILL", "Only a payment taken at a till can be undone; refund the order instead", "只能撤销收银台收款，请改用退款")
	ErrTransactionConflict = coded(KindRefused, "TRANSACTION_CONFLICT", "This transaction is already recorded with another order or amount", "该交易号已用于其他订单或金额")
	ErrRefundNotFound      = coded(KindNotFound, "REFUND_NOT_FOUND", "There is no such refund", "退款记录不存在")
	ErrCodeNotFound        = coded(KindNotFound, "CODE_NOT_FOUND", "No order has this code", "核销码不存在")
	ErrAlreadyRedeemed     = coded(KindRefused, "ALREADY_REDEEMED", "This code has already been used", "该券已核销")
	ErrWrongShop           = coded(KindRefused, "WRONG_SHOP", "This voucher is not valid in this shop", "该券不能在本店使用")
	ErrNotYetValid         = coded(KindRefused, "NOT_YET_VALID", "This voucher cannot be used yet", "该券尚未到使用时间")
	ErrNoLongerValid       = coded(KindRefused, "NO_LONGER_VALID", "This voucher can no longer be used", "该券已过使用期限")
	ErrVoided              = coded(KindRefused, "VOIDED", "This sale was voided", "该活动已作废")
)

// Refusals of what staff ask for.
var (
	ErrShopNotFound   = coded(KindNotFound, "SHOP_NOT_FOUND", "There is no such shop", "店铺不存在")
	ErrKeyNotFound    = coded(KindNotFound, "KEY_NOT_FOUND", "There is no such key", "密钥不存在")
	ErrStopped        = coded(KindRefused, "STOPPED", "The sale was stopped for good", "该活动已终止")
	ErrNoStock        = coded(KindRefused, "NO_STOCK", "An ordinary voucher has no stock", "普通券没有库存")
	ErrStockChanged   = coded(KindRefused, "STOCK_CHANGED", "The total stock is not the one that you expected", "总库存已被修改")
	ErrStockBelowSold = coded(KindRefused, "STOCK_BELOW_SOLD", "The total cannot be less than what is sold", "总库存不能少于已售数量")
	ErrLimitLowered   = coded(KindRefused, "LIMIT_LOWERED", "The per-shopper limit cannot be lowered once there are orders", "已有订单，不能降低限购数量")
	ErrKeyReused      = coded(KindRefused, "IDEMPOTENCY_KEY_REUSED", "This Idempotency-Key already published a different voucher", "该 Idempotency-Key 已用于另一张优惠券")
)

// Errors of any route.
var (
	ErrUnauthorized   = coded(KindUnauthenticated, "UNAUTHORIZED", "Log in, and send your token in the Authorization header", "请先登录")
	ErrKeyRequired    = coded(KindUnauthenticated, "UNAUTHORIZED", "Send a valid staff key in the Authorization header", "请提供有效的员工密钥")
	ErrBadSignature   = coded(KindUnauthenticated, "BAD_SIGNATURE", "The signature is wrong or its timestamp is stale", "签名错误或时间戳已过期")
	ErrForbidden      = coded(KindForbidden, "FORBIDDEN", "This key may not do that", "该密钥无权执行此操作")
	ErrWrongLoginCode = coded(KindRefused, "WRONG_CODE", "The code is wrong or has expired", "验证码错误或已过期")
	ErrNoRoute        = coded(KindNotFound, "NOT_FOUND", "There is no such route", "接口不存在")
	ErrWrongMethod    = coded(KindWrongMethod, "METHOD_NOT_ALLOWED", "This route does not take that method", "该接口不支持此请求方法")
	ErrTooLarge       = coded(KindTooLarge, "TOO_LARGE", "The request body is too large", "请求体过大")
	ErrRateLimited    = coded(KindRateLimited, "RATE_LIMITED", "Too many requests; try again shortly", "操作过于频繁，请稍后再试")
	ErrBusy           = coded(KindUnavailable, "BUSY", "The service is busy; try again", "系统繁忙，请重试")
	ErrUnavailable    = coded(KindUnavailable, "UNAVAILABLE", "The service is unavailable; try again", "服务暂不可用，请重试")
	ErrOutcomeUnknown = coded(KindUnavailable, "OUTCOME_UNKNOWN", "This may or may not have been stored; send it again to find out", "结果未知，请重试以确认")
	ErrInternal       = coded(KindInternal, "INTERNAL", "Something went wrong on our side", "服务器内部错误")
)

func coded(kind Kind, code, english, chinese string) *Error {
	return &Error{Kind: kind, Code: code, English: english, Chinese: chinese}
}

// NotConfigured refuses a feature that waits for a setting.
func NotConfigured(kind Kind, setting string) *Error {
	return coded(kind, "NOT_CONFIGURED", "This is off until the operator sets "+setting, "该功能未启用，需要设置 "+setting)
}

func (e *Error) Error() string {
	if e.Cause != nil {
		return fmt.Sprintf("%s: %v", e.English, e.Cause)
	}
	return e.English
}

func (e *Error) Unwrap() error { return e.Cause }

// Is matches by code, so a refusal with details is still that refusal.
func (e *Error) Is(target error) bool {
	var other *Error
	return errors.As(target, &other) && other.Code == e.Code
}

// With returns a copy that carries details.
func (e Error) With(details Details) *Error {
	e.Details = details
	return &e
}

// Because returns a copy that remembers its cause.
func (e Error) Because(cause error) *Error {
	e.Cause = cause
	return &e
}

// After returns a copy that says when to try again.
func (e Error) After(wait time.Duration) *Error {
	e.RetryAfter = wait
	return &e
}
