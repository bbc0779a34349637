package apptest

import "fmt"

// OrderIDs are those of a voucher's stored orders, up to 1,000 of them.
func (s *Site) OrderIDs(voucherID int64) (ids []string) {
	s.t.Helper()
	for _, order := range Data[[]Order](s.Get(fmt.Sprint("/admin/orders?limit=1000&voucherId=", voucherID), OwnerKey)) {
		ids = append(ids, order.ID)
	}
	return ids
}

// Acknowledged are the order IDs that purchases were answered with.
func Acknowledged(answers []Answer) (ids []string) {
	for _, a := range answers {
		if a.Success {
			ids = append(ids, Data[string](a))
		}
	}
	return ids
}
