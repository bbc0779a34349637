package model

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"time"
)

// Role says what a staff key may do.
type Role string

// The roles. Managers and cashiers belong to one shop.
const (
	RoleOwner    Role = "owner"
	RoleManager  Role = "manager"
	RoleCashier  Role = "cashier"
	RoleSessions Role = "sessions"
)

// Key stands for a member of staff. Only the hash of its secret is stored.
type Key struct {
	ID         int64      `json:"id,omitzero"`
	Name       string     `json:"name"`
	Role       Role       `json:"role"`
	ShopID     int64      `json:"shopId,omitzero"`
	Hash       string     `json:"-"`
	CreateTime time.Time  `json:"createTime,omitzero"`
	RevokeTime *time.Time `json:"revokeTime,omitzero"`
}

// NewKeySecret draws the secret of a new key.
func NewKeySecret() string {
	return "sk_" + rand.Text()
}

// HashKey is what is stored of a secret. Secrets are random, so a fast hash is enough.
func HashKey(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Validate names the first field that is wrong.
func (k Key) Validate() error {
	switch k.Role {
	case RoleManager, RoleCashier:
		if k.ShopID == 0 {
			return Missing("shopId")
		}
	case RoleOwner, RoleSessions:
		if k.ShopID != 0 {
			return Invalid("shopId", "is only for managers and cashiers", "仅适用于店长和收银员")
		}
	default:
		return Invalid("role", "must be owner, manager, cashier or sessions", "必须是 owner、manager、cashier 或 sessions")
	}
	return checkRequiredText("name", k.Name, 64)
}

// WorksIn reports whether the key may act for a shop.
func (k Key) WorksIn(shopID int64) bool {
	return k.Role == RoleOwner || k.ShopID == shopID
}

// Scope narrows a filter by shop, where 0 means every shop, to what the key may see.
func (k Key) Scope(shopID int64) (int64, error) {
	if shopID == 0 {
		return k.ShopID, nil
	}
	if !k.WorksIn(shopID) {
		return 0, ErrForbidden
	}
	return shopID, nil
}

// Actor is the key as the history names it.
func (k Key) Actor() Actor {
	actor := Actor{Name: k.Name, Staff: true}
	if k.ID != 0 {
		actor.KeyID = &k.ID
	}
	return actor
}
