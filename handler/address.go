package handler

import "net/netip"

// address is the caller's, for rate limits. A subscriber has a whole IPv6 network, so that counts as one.
func (c *call) address() string {
	text := c.ClientIP()
	if ip, err := netip.ParseAddr(text); err == nil && ip.Unmap().Is6() {
		return netip.PrefixFrom(ip, 64).Masked().String()
	}
	return text
}
