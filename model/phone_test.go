package model

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var typedPhones = map[string][]string{
	"13800138000": {
		"13800138000", " 13800138000\n", "138 0013 8000", "138-0013-8000", "+8613800138000", "+86 138 0013 8000", " 86 13800138000",
		"8613800138000", "0086-13800138000", "(+86) 138.0013.8000", "＋８６\u3000１３８００１３８０００", "\u202d138\u00a00013‑8000\u202c",
	},
	"+447700900123": {"+44 7700 900123", " 447700900123", "0044 7700 900123", "+44 (0)7700 900123"},
	"+14155550123":  {"+14155550123", "+1 (415) 555-0123", " 1 415 555 0123"},
	"+85251234567":  {"+852 5123 4567"},
}

var refusedPhones = []string{
	"", " ", "+", "1380013800", " 1380013800", "138001380000", " 138001380000", "12800138000", "+13800138000", "+861380013800",
	"+86 10 1234 5678", "010-12345678", "447700900123", "1-415-555-0123", "+0123456789", "+4412", "+4412345678901234",
	"138OO138000", "1.38E+10", "138****8000", "13800138000,13900139000",
}

func TestEverySpellingOfAPhoneIsOneAccount(t *testing.T) {
	for want, texts := range typedPhones {
		for _, text := range texts {
			got, err := ParsePhone(text)
			assert.NoError(t, err, text)
			assert.Equal(t, want, got, text)
		}
	}
}

func TestWhatIsNoPhoneIsRefused(t *testing.T) {
	for _, text := range refusedPhones {
		_, err := ParsePhone(text)
		assert.ErrorIs(t, err, errPhone, text)
	}
}

func TestAMaskHidesAtLeastFourDigits(t *testing.T) {
	for phone, want := range map[string]string{
		"13800138000": "138****8000", "+447700900123": "+44****0123", "+6834002": "+68****2", "12345": "****", "": "****",
	} {
		assert.Equal(t, want, MaskPhone(phone))
	}
}

func FuzzParsePhone(f *testing.F) {
	for _, text := range append(refusedPhones, typedPhones["13800138000"]...) {
		f.Add(text)
	}
	f.Add("+44 7700 900123")
	f.Fuzz(func(t *testing.T, text string) {
		phone, err := ParsePhone(text)
		if err != nil {
			return
		}
		require.Regexp(t, `^(1\d{10}|\+[1-9]\d{6,14})$`, phone)
		require.NotContains(t, MaskPhone(phone), phone)
		again, err := ParsePhone(phone)
		require.NoError(t, err)
		require.Equal(t, phone, again)
	})
}
