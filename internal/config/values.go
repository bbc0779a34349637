package config

import (
	"crypto/x509"
	"encoding/base64"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // containers and Windows have no zone files
	"unicode"
	"unicode/utf8"

	"github.com/go-sql-driver/mysql"
	"golang.org/x/text/currency"
)

const (
	minAdminKeyChars = 16
	minSigningBytes  = 16
)

// A parser's error says what is expected and never repeats the text: any value may hold a misplaced password.
type parser[T any] func(text string) (T, error)

func expect(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("must be " + what)
}

// orNone reads "none" as the zero value.
func orNone[T any](parse parser[T]) parser[T] {
	return func(text string) (value T, err error) {
		if strings.EqualFold(text, "none") {
			return value, nil
		}
		return parse(text)
	}
}

func listOf(parse parser[string]) parser[[]string] {
	return func(text string) (items []string, err error) {
		items = strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == '，' || unicode.IsSpace(r) })
		for i := range items {
			if items[i], err = parse(items[i]); err != nil {
				return nil, fmt.Errorf("item %d %w", i+1, err)
			}
		}
		return items, nil
	}
}

func verbatim(text string) (string, error) { return text, nil }

func boolean(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

func numberFrom(least int) parser[int] {
	return func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		return n, expect(err == nil && n >= least, fmt.Sprintf("a whole number, %d or more", least))
	}
}

func epoch(text string) (int64, error) {
	seconds, err := strconv.ParseInt(text, 10, 64)
	return seconds, expect(err == nil && seconds > 0 && seconds <= time.Now().Unix(), "a past time in Unix seconds, such as 1640995200")
}

func durationBetween(least, most time.Duration) parser[time.Duration] {
	return func(text string) (time.Duration, error) {
		d, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
		return d, expect(err == nil && least <= d && d <= most, fmt.Sprintf("a duration with its unit, such as 1.5s, from %v to %v", least, most))
	}
}

func logLevel(text string) (level slog.Level, err error) {
	err = level.UnmarshalText([]byte(text))
	return level, expect(err == nil, "debug, info, warn or error")
}

func timeZone(text string) (*time.Location, error) {
	zone, err := time.LoadLocation(text)
	return zone, expect(err == nil, "a zone's name, such as Asia/Shanghai or UTC, or none")
}

func currencyCode(text string) (string, error) {
	unit, err := currency.ParseISO(text)
	return unit.String(), expect(err == nil && unit != currency.XXX, "an ISO 4217 code, such as CNY or USD")
}

func hostPort(text string) (string, error) {
	host, port, splitErr := net.SplitHostPort(text)
	_, portErr := strconv.ParseUint(port, 10, 16)
	return text, expect(splitErr == nil && portErr == nil && !strings.ContainsAny(host, "/@ "), "host:port, with a port up to 65535")
}

func addressRange(text string) (string, error) {
	_, addrErr := netip.ParseAddr(text)
	_, prefixErr := netip.ParsePrefix(text)
	return text, expect(addrErr == nil || prefixErr == nil, "an IP address, or a range such as 10.0.0.0/8")
}

func httpURL(text string) (string, error) {
	u, err := url.Parse(text)
	if err != nil || (u.Scheme != "http" && u.Scheme != "https") || u.Hostname() == "" {
		return "", errors.New("must be an http:// or https:// URL")
	}
	return u.String(), nil
}

// origin returns the form that browsers send: lower case, with no default port and no final slash.
func origin(text string) (string, error) {
	if text == "*" {
		return text, nil
	}
	text = strings.TrimSuffix(strings.ToLower(text), "/")
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || text != u.Scheme+"://"+u.Host || strings.Contains(text, "*") {
		return "", errors.New("must be an origin with no path or wildcard, such as https://shop.example.com, or * alone")
	}
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	return strings.TrimSuffix(text, defaultPorts[u.Scheme]), nil
}

func smsSender(text string) (string, error) {
	if strings.EqualFold(text, "console") {
		return "console", nil
	}
	sender, err := httpURL(text)
	return sender, expect(err == nil, "console, or the http:// or https:// URL of your sender")
}

func mysqlDSN(text string) (string, error) {
	dsn, err := mysql.ParseDSN(text)
	ok := err == nil && dsn.DBName != "" && !strings.HasPrefix(text, "mysql://")
	return text, expect(ok, "of the form user:password@tcp(host:3306)/database")
}

func certificateFile(path string) (string, error) {
	pem, err := os.ReadFile(path)
	return path, expect(err == nil && x509.NewCertPool().AppendCertsFromPEM(pem), "the path of a readable file of PEM certificates")
}

func adminKey(text string) (string, error) {
	return text, expect(utf8.RuneCountInString(text) >= minAdminKeyChars, fmt.Sprintf("%d characters or more", minAdminKeyChars))
}

func signingSecret(text string) (string, error) {
	encoded, prefixed := strings.CutPrefix(text, "whsec_")
	key, err := base64.StdEncoding.DecodeString(encoded)
	return text, expect(prefixed && err == nil && len(key) >= minSigningBytes,
		fmt.Sprintf(`whsec_ and %d or more bytes in base64; make one with: echo "whsec_$(openssl rand -base64 32)"`, minSigningBytes))
}
