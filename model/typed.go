package model

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// foldTyped undoes what keyboards and pasting do to ASCII: full-width forms,
// invisible marks, and the many kinds of space and dash.
func foldTyped(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Pd, r), r == '−', r == 'ー':
			return '-'
		case r == '。':
			return '.'
		}
		return r
	}, norm.NFKC.String(text))
}
