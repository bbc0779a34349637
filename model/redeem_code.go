package model

import (
	"crypto/rand"
	"errors"
	"strings"
)

const (
	crockfordDigits  = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
	redeemCodeLength = 12
)

var (
	redeemCodeSlips = strings.NewReplacer(" ", "", "-", "", "O", "0", "I", "1", "L", "1")
	errRedeemCode   = errors.New("a redeem code is 12 digits and letters other than U, such as 7K3M-9QXD-2HVB")
)

// NewRedeemCode returns 60 random bits in Crockford's base32, without dashes.
func NewRedeemCode() string {
	var code [redeemCodeLength]byte
	_, _ = rand.Read(code[:]) // It never fails.
	for i, b := range code {
		code[i] = crockfordDigits[b%32]
	}
	return string(code[:])
}

// ParseRedeemCode turns a code as someone typed it into the form of NewRedeemCode.
func ParseRedeemCode(text string) (string, error) {
	code := redeemCodeSlips.Replace(strings.ToUpper(foldTyped(text)))
	if len(code) != redeemCodeLength || strings.Trim(code, crockfordDigits) != "" {
		return "", errRedeemCode
	}
	return code, nil
}

// FormatRedeemCode groups a code for reading, as XXXX-XXXX-XXXX. Other text comes back as it is.
func FormatRedeemCode(code string) string {
	if len(code) != redeemCodeLength {
		return code
	}
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}
