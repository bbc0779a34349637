package repository

import "github.com/seckill/seckill/model"

// Payments reads the stored payments of some transactions, by transaction ID.
func (tx *Tx) Payments(transactionIDs []string) (map[string]model.Payment, error) {
	recorded := map[string]model.Payment{}
	if len(transactionIDs) == 0 {
		return recorded, nil
	}
	payments, err := all[model.Payment](tx.db.Table("tb_payment").Where("transaction_id IN ?", transactionIDs))
	for _, p := range payments {
		recorded[*p.TransactionID] = p
	}
	return recorded, err
}
