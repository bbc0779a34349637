//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"
)

var bars = []struct{ trial, label, colour string }{
	{"bare", "Bare Gin: no login, no store", "#9aa0a6"},
	{"sold-out", "seckill: sold out", "#d9480f"},
	{"wins", "seckill: orders stored", "#d9480f"},
	{"peer-sold-out", "Peer: sold out", "#4c6ef5"},
	{"peer-wins", "Peer: orders answered", "#4c6ef5"},
}

// chart draws the median rates as SVG, each with a line from its slowest round to its fastest.
func (r results) chart(path string) {
	const left, span, pitch = 210, 400, 34
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="700" height="%d" font-family="sans-serif" font-size="14" fill="#202124">
<rect width="100%%" height="100%%" fill="#fff"/><text x="%d" y="22" font-weight="bold">Requests a second</text>
`, 44+pitch*len(bars), left)
	scale := span / r.spread("bare", rate.of).high
	for i, bar := range bars {
		if len(r[bar.trial]) == 0 {
			continue
		}
		s, y := r.spread(bar.trial, rate.of), 48+pitch*i
		fmt.Fprintf(&svg, `<g transform="translate(%d %d)"><text x="-10" y="5" text-anchor="end">%s</text><rect y="-11" width="%.0f" height="22" fill="%s"/>`,
			left, y, bar.label, s.median*scale, bar.colour)
		fmt.Fprintf(&svg, `<path d="M%.0f 0H%.0f" stroke="#202124"/><text x="%.0f" y="5">%.0f</text></g>`+"\n", s.low*scale, s.high*scale, s.high*scale+8, s.median)
	}
	check(os.WriteFile(path, []byte(svg.String()+"</svg>\n"), 0o644))
}
