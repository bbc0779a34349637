// Package config reads the service's settings: flags, then SECKILL_* variables, then config.yaml, then defaults.
package config

import (
	"errors"
	"log/slog"
	"strings"
	"time"

	"github.com/seckill/seckill/idworker"
)

// Config holds checked settings. docs/configuration.md describes each one.
type Config struct {
	HTTPAddr       string
	MetricsAddr    string
	CORSOrigins    []string // as browsers send them, or "*"
	TrustedProxies []string // addresses and CIDR ranges
	MaxConnections int
	DrainDelay     time.Duration

	DataDir     string // empty when the embedded stores are ruled out
	MySQLDSN    string
	MySQLCAFile string
	Redis       Redis

	AllowUnsafeCommits bool

	AdminKey      string
	SMS           string // "", "console" or an http(s) URL
	SMSSecret     string
	PaymentSecret string
	WebhookURL    string
	WebhookSecret string

	TimeZone        *time.Location // nil: times with no offset are refused, and answers are in UTC
	TimeZoneSet     bool           // the setting was given, so TimeZone is not just the machine's
	Currency        string         // ISO 4217
	IDEpoch         int64          // Unix seconds
	PurchaseTimeout time.Duration
	LogLevel        slog.Level
}

// Redis says how to reach one server, a Sentinel group or a Cluster.
type Redis struct {
	Addrs            []string
	Username         string
	Password         string
	DB               int
	TLS              bool
	CAFile           string
	SentinelMaster   string
	SentinelPassword string
	Cluster          bool
}

// Default returns the defaults alone, whatever the environment holds.
func Default() Config {
	return Config{
		HTTPAddr:        "127.0.0.1:8081",
		MaxConnections:  16384,
		DrainDelay:      5 * time.Second,
		DataDir:         "data",
		TimeZone:        time.Local,
		Currency:        "CNY",
		IDEpoch:         idworker.DefaultEpoch,
		PurchaseTimeout: 1500 * time.Millisecond,
		LogLevel:        slog.LevelInfo,
	}
}

// Embedded reports whether the service runs on SQLite and an in-process Redis.
func (c Config) Embedded() bool { return c.MySQLDSN == "" }

// conflicts reports the settings that are each valid but cannot work together.
func (c Config) conflicts() error {
	var errs []error
	refuse := func(broken bool, message string) {
		if broken {
			errs = append(errs, errors.New(message))
		}
	}
	r := c.Redis
	hasMySQL, hasRedis, hasSentinel := c.MySQLDSN != "", len(r.Addrs) > 0, r.SentinelMaster != ""

	refuse(hasMySQL && !hasRedis, "SECKILL_MYSQL_DSN needs SECKILL_REDIS_ADDRS: set both, or neither for the embedded stores")
	refuse(hasRedis && !hasMySQL, "SECKILL_REDIS_ADDRS needs SECKILL_MYSQL_DSN: set both, or neither for the embedded stores")
	refuse(!hasMySQL && !hasRedis && c.DataDir == "",
		"there is nowhere to store orders: set SECKILL_MYSQL_DSN and SECKILL_REDIS_ADDRS, or set SECKILL_DATA_DIR to a folder that lasts (in a container, a volume)")
	refuse(c.MySQLCAFile != "" && !hasMySQL, "SECKILL_MYSQL_CA_FILE needs SECKILL_MYSQL_DSN")
	refuse(!hasRedis && (r.Username != "" || r.Password != "" || r.DB != 0 || r.TLS || r.Cluster || hasSentinel),
		"the other SECKILL_REDIS_* settings need SECKILL_REDIS_ADDRS")
	refuse(len(r.Addrs) > 1 && !r.Cluster && !hasSentinel,
		"several SECKILL_REDIS_ADDRS need SECKILL_REDIS_CLUSTER or SECKILL_REDIS_SENTINEL_MASTER")
	refuse(r.Cluster && hasSentinel, "SECKILL_REDIS_CLUSTER and SECKILL_REDIS_SENTINEL_MASTER exclude each other")
	refuse(r.Cluster && r.DB != 0, "SECKILL_REDIS_DB must be 0 with SECKILL_REDIS_CLUSTER")
	refuse(r.SentinelPassword != "" && !hasSentinel, "SECKILL_REDIS_SENTINEL_PASSWORD needs SECKILL_REDIS_SENTINEL_MASTER")
	refuse(r.CAFile != "" && !r.TLS, "SECKILL_REDIS_CA_FILE needs SECKILL_REDIS_TLS=true")
	refuse(strings.HasPrefix(c.SMS, "http") && c.SMSSecret == "", "a URL in SECKILL_SMS needs SECKILL_SMS_SECRET, which signs the calls")
	refuse(c.WebhookURL != "" && c.WebhookSecret == "", "SECKILL_WEBHOOK_URL needs SECKILL_WEBHOOK_SECRET, which signs the calls")
	return errors.Join(errs...)
}
