package model

import "fmt"

// MaxSessions is how many shoppers one call may log in.
const MaxSessions = 10_000

// User is a shopper as a login knows them.
type User struct {
	ID       int64  `json:"id"`
	NickName string `json:"nickName"`
	Icon     string `json:"icon"`
}

// CheckExternalIDs refuses a list of another site's account IDs that we could not store exactly.
func CheckExternalIDs(ids []string) error {
	if len(ids) == 0 || len(ids) > MaxSessions {
		return Invalid("externalIds", fmt.Sprintf("must list 1 to %d IDs", MaxSessions), fmt.Sprintf("必须包含 1 到 %d 个 ID", MaxSessions))
	}
	for i, id := range ids {
		if err := checkRequiredText(fmt.Sprintf("externalIds/%d", i), id, 128); err != nil {
			return err
		}
	}
	return nil
}
