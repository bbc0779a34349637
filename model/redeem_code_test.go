package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var typedRedeemCodes = []string{
	"7K0M9QX12HVB", "7K0M-9QX1-2HVB", " 7k0m 9qx1 2hvb\r\n", "7KOM–9QXI—2HVB", "7kom9qxl2hvb",
	"７Ｋ０Ｍ－９ＱＸ１\u3000２ｈｖｂ", "\u200b7K0M−9QX1ー2HVB",
}

func TestNewRedeemCodesDifferAndUseTheWholeAlphabet(t *testing.T) {
	codes, digits := map[string]bool{}, map[rune]bool{}
	for range 1000 {
		code := NewRedeemCode()
		parsed, err := ParseRedeemCode(FormatRedeemCode(code))
		require.NoError(t, err)
		require.Equal(t, code, parsed)
		codes[code] = true
		for _, digit := range code {
			digits[digit] = true
		}
	}
	assert.Len(t, codes, 1000)
	assert.Len(t, digits, 32)
}

func TestRedeemCodesAreReadAsPeopleTypeThem(t *testing.T) {
	for _, text := range typedRedeemCodes {
		code, err := ParseRedeemCode(text)
		require.NoError(t, err, text)
		assert.Equal(t, "7K0M-9QX1-2HVB", FormatRedeemCode(code), text)
	}
}

func TestWhatIsNoRedeemCodeIsRefused(t *testing.T) {
	for _, text := range []string{"", "7K0M-9QX1-2HV", "7K0M-9QX1-2HVBB", "7K0M-9UX1-2HVB", "7K0M-9%X1-2HVB", "7K0M-9券-2HVB"} {
		_, err := ParseRedeemCode(text)
		assert.ErrorIs(t, err, errRedeemCode, text)
	}
}

func FuzzParseRedeemCode(f *testing.F) {
	for _, text := range typedRedeemCodes {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		code, err := ParseRedeemCode(text)
		if err != nil {
			return
		}
		require.Regexp(t, `^[0-9A-HJKMNP-TV-Z]{12}$`, code)
		again, err := ParseRedeemCode(FormatRedeemCode(code))
		require.NoError(t, err)
		require.Equal(t, code, again)
	})
}
