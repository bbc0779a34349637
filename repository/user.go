package repository

import (
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"github.com/seckill/seckill/model"
)

type userRow struct {
	model.User
	Phone      *string
	ExternalID *string
	IsTest     bool
	CreateTime time.Time
	UpdateTime time.Time
}

func newUserRow(now time.Time) userRow {
	return userRow{User: model.User{NickName: "user_" + strings.ToLower(rand.Text()[:10])}, CreateTime: now, UpdateTime: now}
}

// UserWithPhone finds or makes the account of a phone number.
func (tx *Tx) UserWithPhone(phone string, now time.Time) (model.User, error) {
	row := newUserRow(now)
	row.Phone = &phone
	found, err := all[model.User](tx.db.Table("tb_user").Where("phone = ?", phone))
	if err != nil {
		return model.User{}, err
	}
	if len(found) > 0 {
		return found[0], nil
	}
	err = tx.db.Table("tb_user").Create(&row).Error
	return row.User, err
}

// UsersWithExternalIDs finds or makes the account of each ID, and returns them in the same order.
func (tx *Tx) UsersWithExternalIDs(ids []string, test bool, now time.Time) ([]model.User, error) {
	known := make(map[string]model.User, len(ids))
	load := func() error {
		rows, err := all[userRow](tx.db.Table("tb_user").Select("id, nick_name, icon, external_id").Where("external_id IN ? AND is_test = ?", ids, test))
		for _, row := range rows {
			known[*row.ExternalID] = row.User
		}
		return err
	}
	if err := load(); err != nil {
		return nil, err
	}
	// Sorted, so that two calls with the same new IDs do not deadlock.
	var missing []userRow
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		if _, ok := known[id]; !ok {
			row := newUserRow(now)
			row.ExternalID, row.IsTest = &id, test
			missing = append(missing, row)
		}
	}
	if len(missing) > 0 {
		if err := insert(tx, "tb_user", missing); err != nil {
			return nil, err
		}
		if err := load(); err != nil {
			return nil, err
		}
	}
	users := make([]model.User, len(ids))
	for i, id := range ids {
		users[i] = known[id]
	}
	return users, nil
}
