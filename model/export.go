package model

// MoneyFilter picks payments or refunds. A zero field picks all.
type MoneyFilter struct {
	ShopID    int64
	VoucherID int64
	Period
}

// Cursor is the payment's place in a list.
func (p Payment) Cursor() Cursor { return Cursor{p.CreateTime, p.ID} }
