package model

// MoneyFilter picks payments or refunds. A zero field picks all.
type MoneyFilter struct {
	ShopID    int64
	VoucherID int64
	Period
}
